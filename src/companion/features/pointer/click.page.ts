import { chainOf, elementAt, elementsAt, isWithin } from '../../injected/dom';
import { listeningAt } from '../../injected/page-script/ask';
import type { Listening } from '../../injected/page-script/listeners';
import { isUsable } from '../../targets/matches.page';
import { watchSecondClick } from './second-click.page';

export type ClickOutcome =
  | 'hit'
  /** The press was off its element, and was kept from the page. */
  | 'swallowed'
  /** The element's document saw no press. */
  | 'unseen'
  /** The element got the press, but no click, as it was replaced, moved, or hidden or covered before the release. */
  | 'replaced'
  | 'moved'
  | 'withdrawn'
  /** It got the first click of a double click, and the page then took it from under the second. */
  | 'halved'
  /** The document went away, and had told of no click. */
  | 'left';

interface ClickWatch {
  /** It is kept as soon as the element has its click, so that the news leaves before the document can. */
  landed: Promise<boolean>;
  end(): ClickOutcome;
}

let watch: ClickWatch | undefined;

/** Follows the next click. With `guard`, a press that lands outside `element` is swallowed before the page sees it. */
function watchClick(element: Element | undefined, guard: boolean, double: boolean): ClickWatch {
  const CONTROL = 'a, button, label, summary, input, [onclick], [role=button], [role=link]';
  const listening = new AbortController();
  const changes: MutationRecord[] = [];
  const observer = new MutationObserver((records) => records.forEach((record) => changes.push(record)));
  let press: { event: MouseEvent; node: Element; subject: Element; box: DOMRect; shut: Element[] } | undefined;
  let [swallowing, released, clicked] = [false, false, false];
  let actsOn: Listening['actsOn'] | undefined;
  let land: (landed: boolean) => void;
  const landed = new Promise<boolean>((resolve) => (land = resolve));

  const onEvent = (event: Event): void => {
    const path = event.composedPath();
    // Some widgets answer a press or a release with a click of their own.
    if (!event.isTrusted && !(press && event.type === 'click')) return;
    if (!swallowing && (event.type === 'pointerdown' || !press)) {
      const node = path[0] as Element;
      const subject = (path.find((each) => (each as Element).matches?.(CONTROL)) as Element | undefined) ?? node;
      const shut = chainOf(node).filter((each) => each.ariaExpanded === 'false' || each.ariaHasPopup);
      swallowing = guard && !path.includes(element!);
      press = { event: event as MouseEvent, node, subject, box: subject.getBoundingClientRect(), shut };
      released = clicked = false;
      // The other buttons make no click.
      actsOn = press.event.button === 0 ? listeningAt(node)?.actsOn : 'press';
      for (const root of [document, node.getRootNode()]) observer.observe(root, { childList: true, subtree: true });
    }
    if (swallowing) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    if (event.type.endsWith('up')) released ||= path.includes(press!.subject);
    else if (!event.type.endsWith('down'))
      clicked ||= path.includes(press!.subject) || (element !== undefined && path.includes(element));
    if (clicked) observer.disconnect();
    if (isServed() && (!element?.isConnected || path.includes(element))) land(true);
  };
  const isServed = (): boolean => clicked || actsOn === 'press' || (actsOn === 'release' && released);
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'contextmenu'])
    addEventListener(type, onEvent, { capture: true, signal: listening.signal });

  const wasHalved = double && element ? watchSecondClick(element, listening.signal) : undefined;

  const outcome = (): ClickOutcome => {
    if (swallowing) return 'swallowed';
    if (wasHalved?.()) return 'halved';
    if (clicked) return 'hit';
    if (!press) {
      // A press in a frame is not seen from outside. It is a hit if the frame is part of the element.
      const FRAME = 'iframe, frame, object, embed';
      const focused = (element?.getRootNode() as Document | undefined)?.activeElement;
      const strayed = focused?.matches(FRAME) && !element?.contains(focused);
      const holdsFrame = [element, element?.shadowRoot].some((root) => root?.querySelector(FRAME));
      return (element?.matches(FRAME) || holdsFrame) && !strayed ? 'hit' : 'unseen';
    }
    const { event, node, subject, box, shut } = press;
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
    const isReplaced = inPlace
      ? isTwin(subject) || (isControl && !node.isConnected)
      : !subject.isConnected && stack.some(isTwin);
    // A menu's button often opens it on the press, and has its click handler for the keyboard.
    if (isServed() || shut.some((each) => each.ariaExpanded === 'true')) return 'hit';
    // A tab or a native list's option is chosen by the press. A control inside it still needs its click.
    const chosen = node.closest('option:checked, [role=tab][aria-selected=true]');
    if (chosen && (!isControl || subject === chosen)) return 'hit';
    if (isReplaced) return 'replaced';
    // A listener of the page's may have kept the click from ours.
    const isUndisturbed = released && inPlace && node.isConnected && isWithin(stack[0], subject);
    if (isUndisturbed && !subject.matches(':disabled') && !changes.some(tookOut)) return 'hit';
    const now = subject.getBoundingClientRect();
    return !inPlace && now.width > 0 && (now.x !== box.x || now.y !== box.y) ? 'moved' : 'withdrawn';
  };
  const tookOut = ({ removedNodes }: MutationRecord): boolean =>
    [...removedNodes].some((each) => each.contains(press!.node));
  return {
    landed,
    end() {
      land(false);
      observer.takeRecords().forEach((record) => changes.push(record));
      observer.disconnect();
      listening.abort();
      return outcome();
    },
  };
}

export function beginClickWatch(element?: Element, guard = false, double = false): void {
  watch?.end();
  watch = watchClick(element, guard, double);
}

export async function clickLanded(): Promise<boolean> {
  return (await watch?.landed) ?? false;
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
