import Select from 'react-select';
import AsyncSelect from 'react-select/async';
import { CITIES, FRUITS, react, search, show, useTruth } from './common.jsx';

const optionsOf = (labels) => labels.map((label) => ({ label, value: label }));
const options = optionsOf(FRUITS);

show({
  single: react(() => {
    const [, set] = useTruth('Apple');
    return <Select aria-label="Fruit" options={options} defaultValue={options[0]} onChange={(to) => set(to?.value)} />;
  }),
  multiple: react(() => {
    const [, set] = useTruth(['Apple']);
    const onChange = (all) => set(all.map(({ value }) => value));
    return <Select aria-label="Fruit" isMulti options={options} defaultValue={[options[0]]} onChange={onChange} />;
  }),
  async: react(() => {
    const [, set] = useTruth(null);
    const load = (text) => search(CITIES, text).then(optionsOf);
    return (
      <AsyncSelect
        aria-label="City"
        loadOptions={load}
        menuPortalTarget={document.body}
        onChange={(to) => set(to?.value)}
      />
    );
  }),
});
