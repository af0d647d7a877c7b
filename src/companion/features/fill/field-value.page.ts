import { controlOf } from '../../injected/dom';
import { isRendered } from '../../injected/visibility';
import { choiceShownBy } from '../choices/widget.page';
import { editableText, isEditorInput, readEditor } from './editors.page';
import { steppedValue } from './stepped.page';

export interface FieldValue {
  value: string;
  /** It is an editor that could not be asked, so `value` is only what it has drawn. */
  drawnOnly?: boolean;
  movedCaret?: boolean;
  isEditor?: boolean;
}

/** The field that a target stands for: itself, a label's control, or the input of the one editor in a box. */
export function fieldOf(target: Element): HTMLElement {
  const element = controlOf(target);
  if (element.isContentEditable || element.matches('input, textarea, select, output, form, body, html')) return element;
  const inside = [element, element.shadowRoot].flatMap((root) => [
    ...(root?.querySelectorAll<HTMLElement>('textarea, [contenteditable]') ?? []),
  ]);
  const inputs = inside.filter(isEditorInput);
  const shown = inputs.length > 1 ? inputs.filter(isRendered) : inputs;
  return shown.length === 1 ? shown[0]! : element;
}

/** What a read gives: the choice of a combobox, or else the field's own text. */
export function heldBy(target: Element): FieldValue | null {
  const choice = choiceShownBy(target);
  return choice === undefined ? textIn(target) : { value: choice };
}

/** Gives null for an element that has no value. */
export function textIn(target: Element): FieldValue | null {
  const field = fieldOf(target);
  if (field instanceof HTMLSelectElement)
    return { value: [...field.selectedOptions].map((option) => option.value).join('\n') };
  const stepped = steppedValue(field);
  if (stepped !== undefined) return { value: stepped };
  const isEditor = isEditorInput(field);
  const whole = isEditor ? readEditor(field) : undefined;
  if (whole !== undefined) return { ...whole, isEditor };
  if (field.matches('input, textarea, output'))
    return { value: (field as HTMLInputElement).value, drawnOnly: isEditor };
  return field.isContentEditable ? { value: editableText(field), drawnOnly: isEditor } : null;
}

/** The inputs for text that are shown after a field. */
export function inputsAfter(field: Element): HTMLInputElement[] {
  const all = [...(field.getRootNode() as ParentNode).querySelectorAll('input')];
  const at = all.indexOf(field as HTMLInputElement);
  return all.filter(
    (each, index) => at >= 0 && index > at && /^(text|tel|number|password)$/.test(each.type) && isRendered(each),
  );
}
