import { beginClickWatch, endClickWatch, prepareClick, watchClick } from './click.page';
import { isUsable } from '../../targets/matches.page';
import type { Task } from '../../session/task';
import { stillnessQuery } from '../../waiting/stillness';
import type { Verdict } from './click-verdict';
import { directTargetToUse } from '../../targets/direct';
import { rawInput } from '../../targets/on-element';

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
