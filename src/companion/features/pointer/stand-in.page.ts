import { chainOf, elementAt, elementsAt, isDisabled, isWithin, parentOf } from '../../injected/dom';
import { listeningAt } from '../../injected/page-script/ask';
import { overflowOf, takesRoom, whyUnseen } from '../../injected/visibility';

interface Point {
  x: number;
  y: number;
}

/** `point` is measured from the middle of the surface, since Playwright's box of a shape includes its stroke. */
export interface StandIn {
  /** It is left out for another point of the element itself. */
  surface?: Element;
  point: Point;
  /** The surface is a parent, whose hover may make the element take the pointer itself. */
  onlyHover?: boolean;
  /** The point is free now, and Playwright would wait in vain for the element to rest or to have a size. */
  isReady?: boolean;
}

const CONTROL = 'a[href], button, input, select, textarea';
const BUTTON =
  'a[href], button, [type=button], [type=submit], [type=checkbox], [role=button], [role=link], [role=checkbox], [role=switch]';
const ITEM = `${BUTTON}, summary, [role=option], [role=tab], [role^=menuitem], [role=treeitem], [role=combobox]`;
const MOVING = ['transform', 'translate', 'scale', 'rotate', 'top', 'left', 'bottom', 'right'];

const takesClicks = (element: Element): boolean => element.matches(ITEM) || listeningAt(element)?.clicks === true;

function topAt(element: Element, across = 0.5): { top: Element | null; x: number; y: number } {
  const box = element.getClientRects()[0] ?? element.getBoundingClientRect();
  const [x, y] = [box.x + box.width * across, box.y + box.height / 2];
  return { top: elementAt(x, y), x, y };
}

function on(surface: Element, { x, y }: Point): StandIn {
  const box = surface.getBoundingClientRect();
  const [left, top] = [box.x + box.width / 2 + surface.clientLeft, box.y + box.height / 2 + surface.clientTop];
  return { surface, point: { x: x - left, y: y - top } };
}

/** Points all over an element, from the middle outwards. The middle of a ring or a curve is not on it. */
export function pointsOn(element: Element, middle: Point = topAt(element)): Point[] {
  const { width, height } = element.getBoundingClientRect();
  const shares = [0, -0.25, 0.25, -0.45, 0.45];
  const inBox = shares.flatMap((down) =>
    shares.map((across) => ({ x: middle.x + width * across, y: middle.y + height * down })),
  );
  if (!(element instanceof SVGGeometryElement)) return inBox;
  const onOutline = shares.map((share) => {
    const { x, y } = element
      .getPointAtLength(element.getTotalLength() * (0.5 + share))
      .matrixTransform(element.getScreenCTM()!);
    return { x, y };
  });
  return getComputedStyle(element).fill === 'none' ? [...onOutline, ...inBox] : [...inBox, ...onOutline];
}

/** Where the pointer is to go, if not to the middle of the element. */
export function standInFor(element: Element, hovering = false): StandIn | undefined {
  if (isDisabled(element)) return hovering ? wrapperOf(element) : undefined;
  if (takesRoom(element))
    return (
      standInByDesign(element) ??
      besideObstacle(element) ??
      asItIs(element) ??
      (hovering ? frameOf(element) : undefined)
    );
  const content = takesClicks(element) ? overflowOf(element) : undefined;
  return content && on(content, topAt(content));
}

/** A level line has a box of no height, and what pulses or floats for ever is never still. */
function asItIs(element: Element): StandIn | undefined {
  const { width, height } = element.getBoundingClientRect();
  const effects = document
    .getAnimations()
    .flatMap(({ effect, playState }) => (playState === 'running' && effect instanceof KeyframeEffect ? effect : []))
    .filter(({ target, pseudoElement }) => !pseudoElement && target?.contains(element));
  const moves = (effect: KeyframeEffect): boolean =>
    effect.getKeyframes().some((frame) => MOVING.some((property) => property in frame));
  const neverRests = effects.some(moves) && effects.every((each) => each.getComputedTiming().endTime === Infinity);
  const isLine = element instanceof SVGGeometryElement && width * height === 0;
  // What lies over a frame cannot be seen from inside it.
  if (!(neverRests || isLine) || window !== parent || whyUnseen(element)) return undefined;
  if (!isWithin(topAt(element).top, element)) element.scrollIntoView({ block: 'center', behavior: 'instant' });
  const middle = topAt(element);
  return isWithin(middle.top, element) ? { point: on(element, middle).point, isReady: true } : undefined;
}

