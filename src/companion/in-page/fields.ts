// These functions are sent to the page as text, so each must stand alone.

import type { Finder, Judge } from './direct';

/** Gives null for an element that has no value. */
export function fieldValue(target: Element): string | null {
  const element = (target instanceof HTMLLabelElement && target.control) || target;
  if (element instanceof HTMLSelectElement)
    return [...element.selectedOptions].map((option) => option.value).join('\n');
  if (['input', 'textarea', 'output'].includes(element.localName)) return (element as HTMLInputElement).value;
  return (element as HTMLElement).isContentEditable ? (element as HTMLElement).innerText : null;
}

export interface FieldBefore {
  password: boolean;
  value?: string;
}

/** With a `refusal` if the field can be seen not to take `text`. */
export function fieldFacts(target: Element, text: string): FieldBefore & { refusal?: string } {
  const field = ((target instanceof HTMLLabelElement && target.control) || target) as HTMLInputElement;
  const facts = {
    password: field.type === 'password' || /\b(current|new)-password\b/.test(field.autocomplete ?? ''),
    value: field.value,
  };
  const limited = field.maxLength >= 0 && /^(text|textarea|search|url|tel|email|password)$/.test(field.type);
  if (limited && text.replaceAll('\r\n', '\n').length > field.maxLength)
    return { ...facts, refusal: `its maxlength is ${field.maxLength}, and the text is longer` };
  const form = {
    date: '2024-02-29',
    time: '13:45',
    'datetime-local': '2024-02-29T13:45',
    month: '2024-02',
    week: '2024-W09',
  }[field.type];
  const trial = form && Object.assign(document.createElement('input'), { type: field.type, value: text.trim() });
  return trial && trial.value === '' && text !== ''
    ? { ...facts, refusal: `it takes a ${field.type} such as ${form}` }
    : facts;
}

/** What is no field at all counts as ready: Playwright has the words for that. */
export function takeFocus(target: Element): 'ready' | 'waiting' | 'unfocused' {
  const field = ((target instanceof HTMLLabelElement && target.control) || target) as HTMLInputElement;
  if (!field.isContentEditable && !field.matches('input, textarea')) return 'ready';
  if (field.readOnly || field.matches(':disabled') || !field.checkVisibility({ visibilityProperty: true }))
    return 'waiting';
  let host: HTMLElement = field;
  while (field.isContentEditable && host.parentElement?.isContentEditable) host = host.parentElement;
  host.focus();
  return host.contains((host.getRootNode() as Document).activeElement) ? 'ready' : 'unfocused';
}

/** Selects the text of a plain field that can take `length` characters, and gives it the focus. */
export function enterField(find: Finder, usable: Judge, selector: string, length: number): FieldBefore | undefined {
  const field = find(selector);
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return undefined;
  const plain = /^(text|textarea|search|url|tel|email|password)$/.test(field.type);
  if (
    !plain ||
    field.readOnly ||
    field.ariaReadOnly === 'true' ||
    !usable(field) ||
    (field.maxLength >= 0 && length > field.maxLength)
  )
    return undefined;
  field.select();
  field.focus();
  return document.activeElement === field
    ? {
        value: field.value,
        password: field.type === 'password' || /\b(current|new)-password\b/.test(field.autocomplete),
      }
    : undefined;
}
