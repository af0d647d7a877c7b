import type { Field, RecordedStep } from '../../../protocol/recorded';
import { queryAll } from '../../injected/dom';
import { renderedText } from '../../injected/rendered-text';

const PRESSED_TYPES = /^(button|submit|reset|image|checkbox|radio|file)$/;
const SECRET_PURPOSES = {
  password: 'PASSWORD',
  'one-time-code': 'OTP',
  'cc-number': 'CARD_NUMBER_SECRET',
  'cc-csc': 'CVC',
};
/** A longer label is a sentence, which may mention a password without asking for one. */
const MOST_LABEL_WORDS = 3;

const passwordFields = new WeakSet<Element>();

/** A "show password" button turns its field into a plain one, so this comes before each press. */
export function notePasswordFields(): void {
  for (const field of queryAll('input[type=password]')) passwordFields.add(field);
}

export function isBox(element: Element): element is HTMLInputElement {
  return element.matches('input[type=checkbox], input[type=radio]');
}

export function isEditor(element: Element): boolean {
  return element instanceof HTMLElement && element.isContentEditable;
}

export function takesText(element: Element): boolean {
  if (element instanceof HTMLInputElement) return !PRESSED_TYPES.test(element.type);
  return element instanceof HTMLTextAreaElement || isEditor(element);
}

export function textOf(field: Element): string {
  return isEditor(field) ? (field as HTMLElement).innerText.replace(/\n+$/, '') : (field as HTMLInputElement).value;
}

/** A label is what the person chose, and outlasts an id. It is used where `select` could take it for nothing else. */
export function chosenIn({ options, selectedOptions }: HTMLSelectElement): string[] {
  return [...selectedOptions].map((chosen) => {
    const isShared = [...options].some(
      (other) => other !== chosen && [other.label, other.value].includes(chosen.label),
    );
    return chosen.label === '' || isShared ? chosen.value : chosen.label;
  });
}

export function describeField(field: Element): Field {
  const purpose = field.getAttribute('autocomplete') ?? '';
  const isMasked =
    passwordFields.has(field) ||
    field.matches('[type=password]') ||
    /disc|circle|square/.test(getComputedStyle(field).getPropertyValue('-webkit-text-security'));
  const labels = [...((field as HTMLInputElement).labels ?? [])].map((label) => label.innerText);
  const names = [field.getAttribute('name'), field.id, field.ariaLabel, ...labels, field.getAttribute('placeholder')];
  const declared = Object.entries(SECRET_PURPOSES).find(([word]) => purpose.includes(word))?.[1];
  return {
    secret: declared ?? (isMasked ? 'PASSWORD' : undefined),
    names: names.flatMap((name) => (name && name.trim().split(/\s+/).length <= MOST_LABEL_WORDS ? name.trim() : [])),
  };
}

/** The check that an Alt-click stands for. */
export function checkOf(element: Element, target: string): RecordedStep {
  if (element.matches('button:disabled')) return { command: 'expect disabled', args: { target } };
  const state = element.getAttribute('aria-checked') ?? (isBox(element) ? String(element.checked) : '');
  if (state === 'true' || state === 'false')
    return { command: state === 'true' ? 'expect checked' : 'expect unchecked', args: { target } };
  if (element.matches('select:not([multiple])') || (takesText(element) && !isEditor(element)))
    return { command: 'expect value', args: { target, text: textOf(element) }, field: describeField(element) };
  const text = renderedText(element).replace(/\s+/g, ' ').trim();
  return text === '' || target.includes(JSON.stringify(text))
    ? { command: 'expect visible', args: { target } }
    : { command: 'expect text', args: { target, text } };
}
