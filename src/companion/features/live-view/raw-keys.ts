import type { CDPSession } from 'playwright-core';
import type { Gesture, Modifiers } from '../../../protocol/live-view';

export const MAC = process.platform === 'darwin';
/** On macOS these shortcuts belong to the menu bar, which a key event does not reach. */
const MAC_COMMANDS: Record<string, string> = { KeyA: 'selectAll', KeyC: 'copy', KeyX: 'cut', KeyZ: 'undo' };
export const PLAIN = { alt: false, control: false, meta: false, shift: false };

type Key = Omit<Extract<Gesture, { type: 'key' }>, 'type'>;

/** A viewer on a Mac holds Command where this browser may want Control. */
export function maskOf({ alt, control, meta, shift }: Modifiers): number {
  return (alt ? 1 : 0) | (control ? 2 : 0) | (meta ? (MAC ? 4 : 2) : 0) | (shift ? 8 : 0);
}

export function sendKey(cdp: CDPSession, press: Key): Promise<unknown> {
  const { motion, key, code, keyCode } = press;
  const isShortcut = press.control || press.meta || press.alt;
  const text = motion === 'up' || isShortcut ? '' : key === 'Enter' ? '\r' : [...key].length === 1 ? key : '';
  const command = MAC && press.meta && motion === 'down' && MAC_COMMANDS[code];
  return cdp.send('Input.dispatchKeyEvent', {
    type: motion === 'up' ? 'keyUp' : text ? 'keyDown' : 'rawKeyDown',
    key,
    code,
    windowsVirtualKeyCode: keyCode,
    text,
    unmodifiedText: text,
    modifiers: maskOf(press),
    commands: command ? [command] : [],
  });
}
