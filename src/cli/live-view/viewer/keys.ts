import type { Parts } from './parts';

/** Keys go as keys. What is pasted or composed, or comes from a phone's keyboard, goes as text. */
export function forwardKeys({ keys, send, modifiersOf }: Parts): void {
  const COMPOSING = 229;

  function onKey(event: KeyboardEvent): void {
    const { key, code, keyCode, shiftKey } = event;
    const modifiers = modifiersOf(event);
    // AltGr, and Option on a Mac, make a character such as @, which the page must not take for a shortcut.
    const makesCharacter = event.getModifierState('AltGraph') || (event.altKey && /Mac/.test(navigator.platform));
    if (makesCharacter && [...key].length === 1) modifiers.alt = modifiers.control = false;
    // On a layout that is not Latin, only the key code says that this is V.
    const pastes = ((modifiers.control || modifiers.meta) && keyCode === 86) || (shiftKey && key === 'Insert');
    if (pastes || event.isComposing || keyCode === COMPOSING || key === 'Dead' || key === 'Unidentified') return;
    event.preventDefault();
    // Tab goes to the page, so the keyboard needs another way out.
    if (shiftKey && key === 'Escape') return document.querySelector('button')!.focus();
    send({ type: 'key', motion: event.type === 'keydown' ? 'down' : 'up', key, code, keyCode, ...modifiers });
  }

  function sendText(): void {
    if (keys.value) send({ type: 'text', text: keys.value });
    keys.value = '';
  }

  keys.addEventListener('keydown', onKey);
  keys.addEventListener('keyup', onKey);
  keys.addEventListener('input', (event) => (event as InputEvent).isComposing || sendText());
  keys.addEventListener('compositionend', sendText);
}
