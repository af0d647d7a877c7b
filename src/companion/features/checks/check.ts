import { LIMITS } from '../../../protocol/limits';
import { happened, type Verdict } from '../../../protocol/verdict';
import { leadingRef } from '../../../syntax/target';
import { ignore } from '../../../system/errors';
import { isBetweenDocuments, isTimeout } from '../../playwright/errors';
import type { Task } from '../../session/task';
import { ambiguous, recordLocator } from '../../targets/find';
import { total, type Match } from '../../targets/survey';
import { letPageRun } from '../../waiting/page-turn';
import { waitForPendingWork } from '../../waiting/pending-work';
import { notePartialText } from '../get/get';
import { lastingObstacleOf } from './in-view';
import { observe, unanswered, type Check, type Observation } from './observe';

export async function check(
  task: Task,
  args: { check: Check; not?: boolean },
): Promise<Verdict<Pick<Observation, 'value' | 'actual'> & { passed: boolean }>> {
  const subject = args.check;
  const passes = ({ holds }: Observation): boolean => holds === !args.not;
  // Errors never go away, so there is nothing to wait for once the page has had its turn.
  const final = subject.kind === 'no-errors' && !args.not;
  if (final && !task.tab.dialog) await letPageRun(task, task.tab, 'frame');
  let unrecorded = 'target' in subject;
  const look = async (): Promise<Observation> => {
    const observation = await observe(task, subject).catch(betweenDocuments);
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
  const { matches = [], value, actual } = last;
  if (subject.kind === 'no-errors' && subject.clear) task.session.journal.clearProblems();
  if ('target' in subject && isAmbiguous(last)) throw await ambiguous(subject.target, matches);
  if (subject.kind === 'state' && actual === 'visible' && passes(last))
    await noteIfUnseen(task, subject.target, matches[0]!);
  // Text that was found is there, however much else is not drawn.
  if (subject.kind === 'text' && last.partial && !last.holds) notePartialText(task, subject.target);
  return happened({ value, actual, passed: passes(last) });
}

/** Such a check passes when all of its matches have gone, however many there were. */
function awaitsAbsence(subject: Check, not = false): boolean {
  if (subject.kind === 'in-view') return not;
  return subject.kind === 'state' && subject.state === (not ? 'visible' : 'hidden');
}

async function noteIfUnseen(task: Task, target: string, match: Match): Promise<void> {
  const obstacle = await lastingObstacleOf(match.element!).catch(ignore);
  if (obstacle) task.note(`${target} counts as visible, but it is ${obstacle}. \`expect in-view\` would fail.`);
}

function betweenDocuments(error: unknown): Observation {
  if (isBetweenDocuments(error) || isTimeout(error)) return { actual: 'the page was changing' };
  throw error;
}
