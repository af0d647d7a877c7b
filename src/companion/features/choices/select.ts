import { happened, type Verdict } from '../../../protocol/verdict';
import type { Task } from '../../session/task';
import { findOne, findToUse, frameInertBecause, type Found } from '../../targets/find';
import { onElement } from '../../targets/on-element';
import { reading } from '../../targets/survey';
import { act } from '../../waiting/settle';
import type { ListState, Option } from './list.page';
import { selectInWidget } from './select-in-widget';
import { judgeOf } from './verdict';

interface Wanted {
  values?: string[];
  index?: number;
}

type List = Found<ListState | undefined>;

export async function select(
  task: Task,
  args: { target: string; force?: boolean } & Wanted,
): Promise<Verdict<unknown>> {
  const { target, values, index, force } = args;
  const read = reading('readList', { values, index });
  let list = await findToUse(task, target, read);
  if (!list.value) {
    const widget = await findOne(task, target, reading('readWidget'));
    if (widget.value) return selectInWidget(task, { ...widget, value: widget.value }, values ?? [index!], force);
  }
  const judge = judgeOf(task, 'select in');
  const obstacleIn = async (found: List): Promise<string | undefined> => obstacleToChoice((list = found), args);
  const options = (): Option[] => list.value!.candidates.flat();
  const wanted = (): (Option | { index: number })[] => (index === undefined ? options() : [{ index }]);
  const choose = async (): Promise<void> => {
    const look = async (): Promise<string | undefined> => obstacleIn(await findOne(task, target, read));
    const obstacle = (await obstacleIn(list)) && (await task.retry(look, (found) => !found));
    if (obstacle) throw new Error(obstacle);
    await list.locator.selectOption(wanted(), { force, ...task.limits() });
  };
  await act(task, () => onElement(task, 'select in', list, choose));
  if (force) return happened();
  const valuesOf = (some: Option[]): string => JSON.stringify([...new Set(some.map(({ value }) => value))].sort());
  return judge({
    control: list,
    read: reading('readList', {}),
    holds: ({ chosen }) => valuesOf(chosen) === valuesOf(options()),
    found: ({ chosen }) => `the page put it back to ${chosen.map(describeOption).join(', ') || 'no option'}`,
  });
}

/** Gives what may yet change, and throws what will not. */
async function obstacleToChoice(
  { value: state, element }: List,
  wanted: Wanted & { force?: boolean },
): Promise<string | undefined> {
  if (!state) throw new Error('it is not a <select>, a combobox or a listbox. Click it, and then click the option');
  const { candidates } = state;
  if (candidates.length > 1 && !state.multiple) throw new Error('it takes one value, not several');
  const twins = candidates.find((each) => each.length > 1);
  if (twins) {
    const listed = twins.map(({ value }) => JSON.stringify(value)).join(', ');
    throw new Error(
      `${twins.length} options have the label ${JSON.stringify(twins[0]!.label)}. Give one of their values: ${listed}`,
    );
  }
  const missing = candidates.findIndex((each) => each.length === 0);
  const barred = wanted.force ? undefined : (state.barred ?? (await frameInertBecause(element)));
  const name = wanted.values ? JSON.stringify(wanted.values[missing]) : `index ${wanted.index}`;
  if (state.hidden !== undefined && !wanted.force)
    return barred ?? `the option ${JSON.stringify(state.hidden)} is hidden, so nobody could choose it`;
  return barred ?? (missing < 0 ? undefined : `it has no such option: ${name}`);
}

function describeOption({ value, label }: Option): string {
  return JSON.stringify(label) + (value === label ? '' : ` (value ${JSON.stringify(value)})`);
}
