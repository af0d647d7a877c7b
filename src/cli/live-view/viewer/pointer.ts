import type { Point } from '../../../protocol/live-view';
import type { Parts } from './parts';

/** The mouse and the wheel go as they are. A tap comes here as a mouse click, and a swipe scrolls. */
export function forwardPointer({ screen, keys, send, modifiersOf }: Parts): void {
  const LINE_PIXELS = 40;
  let pressed = false;
  let finger: { start: Point; last: Point } | undefined;

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top, width, height } = screen.getBoundingClientRect();
    return { x: (clientX - left) / width, y: (clientY - top) / height };
  }

  function sendMouse(motion: 'down' | 'up' | 'move', event: MouseEvent): void {
    const { button, buttons, detail: clicks } = event;
    if (button <= 2) send({ type: 'mouse', motion, button, buttons, clicks, ...pointOf(event), ...modifiersOf(event) });
  }

  screen.addEventListener('mousedown', (event) => {
    event.preventDefault();
    pressed = true;
    // A phone would open its keyboard at each tap, so there the Keyboard button gives the focus.
    if (!finger) keys.focus({ preventScroll: true });
    sendMouse('down', event);
  });
  // On the window, so that a drag may end outside the picture.
  addEventListener('mousemove', (event) => (pressed || event.target === screen) && sendMouse('move', event));
  addEventListener('mouseup', (event) => {
    if (pressed) sendMouse('up', event);
    pressed &&= event.buttons !== 0;
  });
  screen.addEventListener('contextmenu', (event) => event.preventDefault());

  screen.addEventListener(
    'wheel',
    (event) => {
      if (event.ctrlKey) return;
      event.preventDefault();
      const unit = [1, LINE_PIXELS, screen.height][event.deltaMode]!;
      const [dx, dy] = [(event.deltaX * unit) / screen.width, (event.deltaY * unit) / screen.height];
      send({ type: 'wheel', dx, dy, ...pointOf(event) });
    },
    { passive: false },
  );

  screen.addEventListener('pointerdown', (event) => {
    finger = event.pointerType === 'touch' ? { start: pointOf(event), last: pointOf(event) } : undefined;
  });
  screen.addEventListener('pointermove', (event) => {
    if (!finger || event.pointerType !== 'touch' || !event.isPrimary) return;
    const now = pointOf(event);
    send({ type: 'wheel', dx: finger.last.x - now.x, dy: finger.last.y - now.y, ...finger.start });
    finger.last = now;
  });
}
