import { focusedElement } from '../../injected/dom';
import { isDisplayed } from '../../injected/visibility';
import { isUsable } from '../../targets/matches.page';
import { stopListeningForText, wasTouched, watchForPerson } from './arrival.page';
import { coveredBecause, coveredOnceFocused } from '../../injected/field-cover';
import { isEditorInput } from './editors.page';
import { fieldOf, textIn, inputsAfter } from './field-value.page';
import { watchPage } from './rest.page';
import { steppedKindOf, type SteppedKind } from './stepped.page';
import { tagCounts, wordsOf } from './tags.page';

export interface FieldBefore {
  password: boolean;
  value?: string;
  /** How a field for a colour, a date or the like writes the text. */
  normalForm?: string;
  /** The text is too long for it, and goes on in the fields after it. */
  overflows?: boolean;
  /** Why the field can be seen not to take the text. */
  refusal?: string;
  /** It is set by keys of its own, and not by text. */
  stepped?: SteppedKind;
  /** The decimal mark of the page's language. */
  point: string;
  /** How often each word of the text stood on the page as a tag. */
  tags: number[];
}

export interface FieldAfter {
  value: string;
  /** It has left the document, or is no longer shown. */
  gone: boolean;
  /** The text is in this field and those after it, as a code in its boxes. */
  spread: boolean;
  /** What the field lacks of the text has appeared on the page, as the tags of a tag input do. */
  handedOver: boolean;
  /** Somebody has used the page since the fill. */
  touched: boolean;
}

type Typing = { text: string; slowly?: boolean };

export function decimalMarkAt(field: Element): string {
  const lang = field
    .closest('[lang]')
    ?.getAttribute('lang')
    ?.match(/^[a-z]{2,3}(-[a-z]{2}\b)?/i)?.[0];
  return (0.5).toLocaleString(lang).includes(',') ? ',' : '.';
}

export function fieldFacts(target: Element, { text, slowly }: Typing): FieldBefore {
  const field = fieldOf(target) as HTMLInputElement;
  const facts = {
    password: field.type === 'password' || /\b(current|new)-password\b/.test(field.autocomplete ?? ''),
    value: textIn(field)?.value,
    stepped: steppedKindOf(field),
    point: decimalMarkAt(field),
    tags: tagCounts(field, text),
  };
  const { length } = text.replaceAll('\r\n', '\n');
  if (
    field.maxLength >= 0 &&
    length > field.maxLength &&
    /^(text|textarea|search|url|tel|email|password)$/.test(field.type)
  ) {
    let room = field.maxLength;
    for (const { maxLength } of inputsAfter(field)) {
      // Only keys that were asked for go on into a field that is not one more short box.
      if (!slowly && (maxLength < 0 || Math.max(maxLength, field.maxLength) > 8)) break;
      room += maxLength < 0 ? Infinity : maxLength;
    }
    const refusal = `its maxlength is ${field.maxLength}, and the text is longer`;
    return room < length ? { ...facts, refusal } : { ...facts, overflows: true };
  }
  const form = {
    date: 'a date such as 2024-02-29',
    time: 'a time such as 13:45',
    'datetime-local': 'a datetime-local such as 2024-02-29T13:45',
    month: 'a month such as 2024-02',
    week: 'a week such as 2024-W09',
    color: 'a colour such as #3366ff',
    range: `a number from ${field.min || 0} to ${field.max || 100} in steps of ${field.step || 1}`,
  }[field.type];
  if (!form) return facts;
  const trial = field.cloneNode() as HTMLInputElement;
  trial.value = text.trim();
  const asHex = (): unknown =>
    Object.assign(new OffscreenCanvas(1, 1).getContext('2d')!, { fillStyle: text }).fillStyle;
  const fits =
    field.type === 'color'
      ? CSS.supports('color', text) && asHex() === trial.value
      : field.type === 'range'
        ? text.trim() !== '' && Number(text) === Number(trial.value)
        : trial.value !== '' || text === '';
  return fits ? { ...facts, normalForm: trial.value } : { ...facts, refusal: `it takes ${form}` };
}

/** `locked` is read-only, and `dormant` is no field but looks like one: a click may open either. */
export type FieldEntry = 'ready' | 'editor' | 'waiting' | 'unfocused' | 'locked' | 'dormant' | { covered: string };

