import { Failure, ignore } from '../../system/errors';
import { aimAtBox, clickBoxByScript, readBox, readList } from '../in-page/choices';
import type { BoxState, ControlState, ListState, Option } from '../in-page/choices';
import { isBetweenDocuments } from '../state/playwright-errors';
import type { Task } from '../state/task';
import { Control, frameInertBecause, withHelpers } from '../targets/controls';
import { findToUse } from '../targets/find';
import { onElement } from '../targets/on-element';
import { waitForPendingWork, waitForOwnEffects } from '../waiting/pending-work';
import { act, actIfAble } from '../waiting/settle';

interface Wanted {
  values?: string[];
  index?: number;
}

export async function select(task: Task, args: { target: string; force?: boolean } & Wanted): Promise<void> {
  const { target, values, index, force } = args;
  const list = new Control(task, target, await findToUse(task, target), withHelpers(readList));
  const { locator } = list;
  const judge = judgeOf(task, 'select in', target);
  let options: Option[] = [];
  try {
    await act(task, () =>
      onElement(task, { verb: 'select in', target, locator }, async () => {
        options = await findOptions(task, list, { values, index }, force);
        await locator.selectOption(index === undefined ? options : { index }, { force, ...task.limits() });
      }),
    );
    if (force) return;
    const valuesOf = (some: Option[]): string => JSON.stringify([...new Set(some.map(({ value }) => value))].sort());
    await judge({
      read: () => list.readAfter({}),
      holds: ({ chosen }) => valuesOf(chosen) === valuesOf(options),
      found: ({ chosen }) => `the page put it back to ${chosen.map(describeOption).join(', ') || 'no option'}`,
    });
  } finally {
    list.release();
  }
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

export async function setChecked(
  task: Task,
  args: { target: string; checked: boolean; force?: boolean },
): Promise<void> {
  const { target, checked, force } = args;
  const verb = checked ? 'check' : 'uncheck';
  const box = new Control(task, target, await findToUse(task, target), withHelpers(readBox));
  const judge = judgeOf(task, verb, target);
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
    if (!clicked || force) return;
    const after = await judge({
      read: () => box.readAfter(undefined),
      holds: (state) => state.checked !== 'mixed' && state.checked !== before,
      found: (state) =>
        `it was clicked, but the page left it ${state.checked === 'mixed' ? 'partly checked' : state.checked ? 'checked' : 'unchecked'}`,
      mayBeSlow: true,
    });
    // The page decides which way a partly checked box goes first.
    if (after && after.checked !== checked) await setChecked(task, args);
  } finally {
    box.release();
  }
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

interface Outcome<State> {
  read(): Promise<State | undefined>;
  holds(state: State): boolean;
  found(state: State): string;
  /** The page may bring it about at any time, so only the timeout can tell that it has not. */
  mayBeSlow?: boolean;
}

/** Is called before the action. The judge gives the control's state, if the control is still there and as wanted. */
function judgeOf(task: Task, verb: string, target: string) {
  const { page } = task;
  const urlBefore = page.url();
  return async <State extends ControlState>(outcome: Outcome<State>): Promise<State | undefined> => {
    const cannotLook = (): boolean => task.stoppedByDialog || page.isClosed();
    // At another address, a control that starts afresh says nothing against the action that led there.
    const isFine = (state?: State): boolean => !state || outcome.holds(state) || page.url() !== urlBefore;
    const read = async (): Promise<State | undefined> => (cannotLook() ? undefined : outcome.read());
    try {
      if (cannotLook()) return undefined;
      await waitForOwnEffects(task, { slowToo: true });
      let state = await read();
      if (!isFine(state)) {
        await waitForPendingWork(task, { quiet: true, unless: async () => isFine(await read()) });
        state = await (outcome.mayBeSlow ? task.retry(read, isFine) : read());
      }
      if (!state || outcome.holds(state)) return state;
      if (isFine(state)) return void task.note(`At the new address, ${target} does not show the choice.`);
      throw new Failure(
        'not-actionable',
        `Cannot ${verb} ${target}: ${outcome.found(state)}. If the page is meant to do that, add --force.`,
      );
    } catch (error) {
      if (cannotLook()) return undefined;
      throw error;
    }
  };
}
