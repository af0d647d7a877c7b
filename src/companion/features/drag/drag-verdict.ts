import { LIMITS } from '../../../protocol/limits';
import { cannotTell, didNot, happened, type Verdict } from '../../../protocol/verdict';
import { Failure, ignore } from '../../../system/errors';
import { poll, unlessAborted } from '../../../system/time';
import type { Held } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import type { DragAim } from './aim.page';
import type { DragReport, DragWatch } from './changes.page';

export interface Dropped {
  from: string;
  /** Such as "onto #bin" or "by 10,0". */
  where: string;
  watches: Held<DragWatch>[];
  aim?: Held<DragAim>;
  /** For a drag that began on a canvas. */
  looksDifferent?: () => Promise<boolean>;
}

export async function dragVerdict(
  task: Task,
  { from, where, watches, aim, looksDifferent }: Dropped,
): Promise<Verdict> {
  const fail = (why: string): Verdict => didNot(new Failure('not-actionable', `${why} --force skips this check.`));
  let dropped = false;
  const look = async (): Promise<DragReport | undefined> => {
    task.allow(LIMITS.mainFrameMs);
    const asked = watches.map((each) => each.use('report', { dropped, scrollCounts: !aim }));
    const reports = await unlessAborted(task.signal, Promise.all(asked).catch(ignore));
    if (!reports) return undefined;
    const any = (key: keyof DragReport): boolean => reports.some((each) => each[key]);
    dropped = any('dropped');
    return { ...reports[0]!, dropped, changed: any('changed'), restless: any('restless') };
  };
  const isRefused = (report: DragReport): boolean => report.native && !report.dropped && !report.moved;
  const isFinal = (report?: DragReport): boolean => !report || isRefused(report) || report.moved || report.changed;
  const late = (): { until: number; signal: AbortSignal } => ({
    until: performance.now() + LIMITS.dragResultMs,
    signal: task.signal,
  });

  let report = await poll(look, isFinal, late());
  if (report && !isRefused(report) && !report.moved && report.changed && report.restless) {
    await Promise.all(watches.map((each) => each.use('distrust').catch(ignore)));
    report = await poll(look, (now) => !now?.changed, late());
  }
  // The document was there at the release, and has been left since.
  if (!report) return happened();
  if (report.tookOther) return fail(`The page dragged something else than ${from}. Check what it did with that.`);
  if (isRefused(report)) return fail(`The page refused the drop of ${from} ${where}: nothing there accepts it.`);
  if (!report.moved && !report.changed && !(await looksDifferent?.())) {
    const advice = report.dropped
      ? 'The page got the drop, and shows no result of it.'
      : 'It may have a handle to drag it by, be there already, or not be allowed there.';
    return cannotTell(`Dragging ${from} ${where} changed nothing. ${advice}`, 'force');
  }
  const missed = async (): Promise<boolean | undefined> => aim?.use('missedSide');
  if (await poll(missed, (still) => !still, late()))
    return fail(`${from} was dropped, but it did not end up ${where}. Check where the page has put it.`);
  return happened();
}
