import type { Call } from '../../protocol/companion';
import { conclude, cannotTell } from '../../protocol/verdict';
import { formatDuration } from '../../system/duration';
import { ignore } from '../../system/errors';
import type { Task } from '../session/task';
import { readIfThere } from '../targets/find';
import { reading } from '../targets/survey';
import type { Pending } from './pending-rules';
import { leftSaves, leftWork, waitForPendingWork } from './pending-work';

const ofAnAction = ({ fromLoad }: Pending): boolean => !fromLoad;

/** Waits for as much of the pending work as this kind of command could be misled by, or could destroy. */
export async function waitBeforeCommand(task: Task, { waits, op, args }: Call): Promise<void> {
  if (waits === 'all') return untilSettled(task);
  if (waits === 'before-showing') return untilWorthShowing(task);
  if (waits === 'before-reporting') return untilEffectsAreKnown(task);
  if (waits === 'before-leaving') return finishActionsWork(task);
  if (!waits) return;
  const { target, startTarget, key } = (args ?? {}) as Record<string, string | undefined>;
  const typesOn = op === 'fill' || op === 'enterText' || key?.length === 1 || key === 'Backspace';
  if (!typesOn) await untilTypingHasEffect(task);
  await untilPageListens(task, target ?? startTarget);
}

const listed = (names: string[]): string => names.slice(0, 3).join(', and ');

export async function untilSettled(task: Task): Promise<void> {
  const left = await waitForPendingWork(task, { concern: 'results' });
  if (left.length === 0) return;
  const waited = formatDuration(task.call.budget.action);
  const why = `The last action's work is still open after ${waited}: ${listed(left)}. --timeout waits longer, and`;
  conclude(cannotTell(why, 'now'));
}

/** This is how one looks at a page that is stuck, so it does not fail. */
async function untilWorthShowing(task: Task): Promise<void> {
  const left = await waitForPendingWork(task, { concern: 'results', once: true });
  if (left.length === 0) return;
  task.findings.unsettled = true;
  task.note(`The page may change yet, as the last action's work is still open: ${listed(left)}.`);
}

/** `--json` must not hold an action for as long as a stream that it has opened. */
async function untilEffectsAreKnown(task: Task): Promise<void> {
  const left = await waitForPendingWork(task, { concern: 'results', onlyNames: true });
  if (left.length > 0) task.findings.unsettled = true;
}

async function finishActionsWork(task: Task): Promise<void> {
  for (const tab of task.session.tabs) {
    if (!(await leftWork(task, ofAnAction, tab)) && !(await leftSaves(task, tab))) continue;
    const left = await waitForPendingWork(task, { tab, only: ofAnAction, concern: 'saves', once: true });
    if (left.length > 0) task.note(`What was sent may not have been saved, as there is no answer to ${listed(left)}.`);
  }
}

/** A list of results may be about to be replaced. */
async function untilTypingHasEffect(task: Task): Promise<void> {
  const only = ({ action, work }: Pending): boolean =>
    action.typed === true && work.kind !== 'animation' && work.kind !== 'interval';
  if (await leftWork(task, only)) await waitForPendingWork(task, { only, quiet: true });
}

/** A page that is still loading may not have attached its handlers, or may be about to draw the element anew. */
async function untilPageListens(task: Task, target: string | undefined): Promise<void> {
  const ofLoad = ({ fromLoad, work }: Pending): boolean => fromLoad && work.kind !== 'animation';
  if (!(await leftWork(task, ofLoad))) return;
  const listening = async (): Promise<string | undefined> =>
    target === undefined ? undefined : (await readIfThere(task, target, reading('listeningAt')))?.heardBy;
  const heardBy = await listening().catch(ignore);
  if (heardBy === 'element') return;
  const deaf = heardBy === 'nothing';
  // An element that is not there yet is waited for by the action itself, and is most likely born with its handlers.
  if (target !== undefined && heardBy === undefined) return;
  await waitForPendingWork(task, {
    only: (pending) => ofLoad(pending) && (deaf || !pending.work.looping),
    unless: async () => (await listening().catch(ignore)) === 'element',
    anyTimer: deaf,
    quiet: true,
  });
}
