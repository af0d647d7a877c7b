// What a drag has changed. It compares the document and not its looks, which change under the pointer anyway.
import { elementsAt, isWithin, parentOf } from '../../injected/dom';
import { workReport } from '../../injected/page-script/ask';
import { isDisplayed } from '../../injected/visibility';
import { Kept } from '../../injected/wire';
import { follow, itemOf, middleOf } from './places.page';

export interface DragReport {
  /** The browser's own drag and drop began, and ended in a drop. */
  native: boolean;
  dropped: boolean;
  /** That drag began on something else than the element. */
  tookOther: boolean;
  /** The dragged item is elsewhere, has another size, or is gone. */
  moved: boolean;
  /** Something else is not as it was. */
  changed: boolean;
  /** The page has a timer or a loop from before the drag, which may have made that change. */
  restless: boolean;
}

export interface DragWatch {
  /** How long the timers that the press has set still run. A page may begin a drag only when the press is held. */
  holdMs(longest: number): number;
  /** Says whether anything has moved since the last call, or is about to. */
  stirs(): boolean;
  /** `dropped` says that another frame saw a drop. */
  report(options: { dropped: boolean; scrollCounts: boolean }): DragReport;
  /** From now on, what changes yet again is taken to change by itself. */
  distrust(): void;
  end(): void;
}

type Aspect = 'content' | 'marks' | 'scroll';
type Picture = Map<string, Record<Aspect, string>>;

const PLACING =
  /^(left|top|right|bottom|(min-|max-)?(width|height)|transform|translate|rotate|scale|order|flex|grid|--)/;
const AT_REST = /^(none|auto|(translate\w*\((0(px)?,? ?)+\) ?|scale\w*\(1\) ?)+|0(px)?)$/;
const STATES = /^(src|hidden|open|aria-(valuenow|level|posinset|rowindex|colindex))$/;

function pixelsOf(canvas: HTMLCanvasElement): string {
  try {
    return canvas.toDataURL();
  } catch {
    // It holds a picture of another site.
    return '';
  }
}

function contentOf(element: Element): string {
  const { style, value, checked } = element as HTMLInputElement;
  const text = [...element.childNodes].flatMap((node) => (node instanceof Text ? node.data.trim() || [] : []));
  const placing = [...(style ?? [])].filter(
    (name) => PLACING.test(name) && !AT_REST.test(style.getPropertyValue(name)),
  );
  const states = [...element.attributes].filter(({ name }) =>
    element instanceof SVGElement ? !/^(class|style|aria-|data-|tabindex)/.test(name) : STATES.test(name),
  );
  return [
    element.localName,
    text,
    typeof value === 'object' ? '' : value,
    checked,
    placing.map((name) => name + style.getPropertyValue(name)),
    states.map((each) => each.name + each.value),
    element instanceof HTMLCanvasElement ? pixelsOf(element) : '',
  ].join('|');
}

/** It leaves out what is there for screen readers, to which lists announce even a drag that came to nothing. */
function isForTheEye(element: Element): boolean {
  if (element.matches('script, style, link')) return false;
  if (!element.checkVisibility()) return true;
  const { width, height } = element.getBoundingClientRect();
  if (width <= 1 && height <= 1 && getComputedStyle(element).overflow !== 'visible') return false;
  return width * height > 0 || element.hasChildNodes() || element instanceof SVGElement || Boolean(element.shadowRoot);
}

function takePicture(): Picture {
  const picture: Picture = new Map();
  const add = (element: Element, path: string): void => {
    const marks = [...element.attributes].map(({ name, value }) => (value && name !== 'draggable' ? name + value : ''));
    const scroll = `${element.scrollLeft} ${element.scrollTop}`;
    picture.set(path, { content: contentOf(element), marks: marks.join(''), scroll });
    const children = [...element.children, ...(element.shadowRoot?.children ?? [])];
    children.filter(isForTheEye).forEach((child, at) => add(child, `${path}/${at}`));
  };
  add(document.documentElement, '');
  return picture;
}

