import type { CDPSession } from 'playwright-core';
import { LIMITS } from '../../protocol/limits';
import { unlessAborted } from '../../system/time';
import type { PastAction } from '../journal/action-log';
import { pageOf } from '../journal/requests';
import type { Tab } from '../session/tab';
import type { Task } from '../session/task';
import { Activity } from './activity';
import { decide } from './decide';
import { ownWorkIn, type Concern } from './own-work';
import { letPageRun } from './page-turn';
import { isStartingUp, pendingIn, type Pending } from './pending-rules';
import { runForward } from './run-forward';
import { reportsOf, type FrameReport } from './work-reports';

const [SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS] = [8, 50];

/** What is kept of a tab's last action, for the commands after it. */
interface AfterAction {
  /** Documents, scripts and styles that were asked for late, which the page script cannot see. */
  loading: Activity;
  expiry: NodeJS.Timeout;
}

const afterActions = new WeakMap<Tab, AfterAction>();
const reportsAtEnd = new WeakMap<Tab, Promise<FrameReport[]>>();

export interface WaitOptions {
  tab?: Tab;
  /** Narrows what is waited for. */
  only?: (pending: Pending) => boolean;
  /** Ends the wait early. It is asked only while something is pending. */
  unless?: () => Promise<boolean>;
  anyTimer?: boolean;
  /** Leaves out the note on work that is left. */
  quiet?: boolean;
  /** Also waits for the actions' own work of this kind, up to the command's timeout. */
  concern?: Concern;
  /** Only names that work. */
  onlyNames?: boolean;
  /** The same, once a command has waited for it in vain. */
  once?: boolean;
}

/** Notes the end of an action, from which its pending work is timed. */
export function actionEnded({ session }: Task, tab: Tab, cdp: CDPSession | undefined, action: PastAction): void {
  session.actionLog.add(action);
  const earlier = afterActions.get(tab);
  clearTimeout(earlier?.expiry);
  const stillLoading = earlier?.loading.state.requests.size && !earlier.loading.document;
  if (!stillLoading) earlier?.loading.stop();
  const loading = stillLoading
    ? earlier!.loading
    : new Activity(tab, session.polling, cdp, { late: session.settings.pageScript ? 'loading' : 'all' });
  const expiry = setTimeout(() => forget(tab), LIMITS.pendingWorkMs + action.requestMs).unref();
  afterActions.set(tab, { loading, expiry });
  reportsAtEnd.set(tab, reportsOf(tab));
}

function forget(tab: Tab): void {
  const after = afterActions.get(tab);
  after?.loading.stop();
  clearTimeout(after?.expiry);
  afterActions.delete(tab);
}

/** Whether the last action left anything that `only` accepts. It costs no message to the page. */
export async function leftWork(task: Task, only: (pending: Pending) => boolean, tab = task.tab): Promise<boolean> {
  const { actionLog } = task.session;
  const after = afterActions.get(tab);
  if (!after || actionLog.isFinished(tab) || tab.dialog) return false;
  task.allow(LIMITS.mainFrameMs);
  const reports = await unlessAborted(task.signal, reportsAtEnd.get(tab)!);
  return reports.some(({ report, at }) => report && pendingIn(report, actionLog.actions, at, true).some(only));
}

/** Whether a write was open when the last action ended. It costs no message to the page. */
export async function leftSaves(task: Task, tab: Tab): Promise<boolean> {
  const reports = reportsAtEnd.get(tab);
  if (!reports || task.session.actionLog.isFinished(tab) || tab.dialog) return false;
  task.allow(LIMITS.mainFrameMs);
  return ownWork(task, tab, await unlessAborted(task.signal, reports), 'saves').length > 0;
}

/** Returns when the work that actions and page loads have left is done, or has had its time. Names own work that is left. */
export async function waitForPendingWork(task: Task, options: WaitOptions = {}): Promise<string[]> {
  const { tab = task.tab, only = (): boolean => true, unless, concern } = options;
  const { actionLog } = task.session;
  const { last } = actionLog;
  if (!last || actionLog.isFinished(tab)) return [];
  const began = performance.now();
  // The page's word alone must not keep a command waiting for ever.
  const overdueAt = (): number => last.endedAt + LIMITS.pendingWorkMs + 2 * last.requestMs;
  if (!concern && began > overdueAt()) return [];
  const isBrief = !concern || options.onlyNames || (options.once && last.waitedOut);
  const timeoutAt = isBrief ? 0 : began + task.call.budget.action;
  let [owesFrame, waitedFor]: [boolean, Pending[]] = [await leftWork(task, only, tab), []];
  let left: string[] = [];
  while (!tab.page.isClosed() && !tab.dialog && !tab.crashed) {
    task.allow(LIMITS.mainFrameMs);
    const reports = await unlessAborted(task.signal, reportsOf(tab));
    const now = performance.now();
    learnFromReports(task, reports);
    const all = reports
      .flatMap(({ report, at }) => (report ? pendingIn(report, actionLog.actions, at, options.anyTimer) : []))
      .filter((each) => only(each) && !isKnownBackground(task, each));
    const pending = all.filter(({ until }) => until > now);
    const busy = reports.some(({ report }) => !report) && now < last.endedAt + LIMITS.pendingWorkMs;
    // On a slow machine, rendering alone can use up the time of pending work.
    const renders = ({ work, action }: Pending): boolean => action === last && work.kind === 'slice' && !work.ticking;
    const starting =
      concern === 'results' &&
      now < timeoutAt &&
      reports.some(({ report, at }) => report && isStartingUp(report, last, at));
    if (starting || (now < timeoutAt && pending.some(renders))) last.busyAt = now;
    const own = ownWork(task, tab, reports, concern ?? 'results');
    // What is still to come after the timeout is not waited for a little longer as pending work.
    const timedOut = concern && own.length > 0 && now >= Math.max(timeoutAt, last.endedAt + LIMITS.pendingWorkMs);
    const isPending = starting || (now <= overdueAt() && (pending.length > 0 || busy || isLoading(tab, last)));
    if (!timedOut && (isPending || (own.length > 0 && now < timeoutAt))) {
      if (await unless?.()) break;
      [owesFrame, waitedFor] = [true, pending];
      if (!busy && own.length === 0 && !isLoading(tab, last) && (await runForward(task, tab, pending)))
        owesFrame = false;
      else await task.pause(isPending ? pauseFor(pending) : LONGEST_PAUSE_MS);
    } else if (owesFrame && !timedOut) {
      // What has just ended may have left its last step to the next frame.
      owesFrame = false;
      await letPageRun(task, tab, 'frame');
    } else {
      learnUnanswered(task, [...all, ...waitedFor.filter(({ until, work }) => until <= now && !work.looping)]);
      if (concern) left = own;
      const stillStarting = reports.some(({ report, at }) => report && isStartingUp(report, last, at));
      if (concern === 'results' && stillStarting)
        task.note('The page is still making the requests of its start, so it may change yet.');
      if (left.length > 0) last.waitedOut ||= !options.onlyNames;
      else if (!options.quiet) noteWorkLeft(task, all, waitedFor);
      if (!options.only && own.length === 0) actionLog.markFinished(tab);
      break;
    }
  }
  task.postpone(performance.now() - began);
  return left;
}

