// For each widget, as PAGE/NAME: the commands to run in turn, each with the state that the widget must then have.
// For `get value`, that is what must be printed.
const role = (kind, name) => `getByRole('${kind}', { name: '${name}' })`;
const choose = (target, labels, state = labels[0]) => [
  [['select', target, ...labels], state],
  [['get', 'value', target], labels.join('\n')],
];
const fill = (target, text, state = text, printed = text) => [
  [['fill', target, text], state],
  [['get', 'value', target], printed],
];
const flip = (target, first = 'check') =>
  (first === 'check' ? ['check', 'uncheck'] : ['uncheck', 'check']).map((verb) => [[verb, target], verb === 'check']);
const [fruit, city, two] = [role('combobox', 'Fruit'), role('combobox', 'City'), ['Cherry', 'Grape']];
const twice = (target) => [...choose(target, ['Grape']), ...choose(target, ['Banana'])];
const sort = [
  [
    ['drag', '#Alpha', '#Gamma'],
    ['Beta', 'Gamma', 'Alpha', 'Delta'],
  ],
  [
    ['drag', '#Delta', '#Beta'],
    ['Delta', 'Beta', 'Gamma', 'Alpha'],
  ],
];

export const trials = {
  'radix/select': choose(fruit, ['Grape'], 'grape'),
  'radix/slider': fill(role('slider', 'Volume'), '65', [65]),
  'radix/checkbox': flip(role('checkbox', 'Terms')),
  'react-aria/combobox': twice(fruit),
  'react-aria/select': twice(role('button', 'Fruit')),
  'react-aria/listbox': choose(role('listbox', 'Fruit'), two, two),
  'react-aria/date': fill(role('group', 'Due'), '2027-03-09', '2027-03-09', '3/9/2027'),
  'react-aria/number': fill(role('textbox', 'Price'), '12.50', 12.5, /^\$?12\.50?$/),
  'react-aria/switch': flip(role('switch', 'Wi-Fi')),
  'react-select/single': twice(fruit),
  'react-select/multiple': choose(fruit, two, two),
  'react-select/async': choose(city, ['City 31']),
  'headless-ui/listbox': twice('#fruit'),
  'headless-ui/virtual': choose(city, ['City 377']),
  'headless-ui/switch': flip(role('switch', 'Alerts'), 'uncheck'),
  'downshift/combobox': twice(fruit),
  'shoelace/select': choose('sl-select', ['Grape'], 'grape'),
  'shoelace/multiple': choose('sl-select', two, ['cherry', 'grape']),
  'shoelace/rating': fill(role('slider', 'Stars'), '4', 4),
  'shoelace/switch': flip('sl-switch'),
  'plain/tom-select': twice('#fruit-ts-control'),
  'plain/choices': twice('.choices'),
  'plain/nouislider': fill(role('slider', 'To'), '640', [100, 640], /^640(\.0+)?$/),
  'plain/flatpickr': fill(role('textbox', 'Due'), '2027-03-09', ['2027-03-09']),
  'rc-select/virtual': choose(city, ['City 377']),
  'sorting/sortablejs': sort,
  'sorting/dnd-kit': sort,
  'sorting/board': [[['drag', '#Beta', '#done'], { todo: ['Alpha', 'Gamma', 'Delta'], done: ['Beta'] }]],
  'rich-text/quill': fill('.ql-editor', 'First line\nSecond line'),
  'rich-text/lexical': fill('#editor', 'First line\nSecond line'),
};
