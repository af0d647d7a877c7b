// Where the items of a list stand to each other, by what is drawn. Lists reorder by the DOM or by transforms alone.
import { chainOf, elementsIn, parentOf } from '../../injected/dom';
import { takesRoom } from '../../injected/visibility';

export interface Point {
  x: number;
  y: number;
}

export type Side = 'before' | 'after';

/** `sign` is -1 for a row that runs from right to left. */
export interface Axis {
  along: 'x' | 'y';
  sign: number;
}

const ITEM = 'li, tr, [role=listitem], [role=row], [role=option], [role=treeitem], [role=tab]';

export function peersOf(item: Element): Element[] {
  return [...(item.parentNode?.children ?? [])].filter(
    (each) => each !== item && each.localName === item.localName && takesRoom(each),
  );
}

/** What moves when the element is dragged, as the element may be only a handle or a title. */
export function itemOf(element: Element): Element {
  const isOneOfMany = (each: Element): boolean =>
    !each.matches('td, [role=cell], [role=gridcell], svg *') &&
    peersOf(each).some(
      (peer) => peer.classList[0] === each.classList[0] && peer.childElementCount === each.childElementCount,
    );
  const hasKin = (each: Element): boolean =>
    each.classList.length > 0 && peersOf(each).some((peer) => peer.classList[0] === each.classList[0]);
  const isItem = (each: Element): boolean =>
    each.matches(ITEM) || (!each.matches('td') && hasKin(each)) || isOneOfMany(each);
  const chain = chainOf(element).filter((each) => !each.matches('html, body'));
  const item = chain.find(isItem) ?? element;
  // The only card of a column has no peers, and the column is not its item.
  const [own, whole] = [element.getBoundingClientRect(), item.getBoundingClientRect()];
  const isCard = own.width > whole.width * 0.7 && own.height < whole.height * 0.7 && !item.matches(ITEM);
  return isCard && peersOf(item).every((peer) => sharesRow(peer.getBoundingClientRect(), whole)) ? element : item;
}

const sharesRow = (one: DOMRect, other: DOMRect): boolean =>
  Math.abs(middleOf(one).y - middleOf(other).y) < Math.max(one.height, other.height) / 2;

export const middleOf = ({ x, y, width, height }: DOMRect): Point => ({ x: x + width / 2, y: y + height / 2 });

export function axisOf(item: Element): Axis {
  const [box, peers, list] = [item.getBoundingClientRect(), peersOf(item), getComputedStyle(parentOf(item) ?? item)];
  const isRow =
    peers.length > 0
      ? peers.some((peer) => sharesRow(peer.getBoundingClientRect(), box))
      : list.display.includes('flex') && list.flexDirection.startsWith('row');
  return isRow ? { along: 'x', sign: list.direction === 'rtl' ? -1 : 1 } : { along: 'y', sign: 1 };
}

/** The side of `item` on which a point lies, if it is in line with it and none of `others` is between them. */
export function sideAt(point: Point, item: Element, others: Element[], { along, sign }: Axis): Side | undefined {
  const inLine = ({ left, right, top, bottom }: DOMRect): boolean =>
    along === 'y' ? point.x >= left && point.x <= right : point.y >= top && point.y <= bottom;
  const distance = (box: DOMRect): number => (point[along] - middleOf(box)[along]) * sign;
  const box = item.getBoundingClientRect();
  const isBetween = (other: DOMRect): boolean =>
    inLine(other) && distance(other) * distance(box) > 0 && Math.abs(distance(other)) < Math.abs(distance(box));
  if (!inLine(box) || others.some((each) => isBetween(each.getBoundingClientRect()))) return undefined;
  return distance(box) < 0 ? 'before' : 'after';
}

/** Gives a way to find the element again, also after the page has drawn it anew. */
export function follow(element: Element): () => Element | undefined {
  const [{ id, localName, textContent }, kind] = [element, element.classList[0]];
  const isTwin = (each: Element): boolean =>
    each.localName === localName &&
    (id ? each.id === id : each.classList[0] === kind && each.textContent === textContent) &&
    takesRoom(each);
  let known = element;
  return () => {
    // A list that is keyed by position keeps its elements, and moves their text.
    const holder = known.isConnected && (known.textContent === textContent || !textContent) ? known : undefined;
    if (holder) return holder;
    const twins = elementsIn(document).filter(isTwin);
    if (twins.length === 1) known = twins[0]!;
    return known.isConnected ? known : undefined;
  };
}
