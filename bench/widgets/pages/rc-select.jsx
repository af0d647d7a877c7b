import Select from 'rc-select';
import 'rc-select/assets/index.css';
import { CITIES, react, show, useTruth } from './common.jsx';

show({
  virtual: react(() => {
    const [value, set] = useTruth('City 1');
    const options = CITIES.map((label) => ({ label, value: label }));
    return (
      <Select aria-label="City" showSearch value={value} onChange={set} options={options} style={{ width: 200 }} />
    );
  }),
});
