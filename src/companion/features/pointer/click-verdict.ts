import { didNot, happened, type Verdict } from '../../../protocol/verdict';
import { Failure } from '../../../system/errors';
import { TIMED_OUT, unlessAborted, within } from '../../../system/time';
import type { Task } from '../../session/task';
import type { ClickOutcome } from './click.page';

const LOST: Partial<Record<ClickOutcome, string>> = {
  unseen: 'something else took the press, such as a frame that came up under the mouse',
  replaced: 'the page replaced it between the press and the release',
  moved: 'it moved away between the press and the release',
};

/** It is `undefined` if the document went away, which a click that missed does not bring about. */
export async function outcomeOf(
  task: Task,
  verb: string,
  watched: Promise<ClickOutcome | undefined>,
): Promise<ClickOutcome | undefined> {
  const outcome = await within(task.limits().timeout, unlessAborted(task.signal, watched)).catch((error: unknown) => {
    if (!task.stoppedByDialog) throw error;
    return undefined;
  });
  if (outcome === TIMED_OUT) throw task.timedOut('action', `The page did not answer the ${verb}`);
  return outcome;
}

/** A click that was lost is never tried again, as the page may have acted on the press. */
export function clickVerdict(task: Task, verb: string, target: string, outcome: ClickOutcome | undefined): Verdict {
  if (outcome && LOST[outcome]) {
    const advice = `Check the page before you ${verb} again. If it acts on the press alone, --force skips this check.`;
    return didNot(new Failure('not-actionable', `The ${verb} did not reach ${target}: ${LOST[outcome]}. ${advice}`));
  }
  if (outcome === 'withdrawn')
    task.note(`${target} got the press but no click, as it was then hidden, covered or disabled.`);
  return happened();
}
