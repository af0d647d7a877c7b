import { Failure, ignore } from '../../../system/errors';
import { poll, within } from '../../../system/time';
import type { Task } from '../../session/task';
import { waitForOwnEffects, waitForPendingWork } from '../../waiting/pending-work';
import { act } from '../../waiting/settle';
import { CollectedRows } from './collected-rows';
import type { Axis, ScrollTo } from './scrolling.page';
import type { DrawnRow, DrawnTable } from './table.page';

/** A step leaves this share of the view behind it in sight, for headers that stick over the rows. */
const OVERLAP = 0.2;
/** Headers and padding may take up some of the view, but not this share of it. */
const HOLE = 0.7;
const RESTORE_MS = 1000;
const ADVICE = '--drawn takes the rows that are on the page.';

function lacksRows({ rowCount = 0 }: DrawnTable, found: number): boolean {
  return rowCount < 0 || rowCount > found;
}

function lacksColumns({ across, rows, columnCount = 0 }: DrawnTable): boolean {
  const widest = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  return across.extent > across.view + 1 && (across.blank || columnCount > widest);
}

export function mayHoldMore(view: DrawnTable): boolean {
  return view.down.mayHoldMore || lacksRows(view, view.rows.length) || lacksColumns(view);
}

function isAtEnd({ position, view, extent, end }: Axis): boolean {
  return Math.abs(position) + view >= Math.min(extent, end + view * OVERLAP) - 1;
}

/** How much of the table's room that is in view has nothing drawn in it, at the emptier end, as a share of the view. */
function emptyShare({ position, view, start, end, drawnStart, drawnEnd, blank }: Axis): number {
  const before = drawnStart - Math.max(position, start);
  const after = Math.min(position + view, end) - drawnEnd;
  return blank ? Math.max(before, after) / view : 0;
}

/** Goes as far as is drawn, and always some way. */
function nextPosition({ position, view, drawnEnd }: Axis): number {
  return Math.max(drawnEnd - view * OVERLAP, position + view * OVERLAP);
}

/** Rows that stand in for ones still to come are empty, or all alike. */
function hasPlaceholders({ rows, busy }: DrawnTable): boolean {
  const texts = rows.map(({ cells }) => cells.map(({ text }) => text).join(''));
  return busy || texts.some((text, at) => !rows[at]!.header && (text === '' || text === texts[at - 1]));
}

/** Reads the rows that are drawn, or scrolls. */
export type ReadRows = (scroll?: ScrollTo) => Promise<DrawnTable | null>;

/** Scrolls through a table that draws only some of its rows or columns, and back to where it was. */
export class TableScan {
  private readonly collected: CollectedRows;
  private readonly sideways: boolean;
  private view: DrawnTable;

  constructor(
    private readonly task: Task,
    private readonly target: string,
    private readonly first: DrawnTable,
    private readonly read: ReadRows,
    /** Ends the scan early, when a view has what is looked for. */
    private readonly suffices?: (rows: DrawnRow[]) => boolean,
  ) {
    this.view = first;
    this.sideways = lacksColumns(first);
    this.collected = new CollectedRows(this.sideways);
  }

  async allRows(): Promise<DrawnRow[]> {
    const { down, across } = this.first;
    const home = { top: down.position, left: across.position };
    try {
      await this.sweep();
    } catch (error) {
      await within(RESTORE_MS, this.read(home).catch(ignore));
      throw error;
    }
    const { rowCount = 0 } = this.view;
    await act(this.task, () => this.read(home));
    if (rowCount > this.collected.size && !this.suffices?.(this.view.rows)) {
      throw this.incomplete(`says that it has ${rowCount} rows, but scrolling brought up ${this.collected.size}`);
    }
    return this.collected.rows();
  }

  private async sweep(): Promise<void> {
    const downwards = this.first.down.mayHoldMore || lacksRows(this.first, this.first.rows.length);
    // A header that sticks would lie over the first row, which the page may then leave undrawn.
    const top = this.first.down.start - this.first.down.view * OVERLAP;
    await this.scrollTo({ top: downwards ? Math.max(top, 0) : undefined, left: this.sideways ? 0 : undefined });
    for (;;) {
      await this.collectAcross();
      if (!downwards || this.suffices?.(this.view.rows)) return;
      const { position } = this.view.down;
      if (!isAtEnd(this.view.down)) await this.scrollTo({ top: nextPosition(this.view.down) });
      if (this.view.down.position === position && !(await this.growsAtEnd())) return;
    }
  }

  private async collectAcross(): Promise<void> {
    if (this.sideways && this.view.across.position !== 0) await this.scrollTo({ left: 0 });
    this.collect();
    while (this.sideways && !isAtEnd(this.view.across)) {
      const { position } = this.view.across;
      await this.scrollTo({ left: nextPosition(this.view.across) });
      this.collect();
      if (this.view.across.position === position) return;
    }
  }

  private collect(): void {
    this.collected.add(this.view);
    if (performance.now() < this.task.until('other')) return;
    const { message } = this.task.timedOut('other', `${this.target} gave ${this.collected.size} rows and did not end`);
    throw new Failure('timeout', `${message} ${ADVICE}`);
  }

  /** A table may load its next rows only when its end is reached. */
  private async growsAtEnd(): Promise<boolean> {
    const { rowCount = 0, down } = this.view;
    if (rowCount > 0 && this.collected.size > rowCount) return false;
    await waitForPendingWork(this.task, { quiet: true });
    await this.look();
    if (this.view.down.extent <= down.extent) await this.collectAcross();
    return this.view.down.extent > down.extent;
  }

  private async scrollTo(place: ScrollTo): Promise<void> {
    const { task } = this;
    const { down, across } = this.view;
    await act(task, () => this.read(place));
    // A gap before the first row looks like a header's room, so going back must not depend on seeing one.
    if (place.top! < down.position || place.left! < across.position) await waitForOwnEffects(task);
    await this.look();
    if (this.isDrawn()) return;
    await waitForOwnEffects(task);
    await this.look();
    if (this.isDrawn()) return;
    await waitForPendingWork(task, { quiet: true });
    const until = Math.min(performance.now() + task.call.budget.action, task.until('other'));
    const ready = (): boolean => !this.view.busy && !this.hasHole();
    await poll(() => this.look(), ready, { until, signal: task.signal });
    if (!ready()) throw this.incomplete(`drew no rows for a part of itself, after ${this.collected.size} rows`);
  }

  private isDrawn(): boolean {
    const { down, across } = this.view;
    const behind = (axis: Axis): boolean =>
      axis.blank && axis.drawnEnd < Math.min(axis.position + axis.view, axis.end) - axis.view * OVERLAP;
    return !hasPlaceholders(this.view) && !this.hasHole() && !behind(down) && !behind(across);
  }

  /** The rows have not followed the scrolling. */
  private hasHole(): boolean {
    return emptyShare(this.view.down) > HOLE;
  }

  private async look(): Promise<void> {
    this.task.limits('other');
    const view = await this.read();
    if (!view) throw this.incomplete('lost its rows while it was scrolled');
    this.view = view;
  }

  private incomplete(what: string): Failure {
    return new Failure('not-actionable', `${this.target} ${what}. ${ADVICE}`);
  }
}
