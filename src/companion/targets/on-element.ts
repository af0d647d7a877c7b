import type { Locator } from 'playwright-core';
import { Failure, ignore } from '../../system/errors';
import { TIMED_OUT, unlessAborted, within } from '../../system/time';
import { callLog, isTimeout, plainMessage } from '../playwright/errors';
import { ambiguous, notFound } from './find';
import type { Task } from '../session/task';

const OBSTACLES: [RegExp, string][] = [
  [/^element is not enabled$/, 'it is disabled'],
  [/^element is not editable$/, 'it is read-only'],
  [/^element is not visible$/, 'it is not visible'],
  [/^element is not stable$/, 'it keeps moving'],
  [/^element is inert$/, 'it is inert, as it is behind a modal dialog'],
  [/^element is outside of the viewport$/, 'it is outside of the viewport'],
  [/^did not find some options$/, 'it has no such option'],
  [/^option being selected is not enabled$/, 'that option is disabled'],
  [/^(<.*?>).* intercepts pointer events$/s, 'it is covered by $1'],
];

export interface Subject {
  verb: string;
  target: string;
  locator: Locator;
}

/** Runs one of Playwright's element actions, and turns its failure into a line on what stood in the way. */
export async function onElement(task: Task, subject: Subject, action: () => Promise<unknown>): Promise<void> {
  const { page } = task;
  try {
    await action();
  } catch (error) {
    const log = callLog(error);
    const lastAttempt = log.slice(log.findLastIndex((line) => /^(retrying|attempting) /.test(line)));
    // What the action set off can cut the call short: a dialog, a closing tab, a navigation that is still slow.
    if (task.stoppedByDialog || page.isClosed()) {
      if (wasDelivered(lastAttempt)) return;
    } else if (isTimeout(error) && lastAttempt.includes('waiting for scheduled navigations to finish')) return;
    task.signal.throwIfAborted();
    throw await explain(task, subject, error, lastAttempt);
  }
}

function wasDelivered(attempt: string[]): boolean {
  const pointer = attempt.some((line) => /stable$/.test(line));
  if (pointer) return attempt.some((line) => line.startsWith('performing '));
  return obstacleIn(attempt) === undefined;
}

function obstacleIn(log: string[]): string | undefined {
  for (const line of log.toReversed()) {
    const known = OBSTACLES.find(([pattern]) => pattern.test(line));
    if (known) return line.replace(...known);
  }
  return undefined;
}

async function explain(
  task: Task,
  { verb, target, locator }: Subject,
  error: unknown,
  lastAttempt: string[],
): Promise<Failure> {
  const count = await within(500, locator.count().catch(ignore));
  const stuck = isTimeout(error) && (count === TIMED_OUT || lastAttempt.at(-1)?.startsWith('performing '));
  if (stuck) return task.timedOut('action', `The page did not answer the ${verb}`);
  if (count !== TIMED_OUT && count && count > 1) return ambiguous(target, [{ locator, count }]);
  if (!count) return notFound(task, target);
  const why = isTimeout(error) ? obstacleIn(callLog(error)) : refusal(plainMessage(error));
  if (!why) return task.timedOut('action', `The ${verb} on ${target} did not finish`);
  return new Failure('not-actionable', `Cannot ${verb} ${target}: ${why}.`);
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
