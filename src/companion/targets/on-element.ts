import { Failure, ignore } from '../../system/errors';
import { TIMED_OUT, unlessAborted, within } from '../../system/time';
import { onMatches } from '../page-calls/on-matches';
import { obstacleOf, waitedForNavigation, wasDelivered, wasPerforming } from '../playwright/call-log';
import { isTimeout, plainMessage } from '../playwright/errors';
import type { Task } from '../session/task';
import { ambiguous, notFound, type Found } from './find';
import { reading } from './survey';

/** Runs one of Playwright's element actions, and turns its failure into a line on what stood in the way. */
export async function onElement(task: Task, verb: string, found: Found, action: () => Promise<unknown>): Promise<void> {
  const { page } = task;
  try {
    await action();
  } catch (error) {
    // What the action set off can cut the call short: a dialog, a closing tab, a navigation that is still slow.
    if (task.stoppedByDialog || page.isClosed()) {
      if (wasDelivered(error)) return;
    } else if (isTimeout(error) && waitedForNavigation(error)) return;
    task.signal.throwIfAborted();
    if (error instanceof Failure) throw error;
    throw await explain(task, verb, found, error);
  }
}

async function explain(task: Task, verb: string, found: Found, error: unknown): Promise<Failure> {
  const { target, locator } = found;
  const count = await within(500, locator.count().catch(ignore));
  const stuck = isTimeout(error) && (count === TIMED_OUT || wasPerforming(error));
  if (stuck) return task.timedOut('action', `The page did not answer the ${verb}`);
  if (count !== TIMED_OUT && count && count > 1) return ambiguous(target, [{ ...found, count }]);
  if (!count) return notFound(task, target);
  const why = isTimeout(error) ? await withNamedCover(found, obstacleOf(error)) : refusal(plainMessage(error));
  if (!why) return task.timedOut('action', `The ${verb} on ${target} did not finish`);
  return new Failure('not-actionable', `Cannot ${verb} ${target}: ${why}.`);
}

/** Playwright names the topmost element, which is often a bare cell of the thing that is in the way. */
async function withNamedCover({ frame, locator }: Found, obstacle: string | undefined): Promise<string | undefined> {
  if (!obstacle?.startsWith('it is covered')) return obstacle;
  const cover = await within(500, onMatches(frame, locator, reading('coverOver')).catch(ignore));
  return cover !== TIMED_OUT && cover?.value ? `it is covered by ${cover.value}` : obstacle;
}

function refusal(message: string): string {
  if (message.startsWith('Element is not an <input>')) return 'it is not a field that takes text';
  return message
    .split('\n')[0]!
    .replace(/^[A-Z](?=[a-z])/, (initial) => initial.toLowerCase())
    .replace(/\.$/, '');
}

/** For keys and the mouse, which act at once: a dialog that they open means that they arrived. */
export async function rawInput(task: Task, input: () => Promise<void>): Promise<void> {
  const { page } = task;
  task.signal.throwIfAborted();
  try {
    await unlessAborted(task.signal, input());
  } catch (error) {
    if (!task.stoppedByDialog && !page.isClosed()) throw error;
  }
}
