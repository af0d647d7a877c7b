import { nameOfCover } from '../../injected/cover';
import { elementAt, elementsAt, elementsIn, isWithin } from '../../injected/dom';
import { inertBecause } from '../../injected/modals';
import { panesAround, takesRoom, type Edges } from '../../injected/visibility';
import { Kept } from '../../injected/wire';
import { pointsOn } from '../pointer/stand-in.page';
import { axisOf, follow, itemOf, middleOf, peersOf, sideAt, type Point, type Side } from './places.page';

export interface Place {
  side?: Side;
  position?: Point;
}

export interface DragAim {
  /** The point to go to now, or why there is none. With `scroll`, it is first brought into view. */
  point(scroll: boolean): Point | string;
  /** Whether the pointer is on the target, from where on the target may give way to it. */
  touches(pointer: Point): boolean;
  /** Whether a release here would drop at the place. */
  isReached(pointer: Point): boolean;
  obstacleAt(pointer: Point): string | undefined;
  /** After the drop: whether the dragged item is known to lie elsewhere than on the side that was asked for. */
  missedSide(): boolean;
}

/** Trees take the middle half of a row for "into it", so a side is aimed at further out. */
const SIDE_SHARE = 0.32;
/** Many lists swap when the pointer has passed an item's middle, and not when it is exactly on it. */
const PAST_MIDDLE_SHARE = 0.12;
/** Pages scroll by themselves while a drag is this near to a pane's edge. */
const EDGE_SHARE = 0.2;

const holds = ({ left, top, right, bottom }: Edges, { x, y }: Point, slack = 0): boolean =>
  x >= left - slack && x < right + slack && y >= top - slack && y < bottom + slack;

/** The part of the window in which the element can show. */
function windowOf(element: Element): Edges {
  const boxes = panesAround(element).panes.map((pane) => pane.getBoundingClientRect());
  return {
    left: Math.max(0, ...boxes.map(({ left }) => left)),
    top: Math.max(0, ...boxes.map(({ top }) => top)),
    right: Math.min(innerWidth, ...boxes.map(({ right }) => right)),
    bottom: Math.min(innerHeight, ...boxes.map(({ bottom }) => bottom)),
  };
}

/** The middle of the part that is in view, or of the whole if none is. */
export function middleOfSeen(element: Element): Point {
  const [box, view] = [element.getClientRects()[0] ?? element.getBoundingClientRect(), windowOf(element)];
  const [left, right] = [Math.max(box.left, view.left), Math.min(box.right, view.right)];
  const [top, bottom] = [Math.max(box.top, view.top), Math.min(box.bottom, view.bottom)];
  return right > left && bottom > top ? { x: (left + right) / 2, y: (top + bottom) / 2 } : middleOf(box);
}

/** Scrolls the panes around the element, from the inside out, until the point is well within each. */
function reveal(element: Element, pointNow: () => Point): void {
  const shift = (at: number, start: number, size: number): number =>
    Math.abs(at - start - size / 2) > size * (0.5 - EDGE_SHARE) ? at - start - size / 2 : 0;
  const { panes, fixed } = panesAround(element);
  for (const pane of [...panes, ...(fixed ? [] : [undefined])]) {
    const [{ x, y }, box] = [pointNow(), pane?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight)];
    if (pane && !/auto|scroll/.test(getComputedStyle(pane).overflow) && holds(box, { x, y })) continue;
    const by = { left: shift(x, box.x, box.width), top: shift(y, box.y, box.height) };
    (pane ?? window).scrollBy({ ...by, behavior: 'instant' });
  }
}

