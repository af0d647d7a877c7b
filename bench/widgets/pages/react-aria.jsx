import * as A from 'react-aria-components';
import { FRUITS, react, show, useTruth } from './common.jsx';

const items = FRUITS.map((each) => (
  <A.ListBoxItem key={each} id={each}>
    {each}
  </A.ListBoxItem>
));
const popover = (
  <A.Popover style={{ background: 'white' }}>
    <A.ListBox>{items}</A.ListBox>
  </A.Popover>
);

show({
  combobox: react(() => (
    <A.ComboBox onSelectionChange={useTruth('Apple')[1]} defaultSelectedKey="Apple">
      <A.Label>Fruit</A.Label>
      <A.Input />
      <A.Button>▼</A.Button>
      {popover}
    </A.ComboBox>
  )),
  select: react(() => (
    <A.Select onSelectionChange={useTruth(null)[1]}>
      <A.Label>Fruit</A.Label>
      <A.Button>
        <A.SelectValue />
        <span aria-hidden="true">▼</span>
      </A.Button>
      {popover}
    </A.Select>
  )),
  listbox: react(() => {
    const [value, set] = useTruth(['Apple']);
    const onChange = (keys) => set([...keys].sort());
    return (
      <A.ListBox aria-label="Fruit" selectionMode="multiple" selectedKeys={value} onSelectionChange={onChange}>
        {items}
      </A.ListBox>
    );
  }),
  date: react(() => {
    const [, set] = useTruth(null);
    return (
      <A.I18nProvider locale="en-US">
        <A.DateField onChange={(date) => set(date?.toString())}>
          <A.Label>Due</A.Label>
          <A.DateInput>{(segment) => <A.DateSegment segment={segment} />}</A.DateInput>
        </A.DateField>
      </A.I18nProvider>
    );
  }),
  number: react(() => (
    <A.NumberField defaultValue={1} onChange={useTruth(1)[1]} formatOptions={{ style: 'currency', currency: 'USD' }}>
      <A.Label>Price</A.Label>
      <A.Input />
    </A.NumberField>
  )),
  switch: react(() => <A.Switch onChange={useTruth(false)[1]}>Wi-Fi</A.Switch>),
});
