// Which of a page's open work is an action's own and has an end to come, so that a read before that end is in doubt.
import type { ReportedWork, WorkReport } from '../injected/page-script/ask';
import { LIMITS } from '../../protocol/limits';
import type { PastAction } from '../journal/action-log';

/** A read needs the results of the last action. What leaves the page must only not cut a save short. */
export type Concern = 'results' | 'saves';

/** Names the work. `now` is when the report came. */
export function ownWorkIn(report: WorkReport, actions: PastAction[], now: number, concern: Concern): string[] {
  // A script is mostly a read, and does not take the place of the action before it.
  const last = actions.findLast(({ script }) => !script) ?? actions[0];
  return report.work.flatMap((work) => {
    const action = actions.findLast(({ startedAt }) => startedAt <= now - work.causeAgeMs);
    if (!action || action.startedAt <= now - report.documentAgeMs) return [];
    if (concern === 'saves') return isSave(work) ? `the request to ${work.url}` : [];
    return (action.startedAt >= last!.startedAt && nameIfOwed(work)) || [];
  });
}

function isSave({ kind, write, repeats, outlivesPage }: ReportedWork): boolean {
  return kind === 'request' && Boolean(write) && !repeats && !outlivesPage;
}

function nameIfOwed(work: ReportedWork): string | false {
  const { kind, url, repeats, advances, delayMs = 0 } = work;
  if (repeats === 'same' || (repeats === 'paced' && !advances)) return false;
  if (kind === 'request') return !work.unheard && `the request to ${url}`;
  // A feed that has had time to show something, and shows no progress, is a subscription.
  if (kind === 'stream')
    return (
      (!work.mayStayOpen || Boolean(advances) || work.trailAgeMs! < LIMITS.pendingWorkMs) && `the stream from ${url}`
    );
  if (!advances) return false;
  if (kind === 'answer') return 'an answer that a socket or a worker sends in parts';
  if (kind === 'slice') return !work.ticking && 'its rendering';
  const steps = (kind === 'timer' || kind === 'interval') && work.looping && delayMs < LIMITS.timerMs;
  return Boolean(steps) && `a chain of steps, one every ${delayMs}ms`;
}
