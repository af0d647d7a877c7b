import { isBox, isEditor, takesText } from './fields.page';

const NO_KEY_ALONE = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|NumLock|Dead|Process|Unidentified)$/;
const EDITING = /^(Backspace|Delete|Insert|Home|End|ArrowLeft|ArrowRight)$/;
const STEPPED = 'input:is([type=number], [type=range], [type^=date], [type=time], [type=month], [type=week])';

export function modifiersOf({ altKey, ctrlKey, metaKey, shiftKey }: MouseEvent | KeyboardEvent): string[] {
  const held = { ControlOrMeta: ctrlKey || metaKey, Alt: altKey, Shift: shiftKey };
  return Object.entries(held).flatMap(([name, isHeld]) => (isHeld ? name : []));
}

export function typesCharacter(event: KeyboardEvent): boolean {
  return [...event.key].length === 1 && (!(event.ctrlKey || event.metaKey) || event.getModifierState('AltGraph'));
}

/** The key as `press` takes it. */
export function chordOf(event: KeyboardEvent): string {
  const held = modifiersOf(event).filter((name) => name !== 'Shift' || !typesCharacter(event) || event.key === ' ');
  return [...held, event.key === ' ' ? 'Space' : event.key].join('+');
}

export function breaksLine({ key, ctrlKey, metaKey }: KeyboardEvent, focused: Element): boolean {
  return key === 'Enter' && !ctrlKey && !metaKey && (focused.matches('textarea') || isEditor(focused));
}

/** Whether the key needs no step of its own, as the value that it leads to is recorded. */
export function onlyEdits(event: KeyboardEvent, focused: Element): boolean {
  const { key } = event;
  if (NO_KEY_ALONE.test(key) || event.isComposing) return true;
  if (focused.matches('select')) return key !== 'Tab';
  if (isBox(focused)) return key === ' ' || key.startsWith('Arrow');
  if (!takesText(focused)) return false;
  if (key === 'ArrowUp' || key === 'ArrowDown') return focused.matches(STEPPED);
  return typesCharacter(event) || EDITING.test(key) || /^[acvxyz]$/i.test(key);
}
