import { renderedText } from '../../injected/rendered-text';
import { isRendered } from '../../injected/visibility';
import { boxOf, scrollingOf, type Axis, type ScrollTo } from './scrolling.page';

export interface DrawnCell {
  text: string;
  /** From `aria-colindex`, counted from 0. */
  index?: number;
  /** Where it begins in the scrolled content, if that scrolls sideways. */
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

export interface DrawnTable {
  rows: DrawnRow[];
  /** What the table says that it has, without the rows that it hides on purpose. */
  rowCount?: number;
  columnCount?: number;
  busy: boolean;
  down: Axis;
  across: Axis;
}

/** Reads the rows that are on the page, or only scrolls if told to. Gives null then, and for what is no table. */
export function drawnTable(target: Element, scroll?: ScrollTo): DrawnTable | null {
  const TABLE = 'table:not([role=presentation], [role=none]), [role=table], [role=grid], [role=treegrid]';
  const inner = [...target.querySelectorAll(TABLE)].filter(
    (each) => !target.contains(each.parentElement!.closest(TABLE)),
  );
  const table = target.matches(`table, ${TABLE}`) || inner.length !== 1 ? target : inner[0]!;
  const style = (each: Element): CSSStyleDeclaration => getComputedStyle(each);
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

  const { down, across, top, left, isPinned, scrollTo } = scrollingOf(table, rows);
  if (scroll) {
    scrollTo(scroll);
    return null;
  }
  const rowsLeftInGroup = new Map<Element, number>();
  const groupSizes = new Map<Element | null, number>();
  for (const row of all.toReversed()) {
    groupSizes.set(row.parentElement, (groupSizes.get(row.parentElement) ?? 0) + 1);
    rowsLeftInGroup.set(row, groupSizes.get(row.parentElement)!);
  }

  const isWide = across.extent > across.view + 1;
  const drawn = rows.map(({ row, cells, header, box }): DrawnRow => {
    const firstColumn = numberOf(row, 'aria-colindex');
    return {
      header,
      pinned: row.parentElement?.localName === 'tfoot' || isPinned(row),
      index: numberOf(row, 'aria-rowindex') ?? numberOf(cells[0]!, 'aria-rowindex'),
      y: box.top - top,
      height: box.height,
      cells: cells.map((cell, at): DrawnCell => {
        const column = numberOf(cell, 'aria-colindex') ?? (firstColumn && firstColumn + at);
        const { colSpan = 1, rowSpan = 1 } = cell as HTMLTableCellElement;
        const stays = isWide && style(cell).position === 'sticky' && style(cell).left !== 'auto';
        const tall = rowSpan === 1 ? 1 : Math.min(rowSpan || Infinity, rowsLeftInGroup.get(row)!);
        return {
          text: renderedText(cell).replace(/\s+/g, ' ').trim(),
          index: column && column - 1,
          x: isWide ? boxOf(cell).left - left - (stays ? across.position : 0) : 0,
          colSpan: numberOf(cell, 'aria-colspan') ?? colSpan,
          rowSpan: numberOf(cell, 'aria-rowspan') ?? tall,
        };
      }),
    };
  });
  const owner = table.closest('[aria-rowcount]') ?? table;
  const columns = numberOf(owner, 'aria-colcount');
  const hiddenColumns = rows[0] ? within(rows[0].row, CELL).length - rows[0].cells.length : 0;
  const claimed = numberOf(owner, 'aria-rowcount');
  return {
    rows: drawn,
    rowCount: claimed && claimed > 0 ? claimed - (all.length - found.length) : claimed,
    columnCount: columns && columns - hiddenColumns,
    busy: table.matches('[aria-busy=true], :has([aria-busy=true])'),
    down,
    across,
  };
}
