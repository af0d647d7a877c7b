/** The person's input goes to the browser as raw events: Playwright would write each key into a running trace. */
import type { Gesture, Point } from '../../../protocol/live-view';
import type { Tab } from '../../session/tab';
import { paste } from './paste';
import { maskOf, sendKey } from './raw-keys';
import type { Screencast } from './screencast';

const MOUSE_EVENTS = { down: 'mousePressed', up: 'mouseReleased', move: 'mouseMoved' } as const;
const BUTTONS = ['left', 'middle', 'right'] as const;
const MOVES = { back: 'goBack', forward: 'goForward', reload: 'reload' } as const;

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
      return paste(tab, cdp, gesture.text);
    case 'go':
      return tab.page[MOVES[gesture.where]]({ waitUntil: 'commit' });
  }
}
