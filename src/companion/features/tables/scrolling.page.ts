// How a table or a list scrolls, and how much of its room is drawn.
import { chainOf, parentOf, shapeOf } from '../../injected/dom';

/** The scrolling of a table in one direction, in pixels of the scrolled content. */
export interface Axis {
  position: number;
  view: number;
  extent: number;
  /** Where the room that is the table's own begins and ends. */
  start: number;
  end: number;
  /** Where the drawn rows or columns begin and end. */
  drawnStart: number;
  drawnEnd: number;
  /** Scrolling may bring up more. */
  mayHoldMore: boolean;
  /** Room is kept for what is not drawn. */
  blank: boolean;
}

export interface ScrollTo {
  top?: number;
  left?: number;
}

export interface FoundRow {
  row: Element;
  cells: Element[];
  header: boolean;
  box: DOMRect;
}

interface Scrolling {
  down: Axis;
  across: Axis;
  /** Where the scrolled content begins, in the viewport. */
  top: number;
  left: number;
  isPinned: (row: Element) => boolean;
  scrollTo: (place: ScrollTo) => void;
}

const style = (each: Element): CSSStyleDeclaration => getComputedStyle(each);
export const boxOf = (each: Element): DOMRect => shapeOf(each).getBoundingClientRect();

export function scrollingOf(table: Element, rows: FoundRow[]): Scrolling {
  const body = rows.filter(({ header }) => !header);
  const page = document.scrollingElement ?? document.documentElement;
  const middle = body[body.length >> 1] ?? rows[0];
  const chain = chainOf(middle?.row ?? table);
  const sticks = (each: Element, scroller: Element): boolean => {
    let shared: Element | undefined = each;
    for (; shared && !chain.includes(shared); shared = parentOf(shared))
      if (style(shared).position === 'sticky') return true;
    return chain.indexOf(shared!) > chain.indexOf(scroller);
  };
  const measure = (vertical: boolean): Axis & { scroller: Element; origin: number } => {
    const [start, end, size] = vertical
      ? (['top', 'bottom', 'height'] as const)
      : (['left', 'right', 'width'] as const);
    const sizes = (each: Element): [number, number, number] =>
      vertical
        ? [each.scrollTop, each.clientHeight, each.scrollHeight]
        : [each.scrollLeft, each.clientWidth, each.scrollWidth];
    const scrolls = (each: Element): boolean =>
      sizes(each)[2] > sizes(each)[1] + 1 &&
      !each.matches('html, body') &&
      (table.contains(each) ? /auto|scroll|hidden/ : /auto|scroll/).test(
        style(each)[vertical ? 'overflowY' : 'overflowX'],
      );
    const panes = chain.slice(1).filter(scrolls);
    // A pane with hidden overflow is scrolled by a scrollbar of the grid's own, unless a real one is around it.
    const real = panes.find(
      (each) => table.contains(each) && style(each)[vertical ? 'overflowY' : 'overflowX'] !== 'hidden',
    );
    const scroller = real ?? panes[0] ?? page;
    const [position, view, extent] = sizes(scroller);
    const origin = (scroller === page ? 0 : scroller.getBoundingClientRect()[start]) - position;
    const items = vertical ? body : (middle?.cells ?? []).map((cell) => ({ row: cell, box: boxOf(cell) }));
    const moving = items.filter(({ row }) => !sticks(row, scroller)).map(({ box }) => box);
    const [first, last] = [
      moving.reduce((least, box) => Math.min(least, box[start]), Infinity),
      moving.reduce((most, box) => Math.max(most, box[end]), -Infinity),
    ];
    const filled = (vertical ? rows : items).reduce((sum, { box }) => sum + box[size], 0);
    // The room that is the table's own: all of a pane that holds nothing else, or that of the boxes around it.
    const isOwn = (each: Element): boolean =>
      table.contains(each) || (!each.matches('html, body') && each.textContent?.trim() === table.textContent?.trim());
    const spans = chain
      .slice(0, chain.indexOf(scroller) + 1)
      .filter(isOwn)
      .map((each) => (each === scroller ? [0, extent] : [boxOf(each)[start] - origin, boxOf(each)[end] - origin]));
    const own = { start: Math.min(...spans.map(([from]) => from!)), end: Math.max(...spans.map(([, to]) => to!)) };
    const room = own.end - own.start;
    const unit = moving.length > 0 ? (last - first) / moving.length : 0;
    const overflows = extent > view + 1;
    const blank = overflows && room > view && room - Math.max(filled, last - first) > unit * (vertical ? 3 : 0.9);
    const mayHoldMore = blank || (vertical && overflows && scroller !== page && room > extent * 0.7);
    const [drawnStart, drawnEnd] = moving.length > 0 ? [first - origin, last - origin] : [0, 0];
    return { scroller, origin, position, view, extent, ...own, drawnStart, drawnEnd, blank, mayHoldMore };
  };
  const { scroller: pane, origin: top, ...down } = measure(true);
  const { scroller: track, origin: left, ...across } = measure(false);

  const scrollTo = (place: ScrollTo): void => {
    if (place.top !== undefined) pane.scrollTo({ top: place.top, behavior: 'instant' });
    if (place.left !== undefined) track.scrollTo({ left: place.left, behavior: 'instant' });
  };
  return { down, across, top, left, isPinned: (row) => sticks(row, pane), scrollTo };
}
