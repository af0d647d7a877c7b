import * as H from '@headlessui/react';
import { useState } from 'react';
import { CITIES, FRUITS, react, show, useTruth } from './common.jsx';

show({
  listbox: react(() => {
    const [value, set] = useTruth('Apple');
    return (
      <H.Listbox value={value} onChange={set}>
        <H.ListboxButton id="fruit">{value}</H.ListboxButton>
        <H.ListboxOptions anchor="bottom" style={{ background: 'white' }}>
          {FRUITS.map((each) => (
            <H.ListboxOption key={each} value={each}>
              {each}
            </H.ListboxOption>
          ))}
        </H.ListboxOptions>
      </H.Listbox>
    );
  }),
  virtual: react(() => {
    const [value, set] = useTruth(null);
    const [query, setQuery] = useState('');
    const options = CITIES.filter((each) => each.includes(query));
    return (
      <H.Combobox value={value} onChange={set} virtual={{ options }} onClose={() => setQuery('')}>
        <H.ComboboxInput aria-label="City" onChange={(event) => setQuery(event.target.value)} />
        <H.ComboboxOptions anchor="bottom" style={{ background: 'white', width: 200, height: 200 }}>
          {({ option }) => <H.ComboboxOption value={option}>{option}</H.ComboboxOption>}
        </H.ComboboxOptions>
      </H.Combobox>
    );
  }),
  switch: react(() => {
    const [value, set] = useTruth(true);
    return <H.Switch aria-label="Alerts" checked={value} onChange={set} style={{ width: 40, height: 20 }} />;
  }),
});