/** What is no field at all counts as ready: Playwright has the words for that. */
export function takeFocus(target: Element, force?: boolean): FieldEntry {
  const field = fieldOf(target) as HTMLInputElement;
  if (!field.isContentEditable && !field.matches('input, textarea')) {
    const looksEditable =
      field.matches('[role=textbox], [contenteditable]') || getComputedStyle(field).cursor === 'text';
    if (looksEditable || field.hasAttribute('tabindex')) field.focus();
    if (!field.isContentEditable) return looksEditable ? 'dormant' : 'ready';
  }
  if (field.matches(':disabled') || !isDisplayed(field)) return 'waiting';
  let host: HTMLElement = field;
  while (field.isContentEditable && host.parentElement?.isContentEditable) host = host.parentElement;
  const covered = force ? undefined : coveredOnceFocused(host);
  if (covered) return { covered };
  host.focus();
  if (!host.contains((host.getRootNode() as Document).activeElement)) return 'unfocused';
  if (field.readOnly || field.ariaReadOnly === 'true') return 'locked';
  return isEditorInput(field) ? 'editor' : 'ready';
}

/** For the direct path: gives a plain field that can take `length` characters the focus, and selects its text. */
export async function enterField(field: Element, length: number): Promise<boolean> {
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return false;
  const takesText = (): boolean =>
    /^(text|textarea|search|url|tel|email|password)$/.test(field.type) &&
    !field.readOnly &&
    field.ariaReadOnly !== 'true' &&
    (field.maxLength < 0 || length <= field.maxLength);
  if (!takesText() || !isUsable(field) || isEditorInput(field)) return false;
  watchPage(field);
  if (coveredBecause(field)) return false;
  field.focus();
  // A page that rewrites the text on focus, at once or in a microtask, would undo an earlier selection.
  await Promise.resolve();
  field.select();
  return document.activeElement === field && takesText();
}

/** `tags` is from before the typing. The look that follows the typing `begins` the watch for a person. */
export function fieldAfter(field: Element, text: string, tags: number[], begins = false): FieldAfter | undefined {
  if (begins) {
    stopListeningForText();
    watchForPerson();
  }
  const value = textIn(field)?.value;
  if (value === undefined) return undefined;
  const touched = wasTouched();
  if (value === text) return { value, gone: !field.isConnected, spread: false, handedOver: false, touched };
  const whole = wordsOf(text).join('');
  let joined = wordsOf(value).join('');
  const isPart = joined !== '' && joined.length < whole.length;
  for (const box of isPart ? inputsAfter(field) : [])
    if (joined.length < whole.length) joined += wordsOf(box.value).join('');
  const lacking = text.endsWith(value) ? wordsOf(text.slice(0, text.length - value.length)) : [];
  const shown = lacking.length > 0 ? tagCounts(field, text) : [];
  return {
    value,
    gone: !isDisplayed(field),
    spread: isPart && joined === whole && !/^[-−]/.test(text),
    handedOver: lacking.length > 0 && lacking.every((_, at) => shown[at]! > tags[at]!),
    touched,
  };
}

/** Gives false for what is no plain field for text. */
export function selectOldText(field: HTMLElement): boolean {
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return false;
  if (!/^(text|textarea|search|url|tel|email|password|number)$/.test(field.type)) return false;
  field.select();
  return true;
}

/** Where the next key would go, seen from the field that took the last one. */
export function nextKeyGoes(field: HTMLElement): 'here' | 'full' | 'onward' | 'astray' {
  const BOX_WIDTH = 80;
  const active = focusedElement();
  const { maxLength = -1, value = '', selectionStart, selectionEnd } = field as HTMLInputElement;
  const isFull = maxLength >= 0 && value.length >= maxLength;
  if (active === field || (field.isContentEditable && active.contains(field)))
    return isFull && selectionStart === selectionEnd ? 'full' : 'here';
  if (!(active instanceof HTMLInputElement || active instanceof HTMLTextAreaElement)) return 'astray';
  if (!field.isConnected)
    return ['id', 'name', 'placeholder'].every((name) => active.getAttribute(name) === field.getAttribute(name))
      ? 'onward'
      : 'astray';
  // The boxes of a code often have no maxlength, and only their size says that one character fills them.
  const isBox = value.length === 1 && field.offsetWidth <= BOX_WIDTH && active.offsetWidth === field.offsetWidth;
  if (!isFull && !isBox) return 'astray';
  active.select();
  return 'onward';
}

/** For a field that cannot have the focus, where typed text would land in another. */
export function assignValue(field: Element, text: string): void {
  if (field.matches('input, textarea')) Reflect.set(Object.getPrototypeOf(field) as object, 'value', text, field);
  else field.textContent = text;
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}
