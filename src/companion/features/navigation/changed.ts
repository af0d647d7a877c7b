import { LIMITS } from '../../../protocol/limits';
import { happened, type Verdict } from '../../../protocol/verdict';
import { ignore } from '../../../system/errors';
import type { Task } from '../../session/task';
import { untilSettled } from '../../waiting/before-command';
import { act } from '../../waiting/settle';
import { reportsOf, type FrameReport } from '../../waiting/work-reports';

/** When a frame was last loaded or changed, by the companion's clock. */
function changedAt(reports: FrameReport[]): number {
  return Math.max(...reports.map(({ report, at }) => (report ? at - (report.unchangedMs ?? report.documentAgeMs) : 0)));
}

/** A hot update comes in pieces, and its requests may have begun before this command did. */
function isUpdating(reports: FrameReport[], since: number): boolean {
  const asks = ({ report, at }: FrameReport): boolean =>
    !report || report.work.some((work) => work.kind === 'request' && !work.looping && at - work.causeAgeMs > since);
  return reports.some(asks) || performance.now() - changedAt(reports) < LIMITS.stableMs;
}

/** Returns when the page has changed or reloaded since the last command ended, and its pending work is done. */
export async function waitForChange(task: Task): Promise<Verdict> {
  const { tab, session } = task;
  const since = session.actionLog.lastCommandEndedAt;
  const look = (): Promise<FrameReport[]> => (task.allow(LIMITS.mainFrameMs), reportsOf(tab));
  const hasChanged = (reports: FrameReport[]): boolean => changedAt(reports) > since;
  const untilChanged = async (): Promise<void> => {
    if (!hasChanged(await task.retry(look, hasChanged))) {
      const what = session.settings.pageScript ? 'change' : 'reload, which is all that --no-page-script lets one see,';
      throw task.timedOut('action', `The page did not ${what}`);
    }
    await tab.page.waitForLoadState('load', task.limits()).catch(ignore);
    const until = performance.now() + LIMITS.pendingWorkMs;
    while (performance.now() < until && isUpdating(await look(), since)) await task.pause(25);
  };
  await act(task, untilChanged, { since });
  await untilSettled(task);
  return happened();
}
