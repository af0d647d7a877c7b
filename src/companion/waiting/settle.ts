import type { Frame, Request } from 'playwright-core';
import { formatDuration } from '../../system/duration';
import { Failure, ignore } from '../../system/errors';
import { deferred, unlessAborted, within } from '../../system/time';
import { Activity, type Flight } from './activity';
import type { Tab } from '../state/tab';
import type { Task } from '../state/task';
import { turnInPage, type Turn } from '../in-page/turn';

// How long each kind of activity may hold an action up. Other requests get the action's own timeout.
const POLLING_CAP_MS = 500;
const OPEN_BODY_CAP_MS = 1500;
const UNREAD_BODY_CAP_MS = 300;
const ANNOUNCEMENT_CAP_MS = 1000;
const MAIN_FRAME_CAP_MS = 2000;
const CHILD_FRAME_CAP_MS = 300;
/** A body of this size comes with its headers, or right after them. */
const SMALL_BODY = 64 * 1024;

export interface SettleOptions {
  /** For scripts, which await what they care about: only a navigation is waited for. */
  navigationOnly?: boolean;
  acted?: (value: unknown) => boolean;
}

/** Runs an action, and returns when what it set off is done. */
export async function act<Value>(
  task: Task,
  action: (activity: Activity) => Promise<Value>,
  options?: SettleOptions,
): Promise<Value> {
  const activity = await beginWatching(task);
  try {
    const value = await action(activity);
    if (options?.acted?.(value) !== false) await settle(task, activity, options);
    return value;
  } finally {
    activity.stop();
  }
}

/** For an attempt that gives a false value when it has done nothing, and so has nothing to wait for. */
export function actIfAble<Value>(task: Task, attempt: () => Promise<Value>, options?: SettleOptions): Promise<Value> {
  return act(task, attempt, { ...options, acted: Boolean });
}

async function beginWatching({ tab, session }: Task): Promise<Activity> {
  const cdp = await tab.cdp;
  if (session.intercepts && !tab.watchesNetwork) {
    tab.watchesNetwork = true;
    cdp?.send('Network.enable', { maxTotalBufferSize: 1, maxResourceBufferSize: 1 }).catch(ignore);
  }
  return new Activity(tab, session.polling, cdp);
}

/** Settled is: nothing holds, and a whole frame then passes in which nothing new begins. */
async function settle(task: Task, activity: Activity, { navigationOnly }: SettleOptions = {}): Promise<void> {
  const actedAt = performance.now();
  try {
    if (navigationOnly) await letPageRun(task, activity.tab, 'task');
    if (navigationOnly && !activity.document && activity.announced.size === 0) return report(task, activity, false);
    let seen;
    do {
      await waitWhileHeld(task, activity, actedAt);
      seen = activity.changes;
      await letPageRun(task, activity.tab, 'frame');
      const { quietMs } = task.session.settings;
      if (quietMs > 0) await task.pause(quietMs);
    } while (seen !== activity.changes && performance.now() < requestsCap(task, activity, actedAt));
    await waitWhileHeld(task, activity, actedAt);
  } catch (error) {
    if (!task.stoppedByDialog) throw error;
  }
  report(task, activity, !task.stoppedByDialog);
}

/** A slow server's time is the navigation's, so a new document's requests count from when it arrived. */
function requestsCap(task: Task, activity: Activity, actedAt: number): number {
  return Math.max(actedAt, activity.committedAt) + task.call.budget.action;
}

async function waitWhileHeld(task: Task, activity: Activity, actedAt: number): Promise<void> {
  while (!activity.tab.page.isClosed()) {
    const cap = requestsCap(task, activity, actedAt);
    const holds = [...activity.flights.values()].map((flight) => holdOf(task, flight, cap, actedAt));
    const announcements = [...activity.announced.values()].map((at) => Math.min(cap, at + ANNOUNCEMENT_CAP_MS));
    const left = Math.max(activity.awaitsLoad ? cap : 0, ...holds, ...announcements) - performance.now();
    if (left <= 0) break;
    const changed = deferred();
    activity.onChange = changed.resolve;
    task.allow(left);
    await within(left, unlessAborted(task.signal, changed.promise));
  }
  const document = activity.document && activity.flights.get(activity.document);
  if (!document || document.answeredAt !== undefined) return;
  await activity.tab.stopLoading();
  const limit = formatDuration(task.call.budget.navigation);
  throw new Failure('timeout', `The action was done, but ${document.request.url()} did not answer within ${limit}.`);
}

function holdOf(task: Task, { request, kind, answeredAt }: Flight, cap: number, actedAt: number): number {
  if (kind === 'document') return answeredAt === undefined ? task.until('navigation') : cap;
  const longPoll = task.expects.navigation && task.session.polling.outlasts(request, task.call.budget.action);
  if (kind === 'polling' || longPoll) return Math.min(cap, actedAt + POLLING_CAP_MS);
  return answeredAt === undefined ? cap : Math.min(cap, answeredAt + bodyCap(request));
}

/** A body of no stated length may be a stream. And a `no-store` one that the page does not read never ends. */
function bodyCap(request: Request): number {
  const { 'content-length': length, 'cache-control': caching = '' } = request.existingResponse()?.headers() ?? {};
  if (length === undefined) return OPEN_BODY_CAP_MS;
  if (request.resourceType() !== 'fetch' || !caching.includes('no-store')) return Infinity;
  return Number(length) <= SMALL_BODY ? UNREAD_BODY_CAP_MS : OPEN_BODY_CAP_MS;
}

/** Lets the page's handlers run: all that are queued, and with `frame` also those that wait for the next one. */
export async function letPageRun(task: Task, tab: Tab, turn: Turn): Promise<void> {
  const pass = (frame: Frame): Promise<unknown> => {
    const main = frame === tab.page.mainFrame();
    const own = main ? turn : 'task';
    const passed = main && tab.world ? tab.world.call(turnInPage, own) : frame.evaluate(turnInPage, own).catch(ignore);
    return within(main ? MAIN_FRAME_CAP_MS : CHILD_FRAME_CAP_MS, passed);
  };
  task.allow(MAIN_FRAME_CAP_MS);
  await unlessAborted(task.signal, Promise.all(tab.loadedFrames().map(pass)));
}

function report(task: Task, activity: Activity, waitedItOut: boolean): void {
  const { document, tab } = activity;
  const unanswered = [...activity.flights.values()].filter((flight) => flight.kind === 'request' && !flight.answeredAt);
  if (waitedItOut && unanswered[0]) {
    const { request } = unanswered[0];
    for (const flight of task.expects.navigation ? unanswered : [])
      task.session.polling.learnLongPoll(flight.request, task.call.budget.action);
    task.note(`${request.method()} ${request.url()} has no answer yet. A longer --timeout waits longer.`);
  }
  if (task.expects.navigation) return;
  const status = document?.existingResponse()?.status() ?? 0;
  const failure = document?.failure()?.errorText;
  if (status >= 400) task.note(`${document!.url()} answered with HTTP status ${status}.`);
  else if (failure && !failure.includes('ABORTED')) task.note(`${document!.url()} did not load: ${failure}.`);
  else if (tab.page.url() !== activity.urlBefore) task.note(`The URL is now ${tab.page.url()}`);
}
