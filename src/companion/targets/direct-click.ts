import { beginClickWatch, endClickWatch, prepareClick, watchClick } from '../in-page/click';
import { isUsable, onlyMatch } from '../in-page/direct';
import type { Task } from '../state/task';
import type { Verdict } from './click-outcome';
import { worldFor } from './direct';
import { rawInput } from './on-element';

/** Gives `undefined` if it did not try. The verdict arrives while the page settles. */
export async function clickDirectly(task: Task, target: string): Promise<{ verdict: Verdict } | undefined> {
  const { page } = task;
  const world = worldFor(task, target);
  const point = await world?.call(prepareClick, onlyMatch, isUsable, beginClickWatch, watchClick, target);
  if (!world || !point) return undefined;
  let verdict;
  try {
    await rawInput(task, () => page.mouse.click(point.x, point.y));
  } finally {
    verdict = world.call(endClickWatch);
  }
  return { verdict };
}
