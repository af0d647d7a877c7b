import { LIMITS } from '../../../protocol/limits';
import { poll } from '../../../system/time';
import type { Task } from '../../session/task';
import { letPageRun } from '../../waiting/page-turn';
import { waitForPendingWork } from '../../waiting/pending-work';
import { act } from '../../waiting/settle';
import type { Subject } from './subject';

/** Scrolls through the subject as a reader would, so that the page loads and draws what it keeps for then. */
export async function sweep(task: Task, subject: Subject): Promise<void> {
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
    await imagesLoaded(task, subject);
    const now = await height();
    if (screens > LIMITS.screensScrolled)
      return task.note(`What loads only in view may be missing from the image below ${Math.round(y)} px.`);
    if (now <= end + 1) return;
    if (growths === LIMITS.pageGrowths || now > first + LIMITS.pageGrowthPx)
      return task.note('The page keeps growing as it is scrolled. The image ends with what had loaded by then.');
    [y, end] = [Math.min(y, end), now];
  }
}

async function imagesLoaded(task: Task, subject: Subject): Promise<void> {
  const loading = await poll(
    () => task.limit(subject.own.use('loadingImages')),
    (count) => count === 0,
    { until: performance.now() + LIMITS.imagesMs, signal: task.signal },
  );
  if (loading > 0) task.note(`The screenshot lacks images that are still loading: ${loading}.`);
}
