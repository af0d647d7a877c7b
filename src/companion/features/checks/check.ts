import { LIMITS } from '../../../protocol/limits';
import { cannotTell, didNot, happened, type Verdict } from '../../../protocol/verdict';
import { leadingRef } from '../../../syntax/target';
import { Failure } from '../../../system/errors';
import { isBetweenDocuments, isTimeout } from '../../playwright/errors';
import type { Task } from '../../session/task';
import { ambiguous, recordLocator } from '../../targets/find';
import { total } from '../../targets/survey';
import { letPageRun } from '../../waiting/page-turn';
import { waitForPendingWork } from '../../waiting/pending-work';
import { blankTabFailure, type Reach } from './blank-tab';
import { observe, unanswered, type Check, type Observation } from './observe';

/** Enough for the daemon to hide the secrets in it before it cuts the text to what is shown. */
const LONGEST_TEXT_SENT = 100_000;

/** A check that is false fails with what was found as its message, or with the page's text as `actual`. */
export async function check(task: Task, args: { check: Check; not?: boolean }): Promise<Verdict> {
  const subject = args.check;
  const passes = ({ holds }: Observation): boolean => holds === !args.not;
  // Errors never go away, so there is nothing to wait for once the page has had its turn.
  const final = subject.kind === 'no-errors' && !args.not;
  if (final && !task.tab.dialog) await letPageRun(task, task.tab, 'frame');
  const wantsBlank = subject.kind === 'url' && !args.not && subject.test.text.includes('blank');
  let blank: Failure | undefined;
  let unrecorded = 'target' in subject;
  const look = async (): Promise<Observation> => {
    blank = wantsBlank ? undefined : await blankTabFailure(task, reachOf(subject));
    const observation = await observe(task, subject).catch(betweenDocuments);
    if (blank && task.tab.pendingDocument) return { actual: 'the page was changing' };
    const denies = args.not || awaitsAbsence(subject);
    if (denies && passes(observation) && observation.silent?.length) return unanswered(observation.silent);
    if (unrecorded && 'target' in subject && (observation.matches?.length || leadingRef(subject.target)?.rest)) {
      unrecorded = false;
      await recordLocator(task, subject.target, observation.matches?.[0]);
    }
    return observation;
  };
  const isAmbiguous = ({ holds, matches = [] }: Observation): boolean =>
    subject.kind !== 'count' && holds === undefined && total(matches) > 1;
  const lookTwiceIfAmbiguous = async (): Promise<Observation & { stable?: boolean }> => {
    const first = await look();
    if (!isAmbiguous(first) || awaitsAbsence(subject, args.not) || performance.now() > task.until('action'))
      return first;
    await waitForPendingWork(task, { quiet: true, unless: async () => !isAmbiguous(await look()) });
    await task.pause(LIMITS.stableMs);
    const second = await look();
    return { ...second, stable: isAmbiguous(second) && total(second.matches!) === total(first.matches!) };
  };
  const last = await task.retry(lookTwiceIfAmbiguous, (seen) => final || passes(seen) || Boolean(seen.stable));
  if (blank) return didNot(blank);
  const { matches = [], value, actual = '', doubt } = last;
  if (subject.kind === 'no-errors' && subject.clear) task.session.journal.clearProblems();
  if ('target' in subject && isAmbiguous(last)) throw await ambiguous(subject.target, matches);
  if (doubt) return cannotTell(doubt, 'drawn');
  if (passes(last)) return happened();
  if (subject.kind !== 'text-visible')
    return didNot(new Failure('check-failed', actual, { actual: value?.slice(0, LONGEST_TEXT_SENT) }));
  const { appears, gone } = subject;
  const text = JSON.stringify(appears ?? gone);
  return didNot(new Failure('timeout', `The text ${text} did not ${appears ? 'appear' : 'go'} in time.`));
}

function reachOf({ kind }: Check): Reach {
  return kind === 'no-errors' ? 'session' : kind === 'url' || kind === 'js' ? 'window' : 'document';
}

/** Such a check passes when all of its matches have gone, however many there were. */
function awaitsAbsence(subject: Check, not = false): boolean {
  if (subject.kind === 'in-view') return not;
  return subject.kind === 'state' && subject.state === (not ? 'visible' : 'hidden');
}

function betweenDocuments(error: unknown): Observation {
  if (isBetweenDocuments(error) || isTimeout(error)) return { actual: 'the page was changing' };
  throw error;
}
