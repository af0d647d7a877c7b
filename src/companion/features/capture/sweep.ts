import { LIMITS } from '../../../protocol/limits';
import { poll } from '../../../system/time';
import type { Task } from '../../session/task';
import { letPageRun } from '../../waiting/page-turn';
import { waitForPendingWork } from '../../waiting/pending-work';
import { act } from '../../waiting/settle';
import type { Subject } from './subject';

/** Scrolls through the subject as a reader would, so that the page loads and draws what it keeps for then. */
export async function sweep(task: Task, subject: Subject): Promise<void> {
  const loading = await scrollThrough(task, subject);
  if (loading > 0) subject.gaps.push(`The screenshot lacks images that are still loading: ${loading}.`);
}

/** Gives the number of images that have not loaded at the end. */
async function scrollThrough(task: Task, subject: Subject): Promise<number> {
  const height = async (): Promise<number> => (await subject.own.use('measure')).height;
  const first = await height();
  let [y, screens, end] = [0, 0, first];
  const scrollToEnd = async (): Promise<void> => {
    do {
      let [x, next] = [0, y];
      for (let more = true; more && screens++ < LIMITS.screensScrolled;) {
        const { box, shown } = await task.limit(subject.show({ x, y }));
        await letPageRun(task, task.tab, 'frame');
        const right = shown.x + shown.width - box.x;
        more = right > x + 1 && right < box.width - 1;
        [x, next] = [right, shown.y + shown.height - box.y];
      }
      if (next <= y + 1) return;
      y = next;
    } while (y < end - 1);
  };
  for (let growths = 0; ; growths++) {
    await act(task, scrollToEnd);
    await waitForPendingWork(task, { quiet: true });
    const loading = await imagesLoading(task, subject);
    const now = await height();
    if (screens > LIMITS.screensScrolled)
      subject.gaps.push(`What loads only in view may be missing from the image below ${Math.round(y)} px.`);
    else if (now > end + 1 && (growths === LIMITS.pageGrowths || now > first + LIMITS.pageGrowthPx))
      subject.gaps.push('The page keeps growing as it is scrolled. The image ends with what had loaded by then.');
    if (now <= end + 1 || subject.gaps.length > 0) return loading;
    [y, end] = [Math.min(y, end), now];
  }
}

function imagesLoading(task: Task, subject: Subject): Promise<number> {
  return poll(
    () => task.limit(subject.own.use('loadingImages')),
    (count) => count === 0,
    { until: performance.now() + LIMITS.imagesMs, signal: task.signal },
  );
}
