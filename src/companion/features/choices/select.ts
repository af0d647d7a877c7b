import { ignore } from '../../../system/errors';
import { aimAtBox, clickBoxByScript, readBox, readList } from './choices.page';
import type { BoxState, ListState, Option } from './choices.page';
import { chooseOptions, heldControl } from '../../targets/matches.page';
import { isBetweenDocuments } from '../../playwright/errors';
import type { Task } from '../../session/task';
import { Control, frameInertBecause, withHelpers } from './control';
import { outcomeOf } from '../pointer/click-verdict';
import { clickDirectly } from '../pointer/direct-click';
import { holdDirectly } from './direct-control';
import { judgeOf } from './verdict';
import { findToUse } from '../../targets/find';
import { onElement, rawInput } from '../../targets/on-element';
import { act, actIfAble } from '../../waiting/settle';

interface Wanted {
  values?: string[];
  index?: number;
}

export async function select(task: Task, args: { target: string; force?: boolean } & Wanted): Promise<void> {
  const { target, values, index, force } = args;
  const direct = force ? undefined : await selectDirectly(task, target, { values, index }, judgeList(task, target));
  if (direct) return;
  const list = new Control(task, target, await findToUse(task, target), withHelpers(readList));
  const { locator } = list;
  const judge = judgeList(task, target);
  let options: Option[] = [];
  try {
    await act(task, () =>
      onElement(task, { verb: 'select in', target, locator }, async () => {
        options = await findOptions(task, list, { values, index }, force);
        await locator.selectOption(index === undefined ? options : { index }, { force, ...task.limits() });
      }),
    );
    if (!force) await judge(() => list.readAfter({}), options);
  } finally {
    list.release();
  }
}

/** Gives false if nothing was chosen. */
async function selectDirectly(
  task: Task,
  target: string,
  wanted: Wanted,
  judge: ReturnType<typeof judgeList>,
): Promise<boolean> {
  const list = await holdDirectly(task, target, withHelpers(readList), wanted);
  if (!list) return false;
  const { candidates, multiple, inert } = list.before;
  if (inert || candidates.some((each) => each.length !== 1) || (candidates.length > 1 && !multiple)) return false;
  const options = candidates.flat();
  const named = wanted.index === undefined ? options : [{ index: wanted.index }];
  const choose = async (): Promise<boolean> => {
    let chosen: boolean | undefined;
    await rawInput(task, async () => void (chosen = await list.world.actWithEngine(chooseOptions, heldControl, named)));
    return chosen ?? task.stoppedByDialog;
  };
  if (!(await actIfAble(task, choose, { input: true }))) return false;
  await judge(() => list.readAfter({}), options);
  return true;
}

function judgeList(task: Task, target: string) {
  const judge = judgeOf(task, 'select in', target);
  const valuesOf = (some: Option[]): string => JSON.stringify([...new Set(some.map(({ value }) => value))].sort());
  return (read: () => Promise<ListState | undefined>, options: Option[]): Promise<unknown> =>
    judge({
      read,
      holds: ({ chosen }) => valuesOf(chosen) === valuesOf(options),
      found: ({ chosen }) => `the page put it back to ${chosen.map(describeOption).join(', ') || 'no option'}`,
    });
}

/** Waits until each wanted option is there, in a list that a person can reach. */
async function findOptions(
  task: Task,
  list: Control<ListState, Wanted>,
  wanted: Wanted,
  force?: boolean,
): Promise<Option[]> {
  const look = async (): Promise<{ options: Option[]; obstacle?: string }> => {
    const state = await list.readBefore(wanted);
    if (!state) throw new Error('it is not a <select>. Click it, and then click the option');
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
    const inert = force ? undefined : (state.inert ?? (await frameInertBecause(task, list.locator)));
    const name = wanted.values ? JSON.stringify(wanted.values[missing]) : `index ${wanted.index}`;
    return {
      options: candidates.flat(),
      obstacle: inert ?? (missing < 0 ? undefined : `it has no such option: ${name}`),
    };
  };
  const { options, obstacle } = await task.retry(look, (seen) => !seen.obstacle);
  if (obstacle) throw new Error(obstacle);
  return options;
}

