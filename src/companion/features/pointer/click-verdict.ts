import type { Frame } from 'playwright-core';
import { cannotTell, didNot, happened, type Verdict } from '../../../protocol/verdict';
import { Failure, ignore } from '../../../system/errors';
import { TIMED_OUT, unlessAborted, within } from '../../../system/time';
import { callIn, type Held } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import type { ClickOutcome } from './click.page';

const MOST_LOADS = 20;

const LOST: Partial<Record<ClickOutcome, string>> = {
  swallowed: 'it moved from under the pointer, and the page did not get the press',
  unseen: 'something else took the press, such as a frame that came up under the mouse',
  replaced: 'the page replaced it between the press and the release',
  moved: 'it moved away between the press and the release',
  halved: 'the page answered the first click by moving, covering or replacing it, so no double click followed',
  withdrawn: 'it got the press, but was hidden, covered or disabled before the release, so no click followed',
};

/** Listens to the watch that has begun in a frame. The function that it gives ends the watch. */
export function followClick(frame: Frame): () => Promise<ClickOutcome> {
  const landed = callIn(frame, 'clickLanded').catch(ignore);
  return async () => (await callIn(frame, 'endClickWatch').catch(ignore)) ?? ((await landed) ? 'hit' : 'left');
}

/** Begins a watch for a click of Playwright's, which goes on in the next document if the page loads while it waits. */
export async function followClickAcrossLoads(
  element: Held,
  guard: boolean,
  double: boolean,
): Promise<() => Promise<ClickOutcome>> {
  const { frame } = element;
  let [ended, loads] = [false, 0];
  const begin = (): Promise<void> => callIn(frame, 'beginClickWatch').catch(ignore);
  const hasLanded = async (): Promise<boolean> => {
    const landed = await callIn(frame, 'clickLanded').catch(ignore);
    if (landed !== undefined || ended || frame.isDetached() || ++loads > MOST_LOADS) return landed === true;
    await begin();
    return hasLanded();
  };
  await element.call('beginClickWatch', guard, double).catch(begin);
  const landed = hasLanded();
  return async () => {
    ended = true;
    const outcome = await callIn(frame, 'endClickWatch').catch(ignore);
    if (outcome && !(outcome === 'unseen' && loads > 0)) return outcome;
    return (await landed) ? 'hit' : 'left';
  };
}

/** It is `undefined` if the click opened a dialog, behind which the page cannot answer. */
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
  if (outcome === 'left')
    return cannotTell(
      `The page was left during the ${verb}, before ${target} had got it. Check where it is now.`,
      'force',
    );
  return happened();
}
