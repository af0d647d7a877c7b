import type { Request } from 'playwright-core';
import { LIMITS } from '../../protocol/limits';
import { formatDuration } from '../../system/duration';
import { Failure, ignore } from '../../system/errors';
import { deferred, unlessAborted, within } from '../../system/time';
import { Activity } from './activity';
import { decide, unanswered } from './decide';
import type { Task } from '../session/task';
import { letPageRun } from './page-turn';
import { backgroundUrls } from './pending-rules';
import { actionEnded } from './pending-work';
import { findToUse, type Found } from '../targets/find';
import { onElement } from '../targets/on-element';
import { reportOf } from './work-reports';

export interface SettleOptions {
  /** For scripts, which await what they care about: only a navigation is waited for. */
  navigationOnly?: boolean;
  /** Whether it was typing, which the next action waits for. */
  typed?: boolean;
  /** What the page has begun since this time is the action's too. */
  since?: number;
  acted?: (value: unknown) => boolean;
}

/** Runs an action, and returns when what it set off is done. */
export async function act<Value>(
  task: Task,
  action: (activity: Activity) => Promise<Value>,
  options?: SettleOptions,
): Promise<Value> {
  const { session, tab, call } = task;
  const activity = await beginWatching(task);
  session.polling.duringAction = true;
  try {
    const value = await action(activity);
    if (options?.acted?.(value) !== false) await settle(task, activity, options);
    return value;
  } finally {
    session.polling.duringAction = false;
    activity.stop();
    const times = {
      startedAt: options?.since ?? activity.startedAt,
      endedAt: performance.now(),
      requestMs: call.budget.action,
    };
    const types = session.settings.pageScript ? ['script'] : ['script', 'fetch', 'xhr'];
    const ofAction = activity.state.committedAt ? [] : unanswered(activity.state, 'request');
    const unseen = ofAction.filter((request) => types.includes(request.resourceType()));
    actionEnded(task, tab, await tab.cdp, {
      ...times,
      typed: options?.typed,
      script: options?.navigationOnly,
      unanswered: unseen,
    });
  }
}

/** For an attempt that gives a false value when it has done nothing, and so has nothing to wait for. */
export function actIfAble<Value>(task: Task, attempt: () => Promise<Value>, options?: SettleOptions): Promise<Value> {
  return act(task, attempt, { ...options, acted: Boolean });
}

/** Waits for one target, and acts on it through Playwright. */
export async function actOn(
  task: Task,
  verb: string,
  target: string,
  action: (found: Found) => Promise<unknown>,
): Promise<void> {
  const found = await findToUse(task, target);
  await act(task, () => onElement(task, verb, found, () => action(found)));
}

async function beginWatching({ tab, session, expects, call }: Task): Promise<Activity> {
  const cdp = await tab.cdp;
  if (session.intercepts && !tab.watchesNetwork) {
    tab.watchesNetwork = true;
    cdp?.send('Network.enable', { maxTotalBufferSize: 1, maxResourceBufferSize: 1 }).catch(ignore);
  }
  const isLongPoll = (request: Request): boolean =>
    expects.navigation && session.polling.outlasts(request, call.budget.action);
  return new Activity(tab, session.polling, cdp, { isLongPoll });
}

async function settle(task: Task, activity: Activity, { navigationOnly }: SettleOptions = {}): Promise<void> {
  const { tab } = activity;
  const limits = {
    actedAt: performance.now(),
    actionMs: task.call.budget.action,
    navigationEndsAt: task.until('navigation'),
  };
  try {
    if (navigationOnly) await letPageRun(task, tab, 'task');
    if (navigationOnly && !activity.document && activity.state.announced.size === 0)
      return report(task, activity, false);
    for (;;) {
      const decision = decide(activity.state, limits, performance.now());
      if (decision.next === 'done') break;
      if (decision.next === 'wait') await untilChange(task, activity, decision.until);
      else if (decision.next === 'pass-frame') await passFrame(task, activity);
      else await giveUpNavigation(task, activity);
    }
  } catch (error) {
    if (!task.stoppedByDialog) throw error;
  }
  report(task, activity, !task.stoppedByDialog);
}

async function untilChange(task: Task, activity: Activity, until: number): Promise<void> {
  const [changed, left] = [deferred(), until - performance.now()];
  activity.onChange = changed.resolve;
  void dropBackgroundRequests(activity);
  task.allow(left);
  await within(left, unlessAborted(task.signal, changed.promise));
}

/** Only the page knows which of its requests are beacons, or come from a loop that was running before the action. */
async function dropBackgroundRequests(activity: Activity): Promise<void> {
  const { tab, startedAt } = activity;
  const fetches = activity.takeNewFetches();
  if (fetches.length === 0 || activity.document) return;
  const { report, at } = await reportOf(tab.page.mainFrame());
  const background = report ? backgroundUrls(report, at - startedAt) : [];
  for (const id of fetches) if (background.includes(id.url())) activity.record({ type: 'ended', id });
}

async function passFrame(task: Task, activity: Activity): Promise<void> {
  const { changes } = activity.state;
  await letPageRun(task, activity.tab, 'frame');
  if (activity.tab.bidi) await catchUpWithPage(task, activity, changes);
  const { quietMs } = task.session.settings;
  if (quietMs > 0) await task.pause(quietMs);
  activity.record({ type: 'frame-passed', changes });
}

/** Firefox tells of requests from another process than the page's, so between two of a chain it may know of none. */
async function catchUpWithPage(task: Task, activity: Activity, changes: number): Promise<void> {
  const until = performance.now() + LIMITS.announcementMs;
  while (activity.state.changes === changes && performance.now() < until) {
    const { report } = await unlessAborted(task.signal, reportOf(activity.tab.page.mainFrame()));
    const open = report?.work.filter(({ url, mayStayOpen }) => url?.startsWith('http') && !mayStayOpen);
    if (!open?.some(({ url, ageMs }) => activity.isOutOfStep(url!, ageMs))) return;
    await letPageRun(task, activity.tab, 'frame');
  }
}

async function giveUpNavigation(task: Task, { tab, document }: Activity): Promise<never> {
  await tab.stopLoading();
  const limit = formatDuration(task.call.budget.navigation);
  throw new Failure('timeout', `The action was done, but ${document!.url()} did not answer within ${limit}.`);
}

function report(task: Task, activity: Activity, waitedItOut: boolean): void {
  const { document, tab } = activity;
  const open = unanswered(activity.state, 'request');
  const [request] = open;
  if (waitedItOut && request) {
    for (const each of task.expects.navigation ? open : [])
      task.session.polling.learnLongPoll(each, task.call.budget.action);
    task.note(`${request.method()} ${request.url()} has no answer yet. A longer --timeout waits longer.`);
  }
  if (task.expects.navigation) return;
  const status = document?.existingResponse()?.status() ?? 0;
  const failure = document?.failure()?.errorText;
  if (status >= 400) task.note(`${document!.url()} answered with HTTP status ${status}.`);
  else if (failure && !failure.includes('ABORTED')) task.note(`${document!.url()} did not load: ${failure}.`);
  else if (tab.page.url() !== activity.urlBefore) task.note(`The URL is now ${tab.page.url()}`);
}
