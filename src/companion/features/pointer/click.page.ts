import { elementAt, elementsAt, isWithin } from '../../injected/dom';
import { isUsable } from '../../targets/matches.page';

export type ClickOutcome =
  | 'hit'
  /** The press was off its element, and was kept from the page. */
  | 'swallowed'
  /** The element's document saw no press. */
  | 'unseen'
  /** The element got the press, but no click, as it was replaced, moved, or hidden or covered before the release. */
  | 'replaced'
  | 'moved'
  | 'withdrawn';

let watch: { end(): ClickOutcome } | undefined;

/** Follows the next click. With `guard`, a press that lands outside `element` is swallowed before the page sees it. */
function watchClick(element: Element | undefined, guard: boolean): { end(): ClickOutcome } {
  const CONTROL = 'a, button, label, summary, input, [onclick], [role=button], [role=link]';
  const listening = new AbortController();
  const changes: MutationRecord[] = [];
  const observer = new MutationObserver((records) => records.forEach((record) => changes.push(record)));
  let press: { event: MouseEvent; node: Element; subject: Element; box: DOMRect } | undefined;
  let [swallowing, released, clicked, handled] = [false, false, false, (): boolean => false];

  const onEvent = (event: Event): void => {
    if (!event.isTrusted) return;
    const path = event.composedPath();
    if (!swallowing && (event.type === 'pointerdown' || !press)) {
      const node = path[0] as Element;
      const subject = (path.find((each) => (each as Element).matches?.(CONTROL)) as Element | undefined) ?? node;
      swallowing = guard && !path.includes(element!);
      press = { event: event as MouseEvent, node, subject, box: subject.getBoundingClientRect() };
      released = clicked = false;
      for (const root of [document, node.getRootNode()]) observer.observe(root, { childList: true, subtree: true });
    }
    if (swallowing) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.type.endsWith('down')) handled = () => event.defaultPrevented;
    else if (event.type.endsWith('up')) released ||= path.includes(press!.subject);
    else clicked ||= path.includes(press!.subject) || (element !== undefined && path.includes(element));
    if (clicked) observer.disconnect();
  };
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'contextmenu'])
    addEventListener(type, onEvent, { capture: true, signal: listening.signal });

  const outcome = (): ClickOutcome => {
    if (swallowing) return 'swallowed';
    if (clicked) return 'hit';
    if (!press) {
      // A press in a frame is not seen from outside. It is a hit if the frame is part of the element.
      const FRAME = 'iframe, frame, object, embed';
      const focused = (element?.getRootNode() as Document | undefined)?.activeElement;
      const strayed = focused?.matches(FRAME) && !element?.contains(focused);
      const holdsFrame = [element, element?.shadowRoot].some((root) => root?.querySelector(FRAME));
      return (element?.matches(FRAME) || holdsFrame) && !strayed ? 'hit' : 'unseen';
    }
    const { event, node, subject, box } = press;
    const stack = elementsAt(event.clientX, event.clientY);
    const added = changes.flatMap((record) => [...record.addedNodes]);
    const isTwin = (other: Element): boolean =>
      other.localName === subject.localName &&
      (other.textContent === subject.textContent ||
        (other.id === subject.id && (other.id !== '' || other.classList[0] === subject.classList[0]))) &&
      added.some((each) => each.contains(other) || each.contains((other.getRootNode() as ShadowRoot).host ?? null));
    const isControl = subject.matches(CONTROL);
    // An editor takes the press to place its caret, and draws the line anew.
    const editing =
      document.activeElement?.matches(':read-write') ||
      (document.activeElement as { editContext?: object })?.editContext;
    if (editing && !isControl) return 'hit';
    const inPlace = stack.includes(subject);
    if (inPlace ? isTwin(subject) || (isControl && !node.isConnected) : !subject.isConnected && stack.some(isTwin))
      return 'replaced';
    // Many menus and lists act on the press alone, and show it by preventing its default.
    if (event.defaultPrevented || handled()) return 'hit';
    if (subject.matches(':disabled')) return 'withdrawn';
    if (released || (inPlace && isWithin(stack[0], subject))) return 'hit';
    const now = subject.getBoundingClientRect();
    return !inPlace && now.width > 0 && (now.x !== box.x || now.y !== box.y) ? 'moved' : 'withdrawn';
  };
  return {
    end() {
      observer.takeRecords().forEach((record) => changes.push(record));
      observer.disconnect();
      listening.abort();
      return outcome();
    },
  };
}

export function beginClickWatch(element?: Element, guard = false): void {
  watch?.end();
  watch = watchClick(element, guard);
}

export function endClickWatch(): ClickOutcome | undefined {
  const ended = watch;
  watch = undefined;
  return ended?.end();
}

/** For the direct path: gives the point at which to click an element that is in view, keeps still, and is not covered. */
export async function prepareClick(element: Element): Promise<{ x: number; y: number } | undefined> {
  // Playwright aims at the middle of an element's first box, which for several boxes is not the middle of them all.
  if (document.hidden || element.getClientRects().length !== 1) return undefined;
  const before = JSON.stringify(element.getBoundingClientRect());
  const running = (): Animation[] => document.getAnimations().filter(({ playState }) => playState === 'running');
  await new Promise(requestAnimationFrame);
  // Between frames, animations are already laid out for the coming one, so only the frame after shows them move.
  if (running().length > 0) await new Promise(requestAnimationFrame);
  const box = element.getBoundingClientRect();
  const animated = running().some(({ effect }) => (effect as KeyframeEffect | null)?.target?.contains(element));
  const inView =
    box.left >= 0 &&
    box.top >= 0 &&
    box.right <= innerWidth &&
    box.bottom <= innerHeight &&
    visualViewport?.scale === 1;
  if (JSON.stringify(box) !== before || animated || !inView || !isUsable(element)) return undefined;
  const point = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const top = elementAt(point.x, point.y);
  if (!isWithin(top, element) || top?.matches('iframe, frame, object, embed')) return undefined;
  beginClickWatch(element, true);
  return point;
}
