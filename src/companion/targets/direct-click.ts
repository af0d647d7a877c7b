import { within } from '../../system/time';
import { endClickGuard, prepareClick } from '../in-page/click';
import { isUsable, onlyMatch } from '../in-page/direct';
import type { Task } from '../state/task';
import { worldFor } from './direct';
import { rawInput } from './on-element';

const VERDICT_CAP_MS = 1000;

/** Gives `undefined` if it did not try. Whether the click `landed` is found out while the page settles. */
export async function clickDirectly(task: Task, target: string): Promise<{ landed: Promise<boolean> } | undefined> {
  const { page } = task;
  const world = worldFor(task, target);
  const point = await world?.call(prepareClick, onlyMatch, isUsable, target);
  if (!world || !point) return undefined;
  let verdict;
  try {
    await rawInput(task, () => page.mouse.click(point.x, point.y));
  } finally {
    verdict = world.call(endClickGuard);
  }
  // A click that missed was swallowed, so a page that is leaving or has opened a dialog has had a real one.
  return {
    landed: task.stoppedByDialog
      ? Promise.resolve(true)
      : within(VERDICT_CAP_MS, verdict).then((missed) => missed !== true),
  };
}
