import type { CallReply } from '../protocol/companion';
import { didNot, type Verdict } from '../protocol/verdict';
import { Failure, ignore, messageOf } from '../system/errors';
import { deferred, TIMED_OUT, within } from '../system/time';
import { refuseIfFillUndone } from './features/fill/undone';
import { worksBesideADialog, type Operation, type OperationName } from './operation-names';
import * as operations from './operations';
import { isTimeout, plainMessage } from './playwright/errors';
import { dialogOpen, outwaitsDialogs } from './session/dialogs';
import { answers, recover } from './session/recover';
import { refuseLongText } from './session/size-limits';
import type { Task } from './session/task';
import { stopRunawayPattern } from './targets/runaway-patterns';
import { waitBeforeCommand } from './waiting/before-command';

/** An aborted action gets this long to tell whether it had happened already. */
const LAST_WORD_MS = 300;

export async function runTask(task: Task): Promise<CallReply> {
  const { session, call } = task;
  const reply: CallReply = { type: 'reply', id: call.id };
  session.task = task;
  try {
    reply.verdict = await untilAborted(task, perform(task));
    await stopRunawayPattern(task, false);
    if (task.stoppedByDialog) task.note(messageOf(task.signal.reason));
  } catch (error) {
    const failure = classify(task, error);
    task.abort(failure);
    await stopRunawayPattern(task, failure.code === 'timeout');
    reply.verdict = didNot(failure.code === 'timeout' ? await recover(session, failure) : failure);
  }
  task.finish();
  // A call that needs no page is mostly a flow's or a trace's bookkeeping between two commands.
  if (call.need !== 'ignores' || call.op === 'waitForChange') session.actionLog.lastCommandEndedAt = performance.now();
  if (session.task === task) session.task = undefined;
  return { ...reply, ...task.findings, notes: session.takeNotes() };
}

async function perform(task: Task): Promise<Verdict<unknown>> {
  const name = task.call.op as OperationName;
  task.session.operationsUsed.add(name);
  await prepareTab(task);
  if (!worksBesideADialog(name)) await refuseIfBlocked(task);
  await task.session.origins.name(task.call.baseUrl);
  await waitBeforeCommand(task, task.call);
  if (task.call.waits)
    await refuseIfFillUndone(task, { onlyLooks: ['before-showing', 'before-reporting'].includes(task.call.waits) });
  if (task.call.beginsAction) await task.session.current?.comeForward();
  if (task.call.beginsAction) task.session.journal.beginAction();
  const verdict = await (operations[name] as Operation)(task, task.call.args as never);
  if (task.call.beginsAction || task.call.waits) task.session.origins.throwFault();
  if ('value' in verdict) refuseLongText(verdict.value);
  return verdict;
}

async function prepareTab(task: Task): Promise<void> {
  const { session, call } = task;
  if ((!session.current || session.current.crashed) && !session.serverOpensTab) {
    task.managesTabs = true;
    task.allow(task.call.budget.navigation);
    await (session.current ? session.replaceTab(session.current) : session.openTab());
    task.managesTabs = false;
  }
  if (!session.lost || call.need === 'ignores') return;
  const news = `The session's pages were lost: ${session.lost}.`;
  session.lost = undefined;
  if (call.need === 'needs') throw new Failure('state-lost', `${news} \`browsecli navigate URL\` opens one again.`);
  task.note(news);
}

async function refuseIfBlocked(task: Task): Promise<void> {
  const { session } = task;
  if (outwaitsDialogs(session, task.call.op)) return untilAnswered(task);
  const { tab } = task;
  if (tab.dialog) throw dialogOpen(session, tab);
  // A popup's dialog stops its opener too, as the two share a process.
  const other = session.tabs.find((each) => each.dialog);
  if (other && !(await answers(tab, 500)) && other.dialog) throw dialogOpen(session, other);
}

async function untilAnswered(task: Task): Promise<void> {
  if (
    await task.retry(
      () => task.tab.dialog,
      (dialog) => !dialog,
    )
  )
    throw dialogOpen(task.session, task.tab);
}

async function untilAborted<Value>(task: Task, work: Promise<Value>): Promise<Value> {
  const aborted = deferred();
  task.signal.addEventListener('abort', () => aborted.resolve());
  await Promise.race([work.catch(ignore), aborted.promise]);
  const value = task.signal.aborted ? await within(LAST_WORD_MS, work) : await work;
  if (value === TIMED_OUT) throw task.signal.reason;
  return value;
}

function classify(task: Task, error: unknown): Failure {
  const blocked = outwaitsDialogs(task.session, task.call.op) && task.session.tabs.find(({ dialog }) => dialog);
  if (blocked && (task.signal.reason as Failure | undefined)?.code === 'timeout')
    return dialogOpen(task.session, blocked);
  if (task.signal.aborted) return task.signal.reason as Failure;
  if (error instanceof Failure) return error;
  if (task.session.browser?.isConnected() === false) return new Failure('crashed', 'The browser closed or crashed.');
  if (isTimeout(error)) return task.timedOut('other');
  return new Failure('tool-error', plainMessage(error));
}
