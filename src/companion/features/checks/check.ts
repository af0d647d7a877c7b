import { LIMITS } from '../../../protocol/limits';
import { cannotTell, didNot, happened, type Verdict } from '../../../protocol/verdict';
import { leadingRef } from '../../../syntax/target';
import { Failure } from '../../../system/errors';
import { isBetweenDocuments, isTimeout } from '../../playwright/errors';
import type { Task } from '../../session/task';
import { ambiguous } from '../../targets/find';
import { recordChecked } from '../../targets/for-export';
import { nearMatches } from '../../targets/near-matches';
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
  // A ref is described while its element is there. Any other target counts where it is in the end.
  const ref = 'target' in subject ? leadingRef(subject.target) : undefined;
  let unrecorded = ref !== undefined;
  const look = async (): Promise<Observation> => {
    blank = wantsBlank ? undefined : await blankTabFailure(task, reachOf(subject));
    const observation = await observe(task, subject).catch(betweenDocuments);
    if (blank && task.tab.pendingDocument) return { actual: 'the page was changing' };
    const denies = args.not || awaitsAbsence(subject);
    if (denies && passes(observation) && observation.silent?.length) return unanswered(observation.silent);
    if (unrecorded && 'target' in subject && (observation.matches?.length || ref?.rest)) {
      unrecorded = false;
      await recordChecked(task, subject.target, observation.matches ?? [], checkedText(subject, observation));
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
  const unseen = final && passes(last) && task.session.journal.unseenWorkers.refusal('clear', '`expect no-errors`');
  if (subject.kind === 'no-errors' && subject.clear) task.session.journal.clearProblems();
  if (unseen) throw unseen;
  if ('target' in subject && isAmbiguous(last)) throw await ambiguous(subject.target, matches);
  if (doubt) return cannotTell(doubt, 'drawn');
  if ('target' in subject && !ref) await recordChecked(task, subject.target, matches);
  if (passes(last)) return happened();
  if (subject.kind !== 'text-visible') {
    const missed = 'target' in subject && last.matches?.length === 0;
    const suggestions = missed ? await nearMatches(task, subject.target, subject.kind === 'count') : undefined;
    return didNot(new Failure('check-failed', actual, { actual: value?.slice(0, LONGEST_TEXT_SENT), suggestions }));
  }
  const { appears, gone } = subject;
  const text = JSON.stringify(appears ?? gone);
  return didNot(new Failure('timeout', `The text ${text} did not ${appears ? 'appear' : 'go'} in time.`));
}

/** What a locator for this check must not be made of. A field's label is not its value. */
function checkedText(subject: Check, { value = '' }: Observation): string | undefined {
  if (subject.kind === 'value' || subject.kind === 'items-visible') return '';
  return 'test' in subject ? `${subject.test.text}\n${value.slice(0, LONGEST_TEXT_SENT)}` : undefined;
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
