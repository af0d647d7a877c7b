import { LIMITS } from '../../protocol/limits';
import { Failure, ignore } from '../../system/errors';
import { TIMED_OUT, within } from '../../system/time';
import { UNPAUSED_GLOBALS } from '../playwright/clock-builtins';
import type { Session } from './session';
import type { Tab } from './tab';
import type { Task } from './task';

/** A loop in a timer starts again at once after it was stopped. */
const RELAPSE_MS = 100;

export async function answers(tab: Tab, withinMs = LIMITS.stuckPageMs, afterMs = 0): Promise<boolean> {
  const expression = afterMs ? `new Promise((resolve) => ${UNPAUSED_GLOBALS}.setTimeout(resolve, ${afterMs}))` : '0';
  return (await within(withinMs, tab.run(expression).catch(ignore))) !== TIMED_OUT;
}

/** Gives true if it stopped a script, which takes CDP. */
async function unstick(session: Session, tab: Tab, afterMs = LIMITS.stuckPageMs): Promise<boolean> {
  if (tab.dialog || tab.crashed || (await answers(tab, afterMs))) return false;
  // A tab that waits for a slow server is silent too.
  const document = tab.pendingDocument?.request;
  if (document && !document.existingResponse() && !document.failure()) return false;
  const cdp = await tab.cdp;
  if (!cdp) return false;
  await within(1000, cdp.send('Runtime.terminateExecution').catch(ignore));
  session.note(`The page ${tab.page.url()} did not answer, so its running script was stopped.`);
  return true;
}

export async function unstickAll(session: Session, afterMs?: number): Promise<void> {
  if (session.tabs.some((tab) => tab.dialog)) return;
  await Promise.all(session.tabs.map((tab) => unstick(session, tab, afterMs)));
}

export async function browserAnswers(session: Session): Promise<boolean> {
  const probe = Promise.resolve(session.current?.page.context().cookies('http://localhost'));
  const { heard } = session.floods;
  // The answer may be waiting behind a flood of messages.
  return (await within(LIMITS.frozenBrowserMs, probe.catch(ignore))) !== TIMED_OUT || session.floods.heard > heard;
}

/** After a timeout: leaves the pages fit for the next command, or finds that the whole browser is frozen. */
export async function recover(session: Session, timeout: Failure): Promise<Failure> {
  const [alive] = await Promise.all([browserAnswers(session), unstickAll(session, 500)]);
  return alive ? timeout : new Failure('unresponsive', 'The browser does not answer.');
}

/** A stuck page would hold up the navigation that is to replace it. */
export async function freeStuckTab(task: Task): Promise<void> {
  const { session, tab } = task;
  task.allow(3 * LIMITS.stuckPageMs + LIMITS.frozenBrowserMs);
  if (await answers(tab)) return;
  await tab.stopLoading();
  await unstick(session, tab, RELAPSE_MS);
  if (await answers(tab, 1000, RELAPSE_MS)) return;
  if (!(await browserAnswers(session))) throw new Failure('unresponsive', 'The browser does not answer.');
  task.managesTabs = true;
  await session.replaceTab(tab);
  task.managesTabs = false;
  task.note('The tab stayed stuck, and was replaced with a new one.');
}
