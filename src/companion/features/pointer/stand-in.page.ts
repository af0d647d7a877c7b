import { chainOf, elementAt, isDisabled, isWithin } from '../../injected/dom';
import { takesRoom } from '../../injected/visibility';

interface Point {
  x: number;
  y: number;
}

/** `point` is measured from the middle of the surface, since Playwright's box of a shape includes its stroke. */
export interface StandIn {
  surface: Element;
  point: Point;
  /** The surface is a parent, whose hover may make the element take the pointer itself. */
  onlyHover?: boolean;
}

const CONTROL = 'a[href], button, input, select, textarea';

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

/** What takes the pointer for an element by design: the shape under an SVG label, or the label over a control. */
export function standInFor(element: Element): StandIn | undefined {
  const labels = [...((element as HTMLInputElement).labels ?? [])].filter(takesRoom);
  const drawing = element.parentElement?.closest('svg');
  const isPassedThrough = getComputedStyle(element).pointerEvents === 'none';
  const isCaption = drawing && element.textContent?.trim() && isPassedThrough;
  if ((!drawing && !isPassedThrough && labels.length === 0) || isDisabled(element) || !takesRoom(element))
    return undefined;
  if (isWithin(topAt(element).top, element)) return undefined;
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const middle = topAt(element);
  const { top } = middle;
  if (!top || isWithin(top, element)) return undefined;
  if (isPassedThrough && !drawing && labels.length === 0)
    return isWithin(element, top) ? { ...on(top, middle), onlyHover: true } : undefined;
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
