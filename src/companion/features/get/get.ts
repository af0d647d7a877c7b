import { Failure } from '../../../system/errors';
import { readDirectly } from '../../targets/direct';
import { readFieldValue } from '../fill/field-value';
import { drawnText, notePartialText } from './text';
import { attributeOf, innerHtml } from '../../injected/rendered-text';
import { computedStyles, type Styles } from './styles.page';
import { rowsOf } from '../tables/collected-rows';
import { layOut, type Table } from '../tables/layout';
import { readTable } from '../tables/read';
import { mayHoldMore, TableScan } from '../tables/scan';
import { countOf, findOne, reading, type Reader } from '../../targets/find';
import type { Task } from '../../session/task';

export * from './lasting-target';
export * from '../vitals/vitals';

type Targeted = { target: string };

async function read<Value, Argument>(
  task: Task,
  target: string,
  reader: Reader<Value, Argument>,
  argument: Argument,
): Promise<Value> {
  const read =
    (await readDirectly(task, target, reader, argument)) ??
    (await findOne(task, target, reading(target, reader, argument)));
  return read.value as Value;
}

function present<Value>(value: Value | null, otherwise: Failure): Value {
  if (value === null) throw otherwise;
  return value;
}

export const getUrl = (task: Task): string => task.page.url();

export const getTitle = (task: Task): Promise<string> => task.tab.title();

export async function getText(task: Task, { target }: Targeted): Promise<string> {
  const { text, partial } = await read(task, target, drawnText, undefined);
  if (partial) notePartialText(task, target);
  return text;
}

export const getHtml = (task: Task, { target }: Targeted): Promise<string> => read(task, target, innerHtml, undefined);

export const getStyles = (task: Task, { target, properties }: Targeted & { properties: string[] }): Promise<Styles> =>
  read(task, target, computedStyles, properties);

export const getCount = (task: Task, { target }: Targeted): Promise<number> => countOf(task, target);

export async function getValue(task: Task, { target }: Targeted): Promise<string> {
  const noField = new Failure(
    'not-actionable',
    `${target} is not a field, so it has no value. Try \`browsecli get text\`.`,
  );
  for (;;) {
    const { value } = await readFieldValue(task, target);
    if (value !== undefined) return present(value, noField);
    // This waits for the target, or says why it cannot be read.
    await findOne(task, target);
  }
}

export async function getAttribute(task: Task, { target, name }: Targeted & { name: string }): Promise<string> {
  return present(
    await read(task, target, attributeOf, name),
    new Failure('not-found', `${target} has no attribute ${name}.`),
  );
}

export async function getTable(task: Task, { target, drawn }: Targeted & { drawn?: boolean }): Promise<Table> {
  const view = present(
    await read(task, target, readTable, undefined),
    new Failure('not-actionable', `${target} is not a table.`),
  );
  const scans = !drawn && mayHoldMore(view);
  const table = layOut(
    scans ? await new TableScan(task, target, (await findOne(task, target)).locator, view).allRows() : rowsOf(view),
  );
  const width = table.rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (!drawn && width > 0 && width < (view.columnCount ?? 0)) {
    task.note(`${target} says that it has ${view.columnCount} columns, but shows only these ${width}.`);
  }
  return table;
}

export async function getBox(
  task: Task,
  { target }: Targeted,
): Promise<{ x: number; y: number; width: number; height: number }> {
  const { locator } = await findOne(task, target);
  const box = await task.retry(() => locator.boundingBox(task.limits()), Boolean);
  return present(box, new Failure('not-actionable', `${target} is not visible, so it has no box.`));
}

export async function stableLocator(task: Task, { target }: Targeted): Promise<string> {
  return (await (await findOne(task, target)).locator.normalize()).toString();
}

export async function snapshot(
  task: Task,
  args: { target?: string; depth?: number; boxes?: boolean },
): Promise<{ text: string; tabId: number }> {
  const root = args.target === undefined ? task.page : (await findOne(task, args.target)).locator;
  const text = await task.tab.snapshot(root, { depth: args.depth, boxes: args.boxes, ...task.limits('other') });
  return { text, tabId: task.tab.id };
}
