import { Failure } from '../../system/errors';
import { readDirectly } from '../targets/direct';
import { fieldValue } from '../in-page/fields';
import { attributeOf, innerHtml, renderedText, tableCells } from '../in-page/readers';
import { findOne, matchesOf, reading, total, type Reader } from '../targets/find';
import type { Task } from '../state/task';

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

export const getText = (task: Task, { target }: Targeted): Promise<string> =>
  read(task, target, renderedText, undefined);

export const getHtml = (task: Task, { target }: Targeted): Promise<string> => read(task, target, innerHtml, undefined);

export const getCount = async (task: Task, { target }: Targeted): Promise<number> =>
  total(await matchesOf(task, target));

export async function getValue(task: Task, { target }: Targeted): Promise<string> {
  const noField = new Failure(
    'not-actionable',
    `${target} is not a field, so it has no value. Try \`browsecli get text\`.`,
  );
  return present(await read(task, target, fieldValue, undefined), noField);
}

export async function getAttribute(task: Task, { target, name }: Targeted & { name: string }): Promise<string> {
  return present(
    await read(task, target, attributeOf, name),
    new Failure('not-found', `${target} has no attribute ${name}.`),
  );
}

export async function getTable(task: Task, { target }: Targeted): Promise<{ header: boolean; rows: string[][] }> {
  return present(
    await read(task, target, tableCells, undefined),
    new Failure('not-actionable', `${target} is not a table.`),
  );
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
