import type { DrawnCell, DrawnRow, DrawnTable } from './table.page';

/** Positions that differ by less are the same column's. */
const COLUMN_SLACK_PX = 4;

interface Entry {
  row: DrawnRow;
  /** Sorts the rows: those pinned above, those that scroll, those pinned below. */
  section: number;
  order: number;
  cells: Map<number, DrawnCell>;
}

/** The rows of a table, pieced together from views of it. A row is known by its number, or else by its position. */
export class CollectedRows {
  private readonly entries = new Map<string, Entry>();
  private readonly columnStarts: number[] = [];

  /** `byPosition` tells columns that have no number by where they are, as not all are drawn at once. */
  constructor(private readonly byPosition = false) {}

  get size(): number {
    return this.entries.size;
  }

  add({ rows }: DrawnTable): void {
    // Headers are often left without a number.
    const body = rows.filter(({ header, pinned }) => !header && !pinned);
    const numbered = body.length > 0 && body.every(({ index }) => index !== undefined);
    const firstMoving = body[0] ? rows.indexOf(body[0]) : rows.length;
    const counted = [0, 0, 0];
    const taken = new Set<string>();
    rows.forEach((row, at) => {
      const hasNumber = numbered && row.index !== undefined && !row.header;
      const stays = !hasNumber && (numbered || row.pinned || (row.header && at < firstMoving));
      const section = stays ? (at < firstMoving ? 0 : 2) : 1;
      const order = hasNumber ? row.index! : stays ? (row.index ?? counted[section]!++) : this.placeOf(row, taken);
      const key = `${section} ${order}`;
      const entry = this.entries.get(key) ?? { row, section, order, cells: new Map<number, DrawnCell>() };
      this.entries.set(key, entry);
      taken.add(key);
      if (!this.byPosition && row.cells.every(({ index }) => index === undefined)) entry.cells.clear();
      row.cells.forEach((cell, nth) =>
        entry.cells.set(cell.index ?? (this.byPosition ? this.startOf(cell) : nth), cell),
      );
    });
  }

  rows(): DrawnRow[] {
    const starts = this.columnStarts.toSorted((one, other) => one - other);
    const placed = ([key, cell]: [number, DrawnCell]): DrawnCell =>
      this.byPosition ? { ...cell, index: cell.index ?? starts.indexOf(key) } : cell;
    return [...this.entries.values()]
      .sort((one, other) => one.section - other.section || one.order - other.order)
      .map(({ row, cells }) => ({ ...row, cells: [...cells].sort(([one], [other]) => one - other).map(placed) }));
  }

  private placeOf({ y, height }: DrawnRow, taken: Set<string>): number {
    const rounded = Math.round(y);
    for (let off = 0; off < height / 2; off++) {
      const near = [rounded - off, rounded + off].find(
        (each) => this.entries.has(`1 ${each}`) && !taken.has(`1 ${each}`),
      );
      if (near !== undefined) return near;
    }
    return rounded;
  }

  private startOf({ x }: DrawnCell): number {
    const known = this.columnStarts.find((start) => Math.abs(start - x) < COLUMN_SLACK_PX);
    if (known === undefined) this.columnStarts.push(x);
    return known ?? x;
  }
}

/** Numbered rows may stand in any order in the document, and in pieces, as where some columns are pinned. */
export function rowsOf(view: DrawnTable): DrawnRow[] {
  if (view.rows.some(({ header, index }) => !header && index === undefined)) return view.rows;
  const collected = new CollectedRows();
  collected.add(view);
  return collected.rows();
}
