/** The person's input goes to the browser as raw events: Playwright would write each key into a running trace. */
import type { CDPSession } from 'playwright-core';
import type { Gesture, Modifiers, Point } from '../../../protocol/live-view';
import type { Tab } from '../../session/tab';
import type { Screencast } from './screencast';

const MAC = process.platform === 'darwin';
const MOUSE_EVENTS = { down: 'mousePressed', up: 'mouseReleased', move: 'mouseMoved' } as const;
const BUTTONS = ['left', 'middle', 'right'] as const;
const MOVES = { back: 'goBack', forward: 'goForward', reload: 'reload' } as const;
/** On macOS these shortcuts belong to the menu bar, which a key event does not reach. */
const MAC_COMMANDS: Record<string, string> = { KeyA: 'selectAll', KeyC: 'copy', KeyX: 'cut', KeyZ: 'undo' };
const ONE_TIME_CODE = /^\d{4,10}$/;
const PLAIN = { alt: false, control: false, meta: false, shift: false };

type Key = Omit<Extract<Gesture, { type: 'key' }>, 'type'>;

export async function perform(gesture: Gesture, tab: Tab, { cdp, size }: Screencast): Promise<unknown> {
  const at = ({ x, y }: Point): Point => ({ x: x * size.width, y: y * size.height });
  switch (gesture.type) {
    case 'mouse':
      return cdp.send('Input.dispatchMouseEvent', {
        ...at(gesture),
        type: MOUSE_EVENTS[gesture.motion],
        button: gesture.motion !== 'move' ? BUTTONS[gesture.button] : gesture.buttons & 1 ? 'left' : 'none',
        buttons: gesture.buttons,
        clickCount: gesture.clicks,
        modifiers: maskOf(gesture),
      });
    case 'wheel': {
      const { x: deltaX, y: deltaY } = at({ x: gesture.dx, y: gesture.dy });
      return cdp.send('Input.dispatchMouseEvent', { ...at(gesture), type: 'mouseWheel', deltaX, deltaY });
    }
    case 'key':
      return sendKey(cdp, gesture);
    case 'text':
      return insert(cdp, gesture.text);
    case 'go':
      return tab.page[MOVES[gesture.where]]({ waitUntil: 'commit' });
    case 'dialog': {
      const { dialog } = tab;
      tab.dialog = undefined;
      return gesture.accept ? dialog?.accept(gesture.text) : dialog?.dismiss();
    }
  }
}

/** A viewer on a Mac holds Command where this browser may want Control. */
function maskOf({ alt, control, meta, shift }: Modifiers): number {
  return (alt ? 1 : 0) | (control ? 2 : 0) | (meta ? (MAC ? 4 : 2) : 0) | (shift ? 8 : 0);
}

function sendKey(cdp: CDPSession, press: Key): Promise<unknown> {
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

/** A one-time code is typed, since a page may have a box for each digit and move the focus along. */
async function insert(cdp: CDPSession, text: string): Promise<void> {
  if (!ONE_TIME_CODE.test(text)) return void (await cdp.send('Input.insertText', { text }));
  for (const key of text)
    for (const motion of ['down', 'up'] as const)
      await sendKey(cdp, { ...PLAIN, motion, key, code: `Digit${key}`, keyCode: key.charCodeAt(0) });
}
