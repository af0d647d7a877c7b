import { drawnChildren, elementsIn } from '../../injected/dom';
import { renderedText } from '../../injected/rendered-text';
import { boxOf, scrollingOf, type FoundRow, type ScrollTo } from './scrolling.page';
import type { DrawnRow, DrawnTable } from './table.page';

export interface DrawnList extends DrawnTable {
  /** The text of the element that holds the rows, and that of all the list's box. */
  rowsText: string;
  boxText: string;
}

/** An element's children that have text, in rows. Those that stand side by side are the cells of one. */
function rowsIn(parent: Element): FoundRow[] {
  const rows = new Map<number, FoundRow>();
  for (const child of drawnChildren(parent, getComputedStyle(parent))) {
    if (!(child instanceof Element) || !(child.shadowRoot ?? child.textContent?.trim())) continue;
    const box = boxOf(child);
    if (box.height === 0) continue;
    const top = Math.round(box.top);
    if (!rows.has(top)) rows.set(top, { row: child, cells: [], header: false, box });
    rows.get(top)!.cells.push(child);
  }
  return [...rows.values()].sort((one, other) => one.box.top - other.box.top);
}

/** The rows are the children of the element in `list` that has the most of them, one below the other. */
function findRows(list: Element): { holder: Element; rows: FoundRow[] } {
  let best = { holder: list, rows: rowsIn(list) };
  for (const holder of elementsIn(list)) {
    if ((holder.shadowRoot ?? holder).childElementCount <= best.rows.length) continue;
    // The lines of a tall row are not the list's rows.
    if (
      best.rows.length > 2 &&
      best.rows.some(({ row }) => row.contains(holder) && row.clientHeight < list.clientHeight)
    )
      continue;
    const rows = rowsIn(holder);
    if (rows.length > best.rows.length) best = { holder, rows };
  }
  return best;
}

/** As `drawnTable`, for rows of any kind. */
export function drawnList(list: Element, scroll?: ScrollTo): DrawnList | null {
  const { holder, rows } = findRows(list);
  const { down, across, top, isPinned, scrollTo } = scrollingOf(list, rows);
  if (scroll) {
    scrollTo(scroll);
    return null;
  }
  const drawn = rows.map(({ row, cells, box }): DrawnRow => ({
    header: false,
    pinned: isPinned(row),
    y: box.top - top,
    height: box.height,
    cells: cells.map((cell) => ({ text: renderedText(cell).trim(), x: 0, colSpan: 1, rowSpan: 1 })),
  }));
  return {
    rows: drawn,
    busy: list.matches('[aria-busy=true]') || holder.matches('[aria-busy=true]'),
    down,
    across: { ...across, blank: false },
    rowsText: renderedText(holder).trim(),
    boxText: renderedText(list),
  };
}