/** It is made before the press. `dragged` is left out if it is in another frame. */
export function aimAt(first: Element, { side, position }: Place, dragged?: Element): Kept<DragAim> {
  const [firstItem, firstSource] = [itemOf(first), dragged && itemOf(dragged)];
  const [target, item, source] = [follow(first), follow(firstItem), firstSource && follow(firstSource)];
  const [axis, firstPeers] = [axisOf(firstItem), peersOf(firstItem)];
  const isSorting = !position && firstPeers.includes(firstSource!);
  const sourceBox = firstSource?.getBoundingClientRect();
  const comesFrom = isSorting ? sideAt(middleOf(sourceBox!), firstItem, [], axis) : undefined;
  const pastMiddle = comesFrom === undefined ? 0 : comesFrom === 'before' ? PAST_MIDDLE_SHARE : -PAST_MIDDLE_SHARE;
  const sourceList = firstSource?.parentNode;
  // What the drag itself brings up, such as its picture, a gap or a drop zone, is neither a neighbour nor a cover.
  const shownBefore = new WeakSet(
    elementsIn(document).filter((each) => each.checkVisibility({ opacityProperty: true, visibilityProperty: true })),
  );
  const peerTexts = new Set(firstPeers.filter((each) => each !== firstSource).map((each) => each.textContent));
  const neighbours = (of: Element): Element[] =>
    peersOf(of).filter((each) => each !== source?.() && peerTexts.has(each.textContent));
  const size = (box: DOMRect): number => (axis.along === 'x' ? box.width : box.height);

  /** The middle of a ring or a curve is not on it, and that of a shape may be under its label. */
  function openPoint(element: Element): Point {
    const middle = middleOfSeen(element);
    const carried = source?.();
    const counts = (each: Element): boolean =>
      isWithin(each, element) || (shownBefore.has(each) && !(carried && isWithin(each, carried)));
    const isOpen = ({ x, y }: Point): boolean => isWithin(elementsAt(x, y).find(counts), element);
    return pointsOn(element, middle).find(isOpen) ?? middle;
  }

  function pointOn(element: Element): Point {
    const box = element.getBoundingClientRect();
    if (position) return { x: box.x + element.clientLeft + position.x, y: box.y + element.clientTop + position.y };
    if (!side && !pastMiddle) return openPoint(element);
    const whole = side ? (item() ?? element).getBoundingClientRect() : box;
    const share = side ? (side === 'before' ? -SIDE_SHARE : SIDE_SHARE) : pastMiddle;
    return { ...middleOfSeen(element), [axis.along]: middleOf(whole)[axis.along] + size(whole) * share * axis.sign };
  }

  function isReached(pointer: Point): boolean {
    const [element, whole] = [target(), item()];
    // A drop zone may go once the drag is over it.
    if (!element || !whole || !takesRoom(element)) return true;
    const point = pointOn(element);
    if (position) return Math.hypot(point.x - pointer.x, point.y - pointer.y) < 1;
    if (!side && holds(element.getBoundingClientRect(), pointer)) return true;
    // The target may have given way, and then the pointer is in the gap beside it.
    const box = whole.getBoundingClientRect();
    const isAt = holds(box, pointer, size(sourceBox ?? box) * 1.5) && sideAt(pointer, whole, neighbours(whole), axis);
    if (side) return isAt === side;
    const isOnOther = neighbours(whole).some((each) => holds(each.getBoundingClientRect(), pointer));
    return Boolean(isAt) && isAt !== comesFrom && !isOnOther;
  }

  function obstacleAt(pointer: Point): string | undefined {
    const [element, top] = [target(), elementAt(pointer.x, pointer.y)];
    if (!top) return 'it is outside of the viewport';
    const box = element?.getBoundingClientRect();
    if (!element || !holds(box!, pointer) || isWithin(top, item() ?? element)) return undefined;
    if (isWithin(element, top) || !shownBefore.has(top) || isWithin(top, source?.() ?? element))
      return inertBecause(element)?.match(/.*modal dialog.*/)?.[0];
    // What lies wholly on the target belongs to it, as a label on a shape or a layer of a canvas does.
    const own = top.getBoundingClientRect();
    const liesOnIt = holds(box!, own, 2) && holds(box!, { x: own.right, y: own.bottom }, 2);
    return liesOnIt ? undefined : `it is covered by ${nameOfCover(top)}`;
  }

  function missedSide(): boolean {
    const [moved, whole] = [source?.(), item()];
    if (!side || !moved || !whole || !takesRoom(moved)) return false;
    // A palette keeps its item, and the list gets a copy.
    const stayed = !isSorting && moved.parentNode === sourceList && moved.parentNode !== whole.parentNode;
    if (stayed) return false;
    const [box, others] = [moved.getBoundingClientRect(), neighbours(whole)];
    const isAt = sideAt(middleOf(box), whole, others, axis);
    if (isAt) return isAt !== side;
    // In a grid, the next place may be on another line.
    const order = [...whole.parentNode!.children].filter((each) => [moved, whole, ...others].includes(each));
    return order[order.indexOf(whole) + (side === 'before' ? -1 : 1)] !== moved;
  }

  return new Kept<DragAim>({
    point(scroll) {
      const element = target();
      if (!element) return 'it has left the page';
      const { width, height } = element.getBoundingClientRect();
      if (!element.checkVisibility({ visibilityProperty: true }) || width + height === 0) return 'it is not visible';
      if (scroll) reveal(element, () => (position || side ? pointOn(element) : middleOfSeen(element)));
      return pointOn(element);
    },
    touches: (pointer) => holds((side ? item() : target())?.getBoundingClientRect() ?? new DOMRect(), pointer),
    isReached,
    obstacleAt,
    missedSide,
  });
}

/** For a frame's element: where its document's corner is, and by how much it is scaled. */
export function frameCorner(holder: Element, scroll: boolean): Point & { scale: number } {
  if (scroll) holder.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const [box, { paddingLeft, paddingTop }] = [holder.getBoundingClientRect(), getComputedStyle(holder)];
  const scale = box.width / (holder as HTMLElement).offsetWidth || 1;
  return {
    x: box.x + (holder.clientLeft + parseFloat(paddingLeft)) * scale,
    y: box.y + (holder.clientTop + parseFloat(paddingTop)) * scale,
    scale,
  };
}