function describeOption({ value, label }: Option): string {
  return JSON.stringify(label) + (value === label ? '' : ` (value ${JSON.stringify(value)})`);
}

interface BoxArgs {
  target: string;
  checked: boolean;
  force?: boolean;
}

const verbOf = ({ checked }: BoxArgs): string => (checked ? 'check' : 'uncheck');

export async function setChecked(task: Task, args: BoxArgs): Promise<void> {
  const { target, checked, force } = args;
  if (!force && (await checkDirectly(task, args))) return;
  const verb = verbOf(args);
  const box = new Control(task, target, await findToUse(task, target), withHelpers(readBox));
  const judge = judgeBox(task, args);
  let before: BoxState['checked'] | undefined;
  const flip = async (): Promise<boolean> => {
    const state = await box.readBefore(undefined);
    if (!state) throw new Error('it is not a checkbox, a radio button or a switch');
    before = state.checked;
    if (before === checked) return true;
    if (state.radio && !checked) throw new Error('it is a radio button. Check another one of its group');
    return clickBox(task, box, state, force);
  };
  try {
    const clicked = await actIfAble(task, async () => {
      await onElement(task, { verb, target, locator: box.locator }, async () => {
        // With no place to click, Playwright's own attempt says what is in the way.
        if (!(await task.retry(flip, Boolean))) await box.locator.click(task.limits());
      });
      return before !== checked;
    });
    if (clicked && !force) await judge(() => box.readAfter(undefined), before!);
  } finally {
    box.release();
  }
}

/** Gives false if the box is not as wanted and was not clicked. */
async function checkDirectly(task: Task, args: BoxArgs): Promise<boolean> {
  const box = await holdDirectly(task, args.target, withHelpers(readBox), undefined);
  if (!box) return false;
  const { checked, exposed, disabled, radio } = box.before;
  if (checked === args.checked) return true;
  if (!exposed || disabled || (radio && !args.checked)) return false;
  const judge = judgeBox(task, args);
  const click = await actIfAble(task, () => clickDirectly(task, args.target), { input: true });
  if (!click || (await outcomeOf(task, verbOf(args), click.verdict)) === 'swallowed') return false;
  await judge(() => box.readAfter(undefined), checked);
  return true;
}

function judgeBox(task: Task, args: BoxArgs) {
  const judge = judgeOf(task, verbOf(args), args.target);
  return async (read: () => Promise<BoxState | undefined>, before: BoxState['checked']): Promise<void> => {
    const after = await judge({
      read,
      holds: (state) => state.checked !== 'mixed' && state.checked !== before,
      found: (state) =>
        `it was clicked, but the page left it ${state.checked === 'mixed' ? 'partly checked' : state.checked ? 'checked' : 'unchecked'}`,
      mayBeSlow: true,
    });
    // The page decides which way a partly checked box goes first.
    if (after && after.checked !== args.checked) await setChecked(task, args);
  };
}

/** Gives false if there is nowhere to click yet. */
async function clickBox(
  task: Task,
  box: Control<BoxState, unknown>,
  state: BoxState,
  force?: boolean,
): Promise<boolean> {
  if (state.disabled && !force) return false;
  if (state.exposed) return box.locator.click({ force, ...task.limits() }).then(() => true);
  const aim = await box.element!.evaluateHandle(withHelpers(aimAtBox), undefined);
  const [position, surface] = await Promise.all([
    aim.evaluate((found) => found?.position),
    aim.evaluateHandle((found) => found?.surface as Element),
  ]);
  try {
    if (position) await surface.click({ position, force, ...task.limits() });
    else if (force) await box.element!.evaluate(withHelpers(clickBoxByScript), undefined);
    return Boolean(position ?? force);
  } catch (error) {
    if (isBetweenDocuments(error)) return false;
    throw error;
  } finally {
    for (const handle of [aim, surface]) handle.dispose().catch(ignore);
  }
}