function ownWork({ session }: Task, tab: Tab, reports: FrameReport[], concern: Concern): string[] {
  const { actions, last } = session.actionLog;
  const reported = reports.flatMap(({ report, at }) => (report ? ownWorkIn(report, actions, at, concern) : []));
  const lateDocument = afterActions.get(tab)?.loading.document;
  const unseen = [...(last?.unanswered ?? []), ...(lateDocument ? [lateDocument] : [])]
    .filter((request) => !request.existingResponse() && !request.failure() && pageOf(request) === tab.page)
    .filter((request) => concern === 'results' || request.method() !== 'GET');
  return [...new Set([...reported, ...unseen.map((request) => `the request to ${request.url()}`)])];
}

/**
 * For an action that is about to judge its outcome, which the page may undo a moment later. `slowToo` adds longer
 * timers and the answers of sockets and workers; typing leaves those out, as most of its timers are debounces.
 */
export async function waitForOwnEffects(task: Task, { slowToo = false } = {}): Promise<void> {
  const { last } = task.session.actionLog;
  const only = ({ action, work, fromLoad }: Pending): boolean =>
    action === last &&
    !fromLoad &&
    !work.looping &&
    work.kind !== 'animation' &&
    (slowToo || (work.kind !== 'answer' && (work.delayMs ?? 0) <= LIMITS.quickEffectMs));
  try {
    if (await leftWork(task, only)) await waitForPendingWork(task, { only, quiet: true });
  } catch (error) {
    if (!task.stoppedByDialog) throw error;
  }
}

function isKnownBackground({ session }: Task, { work, fromLoad }: Pending): boolean {
  return session.actionLog.isBackground(work.url ?? (fromLoad ? work.signature : undefined));
}

/** A site's clock, and a talk with its worker that led to nothing, are not waited for on its next page. */
function learnFromReports({ session }: Task, reports: FrameReport[]): void {
  for (const talk of reports.flatMap(({ report }) => report?.ignoredTalks ?? []))
    session.actionLog.learnBackground(talk);
  for (const { kind, looping, signature } of reports.flatMap(({ report }) => report?.work ?? []))
    if (kind === 'timer' && looping) session.actionLog.learnBackground(signature);
}

/** A long poll or a message that one load was waited on for in vain is not waited for on the site's next page. */
function learnUnanswered({ session }: Task, open: Pending[]): void {
  for (const { work, fromLoad } of open)
    if (fromLoad && work.kind !== 'timer') session.actionLog.learnBackground(work.url ?? work.signature);
}

function isLoading(tab: Tab, last: PastAction): boolean {
  const state = afterActions.get(tab)?.loading.state;
  if (!state) return false;
  const now = performance.now();
  // A document that came late has work of its own.
  last.endedAt = Math.max(last.endedAt, state.committedAt);
  const limits = {
    actedAt: last.endedAt,
    actionMs: last.requestMs,
    navigationEndsAt: last.endedAt + LIMITS.pendingWorkMs + last.requestMs,
  };
  return decide(state, limits, now).next === 'wait';
}

function pauseFor(pending: Pending[]): number {
  const longestLeft = Math.max(0, ...pending.map(({ work }) => work.leftMs ?? 0));
  return Math.min(LONGEST_PAUSE_MS, Math.max(SHORTEST_PAUSE_MS, longestLeft));
}

const NAMES = {
  timer: 'a timer',
  interval: 'a repeating timer',
  frame: 'animation frames',
  slice: 'rendering',
  task: 'a task',
  request: 'a request',
  stream: 'a stream',
  answer: 'the answer of a socket or a worker',
  animation: 'an animation',
};

function noteWorkLeft(task: Task, open: Pending[], waitedFor: Pending[]): void {
  const now = performance.now();
  const ranOut = waitedFor.filter(({ until, fromLoad, work }) => until <= now && !(fromLoad && work.looping));
  const left = [...open.filter(({ work }) => !work.looping), ...ranOut].map(({ work }) => work);
  const names = new Set(left.map(({ kind, url }) => (url ? `a request for ${url}` : NAMES[kind])));
  if (names.size > 0)
    task.note(
      `The page still has work open (${[...names].slice(0, 3).join(', ')}), so it may change yet. \`expect\` waits for a result.`,
    );
}
