import { happened, type Verdict } from '../../../protocol/verdict';
import { Failure } from '../../../system/errors';
import type { Task } from '../../session/task';
import { readOne } from '../../targets/find';
import { reading } from '../../targets/survey';
import { rowsOf } from './collected-rows';
import { layOut, type Table } from './layout';
import { mayHoldMore, TableScan } from './scan';

export async function getTable(
  task: Task,
  { target, drawn }: { target: string; drawn?: boolean },
): Promise<Verdict<Table>> {
  const view = await readOne(task, target, reading('drawnTable'));
  if (!view) throw new Failure('not-actionable', `${target} is not a table.`);
  const table = layOut(!drawn && mayHoldMore(view) ? await new TableScan(task, target, view).allRows() : rowsOf(view));
  const width = table.rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (!drawn && width > 0 && width < (view.columnCount ?? 0))
    task.note(`${target} says that it has ${view.columnCount} columns, but shows only these ${width}.`);
  return happened(table);
}
