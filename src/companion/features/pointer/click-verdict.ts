import type { Locator } from 'playwright-core';
import { Failure, ignore } from '../../../system/errors';
import { TIMED_OUT, unlessAborted, within } from '../../../system/time';
import { beginClickWatch, endClickWatch, watchClick, type ClickOutcome } from './click.page';
import type { Task } from '../../session/task';

/** It is `undefined` if the document went away, which a click that missed does not bring about. */
export type Verdict = Promise<ClickOutcome | undefined>;

const LOST: Partial<Record<ClickOutcome, string>> = {
  unseen: 'something else took the press, such as a frame that came up under the mouse',
  replaced: 'the page replaced it between the press and the release',
  moved: 'it moved away between the press and the release',
};

/** Begins to follow a click of Playwright's, which checks only where the press lands. Gives the way to end that. */
export async function followClick(task: Task, locator: Locator): Promise<() => Verdict> {
  const { world, page } = task.tab;
  if (world && page.frames().length === 1) {
    await unlessAborted(task.signal, world.call(beginClickWatch, watchClick));
    return () => world.call(endClickWatch);
  }
  const watch = await locator.evaluateHandle(watchClick, false, task.limits());
  return () =>
    watch
      .evaluate((each) => each.end())
      .catch(ignore)
      .finally(() => void watch.dispose().catch(ignore));
}

export async function outcomeOf(task: Task, verb: string, verdict: Verdict): Verdict {
  const outcome = await within(task.limits().timeout, unlessAborted(task.signal, verdict)).catch((error: unknown) => {
    if (!task.stoppedByDialog) throw error;
    return undefined;
  });
  if (outcome === TIMED_OUT) throw task.timedOut('action', `The page did not answer the ${verb}`);
  return outcome;
}

/**
 * Says whether the click was made, and fails if it was made and lost. That one is never tried again, as the page may
 * have acted on the press.
 */
export async function wasClicked(task: Task, verb: string, target: string, verdict: Verdict): Promise<boolean> {
  const outcome = await outcomeOf(task, verb, verdict);
  if (outcome && LOST[outcome]) {
    throw new Failure(
      'not-actionable',
      `The ${verb} did not reach ${target}: ${LOST[outcome]}. Check the page before you ${verb} again. If it acts on the press alone, --force skips this check.`,
    );
  }
  if (outcome === 'withdrawn')
    task.note(`${target} got the press but no click, as it was then hidden, covered or disabled.`);
  return outcome !== 'swallowed';
}
