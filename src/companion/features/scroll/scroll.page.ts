import { elementsIn, isWithin } from '../../injected/dom';
import { inertBecause } from '../../injected/modals';
import { Kept } from '../../injected/wire';
import { FULL_RANGE, lockedBy, modalOverPage, scrollLock, type Delta } from './lock.page';

/** What a turn of the wheel has done in one frame. */
export interface WheelReport {
  /** A handler of the page took the wheel for itself. */
  taken: boolean;
  /** The mouse is over a pane, which the top document does not count as. */
  overPane: boolean;
  /** How far the panes that the wheel can reach have moved. */
  travel: number;
  /** The frame's main pane. The one that weighs most is the page's. */
  main?: { weight: number; moved: boolean };
}

export interface WheelWatch {
  report(): WheelReport;
  /** Says whether the main pane moved. */
  scrollMain(): boolean;
  /** For a wheel that moved nothing: why not, unless a pane that is in reach is at its end. */
  lock(): string | undefined;
  end(): void;
}

export async function watchWheel({ deltaX, deltaY }: Delta): Promise<Kept<WheelWatch>> {
  const page = document.scrollingElement ?? document.documentElement;
  const rootIsPlain = getComputedStyle(document.documentElement).overflow === 'visible';
  // The body lends its overflow to the window, unless the root has its own.
  const lender = rootIsPlain && document.body ? document.body : document.documentElement;
  const rangeOf = (element: Element): number => {
    const across = deltaX ? element.scrollWidth - element.clientWidth : 0;
    const down = deltaY ? element.scrollHeight - element.clientHeight : 0;
    if ((across <= 0 && down <= 0) || (element === lender && element !== page)) return 0;
    const { overflowX, overflowY } = getComputedStyle(element === page ? lender : element);
    const open = element === page ? /auto|scroll|visible/ : /auto|scroll/;
    return Math.max(open.test(overflowX) ? across : 0, open.test(overflowY) ? down : 0);
  };
  const modal = modalOverPage();
  const all = elementsIn(document).filter((each) => rangeOf(each) > 0);
  const isInReach = (pane: Element): boolean =>
    !modal || pane === page || isWithin(pane, modal) || isWithin(modal, pane);
  const panes = all.filter(isInReach);

  const weightOf = ({ target, intersectionRect: seen }: IntersectionObserverEntry): number => {
    const pane = target === document.documentElement ? page : target;
    const root = target.getRootNode() as Document;
    const onTop =
      pane === page || pane.contains(root.elementFromPoint(seen.x + seen.width / 2, seen.y + seen.height / 2));
    const area = pane === page && window === top ? innerWidth * innerHeight : seen.width * seen.height;
    return area * Math.min(1, rangeOf(pane) / FULL_RANGE) ** 2 * (onTop ? 1 : 0.01);
  };
  const weights = await new Promise<number[]>((resolve) => {
    const observer = new IntersectionObserver((entries) => (observer.disconnect(), resolve(entries.map(weightOf))));
    for (const pane of panes) observer.observe(pane === page ? document.documentElement : pane);
    if (panes.length === 0) resolve([]);
  });
  const weight = Math.max(0, ...weights);
  const main = weight > 0 ? panes[weights.indexOf(weight)] : undefined;

  const began = new Map(panes.map((pane) => [pane, [pane.scrollLeft, pane.scrollTop] as const]));
  const travelOf = (pane: Element): number =>
    Math.abs(pane.scrollLeft - began.get(pane)![0]) + Math.abs(pane.scrollTop - began.get(pane)![1]);
  let wheel: Event | undefined;
  let path: EventTarget[] = [];
  const onWheel = (event: Event): void => void ([wheel, path] = [event, event.composedPath()]);
  addEventListener('wheel', onWheel, { capture: true, passive: true });
  // Under a modal dialog, a handler that takes the wheel and draws nothing is the lock itself.
  let drew = false;
  const drawing = new MutationObserver(() => (drew = true));
  if (modal) drawing.observe(modal, { attributes: true, childList: true, characterData: true, subtree: true });
  const isHeld = (): boolean =>
    modal !== undefined && wheel?.defaultPrevented === true && !drew && !(path[0] instanceof HTMLCanvasElement);
  return new Kept<WheelWatch>({
    report: () => ({
      taken: wheel?.defaultPrevented === true && !isHeld(),
      overPane: panes.some((pane) => path.includes(pane) && (pane !== page || window !== top)),
      travel: panes
        .filter((pane) => pane === page || path.includes(pane) || pane.querySelector('iframe'))
        .reduce((sum, pane) => sum + travelOf(pane), 0),
      main: main && { weight, moved: travelOf(main) > 0 },
    }),
    scrollMain() {
      if (main === page && isHeld()) return false;
      main!.scrollBy({ left: deltaX, top: deltaY, behavior: 'instant' });
      return travelOf(main!) > 0;
    },
    lock() {
      if (panes.some((pane) => pane !== page && (pane === main || path.includes(pane)))) return undefined;
      const isShutOut = all.length > panes.length || (isHeld() && panes.includes(page));
      return isShutOut ? lockedBy(modal!) : scrollLock({ deltaX, deltaY });
    },
    end() {
      drawing.disconnect();
      removeEventListener('wheel', onWheel, true);
    },
  });
}

/** Says whether the element moved, and gives `undefined` if it is no pane. */
export function scrollPane(element: Element, { deltaX, deltaY }: Delta): boolean | undefined {
  const { overflowX, overflowY } = getComputedStyle(element);
  const across = deltaX && element.scrollWidth > element.clientWidth && /auto|scroll/.test(overflowX);
  const down = deltaY && element.scrollHeight > element.clientHeight && /auto|scroll/.test(overflowY);
  if (!across && !down) return undefined;
  // A dialog's own backdrop may be the pane that scrolls it.
  const modal = modalOverPage();
  const why = modal && !isWithin(modal, element) && inertBecause(element);
  if (why) throw new Error(why);
  const { scrollLeft, scrollTop } = element;
  element.scrollBy({ left: deltaX, top: deltaY, behavior: 'instant' });
  if (element.scrollLeft !== scrollLeft || element.scrollTop !== scrollTop) return true;
  // The body may have lent its overflow to the window.
  return element === document.body ? undefined : false;
}

/** The middle of the part of an element that is in view, measured from the corner of its padding box. */
export function middleInView(element: Element): Promise<{ x: number; y: number } | undefined> {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(([entry]) => {
      observer.disconnect();
      const { isIntersecting, intersectionRect: seen, boundingClientRect: box } = entry!;
      const x = seen.x + seen.width / 2 - box.x - element.clientLeft;
      const y = seen.y + seen.height / 2 - box.y - element.clientTop;
      resolve(isIntersecting ? { x, y } : undefined);
    });
    observer.observe(element);
  });
}
