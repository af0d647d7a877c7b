// These functions are sent to the page as text, so each reaches the others only through its `kit`.

import type { Held, Kit } from './field-kit';

export function focused(): HTMLElement | null {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element as HTMLElement | null;
}

/** The field that a target stands for: itself, a label's control, or the input of the one editor in a box. */
export function fieldOf(kit: Kit, target: Element): HTMLElement {
  const element = ((target instanceof HTMLLabelElement && target.control) || target) as HTMLElement;
  if (element.isContentEditable || element.matches('input, textarea, select, output, form, body, html')) return element;
  const inside = [element, element.shadowRoot].flatMap((root) => [
    ...(root?.querySelectorAll<HTMLElement>('textarea, [contenteditable]') ?? []),
  ]);
  const inputs = inside.filter((each) => kit.isEditorInput(each));
  const shown = inputs.length > 1 ? inputs.filter((each) => each.checkVisibility()) : inputs;
  return shown.length === 1 ? shown[0]! : element;
}

/** Gives null for an element that has no value. */
export function heldBy(kit: Kit, target: Element): Held | null {
  const field = kit.fieldOf(kit, target);
  if (field instanceof HTMLSelectElement)
    return { value: [...field.selectedOptions].map((option) => option.value).join('\n') };
  const isEditor = kit.isEditorInput(field);
  const whole = isEditor ? kit.readEditor(kit, field) : undefined;
  if (whole !== undefined) return { value: whole };
  if (field.matches('input, textarea, output'))
    return { value: (field as HTMLInputElement).value, drawnOnly: isEditor };
  return field.isContentEditable ? { value: kit.drawnText(field), drawnOnly: isEditor } : null;
}

/** The inputs for text that are shown after a field. */
export function inputsAfter(field: Element): HTMLInputElement[] {
  const all = [...(field.getRootNode() as ParentNode).querySelectorAll('input')];
  const at = all.indexOf(field as HTMLInputElement);
  return all.filter(
    (each, index) => at >= 0 && index > at && /^(text|tel|number|password)$/.test(each.type) && each.checkVisibility(),
  );
}
