import { beginClickWatch, endClickWatch, prepareClick, watchClick } from '../in-page/click';
import { isUsable } from '../in-page/direct';
import type { Task } from '../state/task';
import { stillnessQuery } from '../state/stillness';
import type { Verdict } from './click-outcome';
import { directTargetToUse } from './direct';
import { rawInput } from './on-element';

/** Gives `undefined` if it did not try. The verdict arrives while the page settles. */
export async function clickDirectly(task: Task, target: string): Promise<{ verdict: Verdict } | undefined> {
  const { page } = task;
  const direct = await directTargetToUse(task, target);
  if (!direct) return undefined;
  const { world, call, find, selector } = direct;
  const point = await call(prepareClick, find, isUsable, beginClickWatch, watchClick, selector, stillnessQuery(task));
  if (!point) return undefined;
  let verdict;
  try {
    await rawInput(task, () => page.mouse.click(point.x, point.y));
  } finally {
    verdict = world.call(endClickWatch);
  }
  return { verdict };
}
