import '@shoelace-style/shoelace/dist/themes/light.css';
import '@shoelace-style/shoelace/dist/components/option/option.js';
import '@shoelace-style/shoelace/dist/components/rating/rating.js';
import '@shoelace-style/shoelace/dist/components/select/select.js';
import '@shoelace-style/shoelace/dist/components/switch/switch.js';
import { FRUITS, root, show } from './common.jsx';

const options = FRUITS.map((each) => `<sl-option value=${each.toLowerCase()}>${each}</sl-option>`).join('');
const element = (html, property) => () => {
  root.innerHTML = html;
  window.truth = () => root.firstChild[property];
};

show({
  select: element(`<sl-select label=Fruit value=apple>${options}</sl-select>`, 'value'),
  multiple: element(`<sl-select label=Fruit multiple value=apple>${options}</sl-select>`, 'value'),
  rating: element('<sl-rating label=Stars value=1></sl-rating>', 'value'),
  switch: element('<sl-switch>Dark</sl-switch>', 'checked'),
});