function differences(one: Picture, other: Picture, aspects: Aspect[]): string[] {
  return [...new Set([...one.keys(), ...other.keys()])].filter((path) =>
    aspects.some((aspect) => one.get(path)?.[aspect] !== other.get(path)?.[aspect]),
  );
}

/** Its place in the document and in its parent, which no scrolling changes. */
function placeOf(item: Element | undefined): number[] {
  const parent = item && parentOf(item);
  if (!parent || !isDisplayed(item)) return [];
  const [box, around] = [item.getBoundingClientRect(), parent.getBoundingClientRect()];
  const [left, top] = parent === document.scrollingElement ? [0, 0] : [parent.scrollLeft, parent.scrollTop];
  return [box.x - around.x + left, box.y - around.y + top];
}

/** `dragged` is left out in the frames that it is not in. */
export function watchDrag(dragged?: Element): Kept<DragWatch> {
  /** A hover may lift a card by a few pixels. */
  const LEAST_MOVE_PX = 8;
  const [listening, began, before] = [new AbortController(), performance.now(), takePicture()];
  const first = dragged && itemOf(dragged);
  const item = first && follow(first);
  const [placeBefore, list] = [placeOf(first), first?.parentNode];
  let [start, dropped, stirred]: [Event | undefined, boolean, boolean] = [undefined, false, false];
  let tookOther = false;
  let trusted: Picture | undefined;
  const on = (type: string, listener: (event: Event) => void): void =>
    addEventListener(type, listener, { capture: true, signal: listening.signal });
  on('dragstart', (event) => {
    const node = event.composedPath()[0];
    start = event;
    if (first?.isConnected && node instanceof Element) tookOther = !isWithin(dragged, node) && !isWithin(node, first);
  });
  on('drop', () => (dropped = true));
  on('scroll', () => (stirred = true));
  const ownAnimations = (): Animation[] =>
    document.getAnimations().filter((each) => each.playState === 'running' && !earlier.has(each) && isFinite(each));
  const isFinite = ({ effect }: Animation): boolean => effect?.getComputedTiming().endTime !== Infinity;
  const earlier = new Set(document.getAnimations());
  let lastPlace = '';

  return new Kept<DragWatch>({
    holdMs(longest) {
      const timers = (workReport()?.work ?? []).filter(
        ({ kind, causeAgeMs, looping, delayMs = 0 }) =>
          kind === 'timer' && !looping && causeAgeMs <= performance.now() - began && delayMs <= longest,
      );
      return Math.max(0, ...timers.map(({ leftMs = 0 }) => leftMs));
    },
    stirs() {
      const place = placeOf(item?.()).join();
      const stirs = stirred || place !== lastPlace || ownAnimations().length > 0;
      [stirred, lastPlace] = [false, place];
      return stirs;
    },
    report(options) {
      const [now, current, work] = [takePicture(), item?.(), workReport()?.work];
      const place = placeOf(current);
      const shifted =
        place.length !== placeBefore.length ||
        place.some((at, axis) => Math.abs(at - placeBefore[axis]!) >= LEAST_MOVE_PX);
      const aspects: Aspect[] = ['content'];
      // Without a drop, a class that has changed is mostly a selection or a hover.
      if (dropped || options.dropped) aspects.push('marks');
      if (options.scrollCounts) aspects.push('scroll');
      const ticking = trusted ? differences(trusted, now, aspects) : [];
      return {
        native: start !== undefined && !start.defaultPrevented,
        dropped,
        tookOther,
        moved: first !== undefined && (shifted || (list?.isConnected === true && current?.parentNode !== list)),
        changed: differences(before, now, aspects).some((path) => !ticking.includes(path)),
        restless: !work || work.some(({ kind, looping }) => kind === 'interval' || (looping && kind !== 'animation')),
      };
    },
    distrust: () => void (trusted = takePicture()),
    end: () => listening.abort(),
  });
}

/** What WebGL has drawn cannot be read back, so only a screenshot shows whether it changed. */
export function isOnCanvas(element: Element): boolean {
  const { x, y } = middleOf(element.getBoundingClientRect());
  return elementsAt(x, y).some((each) => each instanceof HTMLCanvasElement);
}
