import { chainOf, shapeOf } from '../../injected/dom';
import { renderedText } from '../../injected/rendered-text';
import { isRendered } from '../../injected/visibility';

export interface DrawnCell {
  text: string;
  /** From `aria-colindex`, counted from 0. */
  index?: number;
  /** Where it begins in the scrolled content. */
  x: number;
  colSpan: number;
  rowSpan: number;
}

export interface DrawnRow {
  header: boolean;
  /** It stays in place while the others scroll. */
  pinned: boolean;
  /** From `aria-rowindex`. */
  index?: number;
  y: number;
  height: number;
  cells: DrawnCell[];
}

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

export interface DrawnTable {
  rows: DrawnRow[];
  /** What the table says that it has, without the rows that it hides on purpose. */
  rowCount?: number;
  columnCount?: number;
  busy: boolean;
  down: Axis;
  across: Axis;
}

export interface ScrollTo {
  top?: number;
  left?: number;
}

/** Reads the rows that are on the page, and then scrolls if told to. Gives null for an element that is no table. */
export function drawnTable(target: Element, scroll?: ScrollTo): DrawnTable | null {
  const TABLE = 'table:not([role=presentation], [role=none]), [role=table], [role=grid], [role=treegrid]';
  const inner = [...target.querySelectorAll(TABLE)].filter(
    (each) => !target.contains(each.parentElement!.closest(TABLE)),
  );
  const table = target.matches(`table, ${TABLE}`) || inner.length !== 1 ? target : inner[0]!;
  const style = (each: Element): CSSStyleDeclaration => getComputedStyle(each);
  const boxOf = (each: Element): DOMRect => shapeOf(each).getBoundingClientRect();
  const numberOf = (each: Element, name: string): number | undefined => Number(each.getAttribute(name)) || undefined;
  const ROW = 'tr, [role=row]';
  const CELL = 'td, th, [role$=cell], [role=columnheader], [role=rowheader]';
  // A table inside a cell belongs to that cell's text.
  const within = (outer: Element, selector: string): Element[] =>
    [...outer.querySelectorAll(selector)].filter((each) => {
      const around = each.parentElement!.closest(`${selector}, ${CELL}`);
      return !around || around === outer || !outer.contains(around);
    });
  const native = table instanceof HTMLTableElement;
  const all = native ? [...table.rows] : within(table, table.matches(TABLE) ? ROW : '[role=row]');
  if (!table.matches(`table, ${TABLE}`) && all.length === 0) return null;

  const isHeader = (row: Element, cells: Element[]): boolean =>
    row.parentElement?.localName === 'thead' ||
    cells.some((cell) => cell.matches('[role=columnheader], th[scope^=col]')) ||
    (cells.some((cell) => cell.localName === 'th') &&
      cells.every(
        (cell, at) =>
          cell.matches('th:not([scope^=row], [role=rowheader])') ||
          (at === 0 && cells.length > 1 && !cell.textContent?.trim()),
      ));
  const found = all.filter(isRendered).map((row) => {
    const cells = within(row, CELL).filter(isRendered);
    return { row, cells, header: isHeader(row, cells), box: boxOf(row) };
  });
  // A virtual table keeps its room with rows that hold nothing.
  const isSpacer = ({ row, cells }: (typeof found)[number]): boolean =>
    cells.length === 0 ||
    (!row.textContent?.trim() &&
      (row.matches('[aria-hidden=true]') ||
        (cells.length === 1 &&
          !cells[0]!.firstElementChild &&
          Boolean(row.matches('[style*=height], :has([style*=height])')))));
  const rows = found.filter((each) => !isSpacer(each));
  const body = rows.filter(({ header }) => !header);

  const page = document.scrollingElement ?? document.documentElement;
  const middle = body[body.length >> 1] ?? rows[0];
  const chain = chainOf(middle?.row ?? table);
  const sticks = (each: Element, scroller: Element): boolean => {
    const own = chainOf(each).filter((one) => !chain.includes(one));
    return !chainOf(each).includes(scroller) || own.some((one) => style(one).position === 'sticky');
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
    const items = vertical ? body.map(({ row }) => row) : (middle?.cells ?? []);
    const moving = items.filter((each) => !sticks(each, scroller)).map(boxOf);
    const [first, last] = [
      moving.reduce((least, box) => Math.min(least, box[start]), Infinity),
      moving.reduce((most, box) => Math.max(most, box[end]), -Infinity),
    ];
    const filled = (vertical ? rows.map(({ box }) => box) : items.map(boxOf)).reduce((sum, box) => sum + box[size], 0);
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

  const drawn = rows.map(({ row, cells, header, box }): DrawnRow => {
    const firstColumn = numberOf(row, 'aria-colindex');
    const restOfGroup = (): number =>
      all.slice(all.indexOf(row)).filter((each) => each.parentElement === row.parentElement).length;
    return {
      header,
      pinned: row.parentElement?.localName === 'tfoot' || sticks(row, pane),
      index: numberOf(row, 'aria-rowindex') ?? numberOf(cells[0]!, 'aria-rowindex'),
      y: box.top - top,
      height: box.height,
      cells: cells.map((cell, at): DrawnCell => {
        const column = numberOf(cell, 'aria-colindex') ?? (firstColumn && firstColumn + at);
        const { colSpan = 1, rowSpan = 1 } = cell as HTMLTableCellElement;
        const stays = style(cell).position === 'sticky' && style(cell).left !== 'auto';
        const tall = rowSpan === 1 ? 1 : Math.min(rowSpan || Infinity, restOfGroup());
        return {
          text: renderedText(cell).replace(/\s+/g, ' ').trim(),
          index: column && column - 1,
          x: boxOf(cell).left - left - (stays ? across.position : 0),
          colSpan: numberOf(cell, 'aria-colspan') ?? colSpan,
          rowSpan: numberOf(cell, 'aria-rowspan') ?? tall,
        };
      }),
    };
  });
  if (scroll?.top !== undefined) pane.scrollTo({ top: scroll.top, behavior: 'instant' });
  if (scroll?.left !== undefined) track.scrollTo({ left: scroll.left, behavior: 'instant' });
  const owner = table.closest('[aria-rowcount]') ?? table;
  const claimed = numberOf(owner, 'aria-rowcount');
  return {
    rows: drawn,
    rowCount: claimed && claimed > 0 ? claimed - (all.length - found.length) : claimed,
    columnCount: numberOf(owner, 'aria-colcount'),
    busy: table.matches('[aria-busy=true], :has([aria-busy=true])'),
    down,
    across,
  };
}
