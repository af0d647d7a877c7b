// Which of a page's open work is pending, as a pure function of the page's report and of the actions so far.
import { LIMITS } from '../../protocol/limits';
import type { ReportedWork, WorkReport } from '../injected/page-script/ask';
import type { PastAction } from '../journal/action-log';

export interface Pending {
  work: ReportedWork;
  /** Whether a page's loading left it, and not an action on that page. */
  fromLoad: boolean;
  action: PastAction;
  /** Past this time it is waited for no longer. */
  until: number;
}

/** `now` is when the report came. With `anyTimer`, a timer counts whatever its delay, if it is due in time. */
export function pendingIn(report: WorkReport, actions: PastAction[], now: number, anyTimer = false): Pending[] {
  const documentBegan = now - report.documentAgeMs;
  const last = actions.at(-1);
  return report.work.flatMap((work) => {
    // A page that is drawing itself after its load is not done, even if a late push or a long chain led to that.
    if (work.kind === 'slice' && !work.ticking && last && last.startedAt <= documentBegan) {
      const until = Math.max(last.endedAt + last.requestMs, last.busyAt ?? 0) + LIMITS.pendingWorkMs;
      return { work, fromLoad: true, action: last, until };
    }
    const action = actions.findLast(({ startedAt }) => startedAt <= now - work.causeAgeMs);
    if (!action || work.kind === 'stream' || work.isBeacon) return [];
    const fromLoad = action.startedAt <= documentBegan;
    const deadline =
      Math.max(action.endedAt, action.busyAt ?? 0) + LIMITS.pendingWorkMs + (work.repeats ? 0 : (work.requestMs ?? 0));
    // Time that was skipped counts too, or a toast that would outlast the wait would be run to its end.
    const skipped = work.kind === 'animation' ? (action.skippedMs ?? 0) : 0;
    const [began, due] = [now - work.ageMs, now + (work.leftMs ?? 0) + skipped];
    const pending = { work, fromLoad, action, until: deadline };
    if (began > deadline || (work.leftMs !== undefined && !endsSoon(work, due, deadline, anyTimer))) return [];
    if (fromLoad && work.looping) {
      // A loop that runs from a page's start is its clock, unless it is a short burst.
      const quick = (work.kind === 'request' ? work.ageMs : (work.delayMs ?? 0)) <= LIMITS.quickLoopMs;
      const until = action.endedAt + LIMITS.loopOfLoadMs;
      return quick && action === last && now < until ? { ...pending, until } : [];
    }
    if (work.isClock && work.ticking && work.delayMs! >= LIMITS.quickLoopMs) return [];
    if (work.idle && due > began + LIMITS.timerMs) return [];
    if (work.kind !== 'request' || work.looping) return pending;
    // The action has given its own requests their time.
    if (fromLoad && began < action.endedAt) return [];
    const until = began + action.requestMs;
    return until > action.endedAt ? { ...pending, until } : [];
  });
}

/** Whether a load that used up its time is still going from one request to the next. An old one may be a long poll. */
export function isStartingUp({ work, documentAgeMs }: WorkReport, last: PastAction, now: number): boolean {
  if (last.startedAt > now - documentAgeMs || last.endedAt - last.startedAt < last.requestMs) return false;
  return work.some(
    ({ kind, repeats, ticking, unheard, mayStayOpen, ageMs }) =>
      (kind === 'request' || kind === 'stream') &&
      !(repeats || ticking || unheard || mayStayOpen) &&
      ageMs < last.requestMs,
  );
}

/** Toasts, clocks and long animations are there to be seen, and are no late result. */
function endsSoon({ kind, delayMs = 0 }: ReportedWork, due: number, deadline: number, anyTimer: boolean): boolean {
  if (kind === 'animation' || anyTimer) return due <= deadline;
  return kind === 'interval' ? delayMs < LIMITS.timerMs : delayMs <= LIMITS.timerMs;
}

/** The URLs of the open requests that hold no action: beacons, and the polls that it has no part in. */
export function backgroundUrls({ work }: WorkReport, actionAgeMs: number): string[] {
  const requests = work.filter(({ kind }) => kind === 'request');
  // A loop of frames may well be what notices the action.
  const isBackground = ({ causeAgeMs, looping, byFrame, isBeacon }: ReportedWork): boolean =>
    Boolean(isBeacon || (causeAgeMs > actionAgeMs && looping && !byFrame));
  return requests.flatMap(({ url }) => (requests.every((each) => each.url !== url || isBackground(each)) ? url! : []));
}
