import type { Asked, Choice } from '../../../protocol/live-view';
import { focusedElement } from '../../injected/dom';

const PICKED = ['date', 'time', 'datetime-local', 'month', 'week', 'color'];
/** A field narrower than this many letters is one box of a row. */
const WIDEST_BOX_EM = 4;

export function focusedFrame(): Element | undefined {
  const element = focusedElement();
  return element.matches('iframe, frame') ? element : undefined;
}

/** The focused control, if the browser has opened a list or a picker of its own for it. */
export function openControl(): { element: Element; asked: Asked } | undefined {
  const element = focusedElement();
  if (!element.matches(':open')) return undefined;
  if (element instanceof HTMLInputElement && PICKED.includes(element.type)) {
    const { type, value, min, max, step } = element;
    return { element, asked: { kind: 'picker', type, value, min, max, step } };
  }
  // A list that the page has styled is drawn in the page.
  if (
    !(element instanceof HTMLSelectElement) ||
    getComputedStyle(element, '::picker(select)').appearance === 'base-select'
  )
    return undefined;
  return { element, asked: { kind: 'list', choices: choicesOf(element) } };
}

export function choicesOf(list: Element): Choice[] {
  return [...(list as HTMLSelectElement).options].flatMap((option) => {
    const group = option.closest('optgroup');
    if ([option, group].some((each) => each && getComputedStyle(each).display === 'none')) return [];
    const { index, label, selected } = option;
    return { index, label, selected, group: group?.label, disabled: option.matches(':disabled') };
  });
}

export function hasOpenPicker(control: Element): boolean {
  return control.matches(':open');
}

export function setPicked(control: Element, value: string): void {
  const field = control as HTMLInputElement;
  if (field.value === value) return;
  field.value = value;
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

export function wantedFiles(input: Element): Asked {
  const { accept, multiple, webkitdirectory: folder } = input as HTMLInputElement;
  return { kind: 'files', accept, multiple, folder };
}

export function cancelChooser(input: Element): void {
  input.dispatchEvent(new Event('cancel', { bubbles: true }));
}

/** What the focused field says of the text that it takes. `room` is -1 if it sets no length. */
export function focusedField(): { room: number; isBox: boolean; isNumeric: boolean; isFull: boolean } | undefined {
  const field = focusedElement();
  if (!(field instanceof HTMLInputElement)) return undefined;
  const { maxLength, value, type, inputMode, autocomplete } = field;
  return {
    room: maxLength,
    isBox: field.clientWidth < WIDEST_BOX_EM * parseFloat(getComputedStyle(field).fontSize),
    isNumeric: type === 'number' || inputMode === 'numeric' || autocomplete.includes('one-time-code'),
    isFull: value.length === maxLength && field.selectionStart === field.selectionEnd,
  };
}
