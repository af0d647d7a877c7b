import { cannotTell, happened, type Verdict } from '../../../protocol/verdict';
import { Failure } from '../../../system/errors';
import type { Task } from '../../session/task';
import { findOne, readOne } from '../../targets/find';
import { reading } from '../../targets/survey';
import { rowsOf } from './collected-rows';
import { layOut, type Table } from './layout';
import { mayHoldMore, TableScan, type ReadRows } from './scan';

export async function getTable(
  task: Task,
  { target, drawn }: { target: string; drawn?: boolean },
): Promise<Verdict<Table>> {
  // The target has the time of an action to turn up, and its rows have that of a read.
  await findOne(task, target);
  const read: ReadRows = (scroll) => readOne(task, target, reading('drawnTable', scroll));
  const view = await task.limit(read(), `${target} was not read`);
  if (!view) throw new Failure('not-actionable', `${target} is not a table.`);
  const scans = !drawn && mayHoldMore(view);
  const table = layOut(scans ? await new TableScan(task, target, view, read).allRows() : rowsOf(view));
  const width = table.rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (width === 0 || width >= (view.columnCount ?? 0)) return happened(table);
  return cannotTell(`${target} says that it has ${view.columnCount} columns, but shows only ${width}.`, 'drawn', table);
}
