import Choices from 'choices.js';
import 'choices.js/public/assets/styles/choices.css';
import flatpickr from 'flatpickr';
import 'flatpickr/dist/flatpickr.css';
import noUiSlider from 'nouislider';
import 'nouislider/dist/nouislider.css';
import TomSelect from 'tom-select';
import 'tom-select/dist/css/tom-select.css';
import { FRUITS, root, show } from './common.jsx';

const select = `<label for=fruit>Fruit</label><select id=fruit>${FRUITS.map((each) => `<option>${each}`).join('')}</select>`;

show({
  'tom-select'() {
    root.innerHTML = select;
    const widget = new TomSelect('#fruit');
    window.truth = () => widget.getValue();
  },
  choices() {
    root.innerHTML = select;
    const widget = new Choices('#fruit');
    window.truth = () => widget.getValue(true);
  },
  nouislider() {
    root.innerHTML = '<div></div>';
    const handleAttributes = [{ 'aria-label': 'From' }, { 'aria-label': 'To' }];
    const range = { min: 0, max: 1000 };
    const widget = noUiSlider.create(root.firstChild, { start: [100, 900], step: 10, range, handleAttributes });
    window.truth = () => widget.get(true).map(Math.round);
  },
  flatpickr() {
    root.innerHTML = '<input aria-label=Due>';
    const widget = flatpickr(root.firstChild, { allowInput: true });
    window.truth = () => widget.selectedDates.map((date) => widget.formatDate(date, 'Y-m-d'));
  },
});
