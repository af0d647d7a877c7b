import { focusedElement } from '../../injected/dom';

export function focusedPassword(): { value: string; isUnderPointer: boolean } | undefined {
  const field = focusedElement() as HTMLInputElement;
  return field.matches('input[type=password]')
    ? { value: field.value, isUnderPointer: field.matches('input:hover') }
    : undefined;
}