/** The hover may bring up a caption over a picture. That is no cover, so the box that holds both is hovered. */
function frameOf(element: Element): StandIn | undefined {
  const frame = (element as HTMLElement).offsetParent;
  const areaOf = (each: Element): number => each.getBoundingClientRect().width * each.getBoundingClientRect().height;
  if (!frame || frame === document.body || areaOf(frame) > 2 * areaOf(element) || whyUnseen(element)) return undefined;
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const middle = topAt(element);
  return isWithin(middle.top, element) ? on(frame, middle) : undefined;
}

/** A disabled control often lets the pointer through, so that the box around it can show a tooltip. */
function wrapperOf(control: Element): StandIn | undefined {
  if (getComputedStyle(control).pointerEvents !== 'none' || whyUnseen(control)) return undefined;
  control.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const middle = topAt(control);
  return middle.top && middle.top === parentOf(control) ? on(middle.top, middle) : undefined;
}

/** A free point, if the middle is under a badge or a bar, or is a button that does something else than its row. */
function besideObstacle(element: Element): StandIn | undefined {
  const textOf = (each: Element): string => each.textContent.trim();
  // A wrapper stands for the button in it, and an item for the link that it begins with.
  const isRival = (inner: Element): boolean =>
    inner.matches(BUTTON) && !(textOf(inner) ? textOf(element).startsWith(textOf(inner)) : textOf(element) === '');
  const isRow =
    [...element.querySelectorAll(BUTTON)].some(isRival) &&
    (takesClicks(element) || getComputedStyle(element).cursor === 'pointer');
  const isFree = ({ x, y }: Point, avoidsRivals = true): boolean => {
    const chain = chainOf(elementAt(x, y));
    const depth = chain.indexOf(element);
    return depth >= 0 && !(avoidsRivals && chain.slice(0, depth).some(isRival));
  };
  let middle = topAt(element);
  if (isFree(middle, isRow)) return undefined;
  const isInView = elementsAt(middle.x, middle.y).includes(element);
  if (!(isInView || isRow) || whyUnseen(element)) return undefined;
  if (!isWithin(middle.top, element)) {
    element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    middle = topAt(element);
  }
  const open = isFree(middle, isRow) ? middle : pointsOn(element).find((point) => isFree(point));
  if (open) return { point: on(element, open).point, isReady: open === middle && asItIs(element)?.isReady };
  // A card's link may be stretched over all of it.
  const { top } = middle;
  const card = top instanceof HTMLAnchorElement && getComputedStyle(top).position === 'static' && top.offsetParent;
  return card && card !== document.body && card.contains(element) && !element.closest(CONTROL) && !takesClicks(element)
    ? on(top, middle)
    : undefined;
}

/** The shape under an SVG label, the label over a control, or the option around a text that lets the pointer through. */
function standInByDesign(element: Element): StandIn | undefined {
  const labels = [...((element as HTMLInputElement).labels ?? [])].filter(takesRoom);
  const drawing = element.parentElement?.closest('svg');
  const isPassedThrough = getComputedStyle(element).pointerEvents === 'none';
  const isCaption = drawing && element.textContent?.trim() && isPassedThrough;
  if (!drawing && !isPassedThrough && labels.length === 0) return undefined;
  if (isWithin(topAt(element).top, element)) return undefined;
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const middle = topAt(element);
  const { top } = middle;
  if (!top || isWithin(top, element)) return undefined;
  if (isPassedThrough && !drawing && labels.length === 0) {
    const isItsPart = chainOf(element).find((each) => each.matches(CONTROL) || takesClicks(each)) === top;
    return isWithin(element, top) ? { ...on(top, middle), onlyHover: !(isItsPart && top.matches(ITEM)) } : undefined;
  }
  if (isCaption) {
    // What comes later in a drawing is painted over the label.
    const liesUnder = element.compareDocumentPosition(top) & Node.DOCUMENT_POSITION_PRECEDING;
    return top !== drawing && drawing.contains(top) && liesUnder ? on(top, middle) : undefined;
  }
  if (element instanceof SVGElement) {
    const open = pointsOn(element).find(({ x, y }) => isWithin(elementAt(x, y), element));
    return open && on(element, open);
  }
  const { width, height } = element.getBoundingClientRect();
  const isStyledAway = element.matches('[type=checkbox], [type=radio]') || width * height <= 1;
  for (const label of labels) {
    const spots = [middle, ...(isStyledAway ? [0.5, 0.1, 0.9].map((across) => topAt(label, across)) : [])];
    // A link in a label takes the click for itself.
    const spot = spots.find((each) => chainOf(each.top).find((up) => up === label || up.matches(CONTROL)) === label);
    if (spot) return on(label, spot);
  }
  return undefined;
}
