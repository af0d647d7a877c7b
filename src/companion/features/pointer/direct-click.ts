import { ignore } from '../../../system/errors';
import type { Held } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import { allowsDirectPath } from '../../targets/find';
import { rawInput } from '../../targets/on-element';
import { actIfAble } from '../../waiting/settle';
import { followClick, outcomeOf } from './click-verdict';
import type { ClickOutcome } from './click.page';

/** Clicks an element that is ready now, and waits for what that sets off. Gives `undefined` if the page got no press. */
export async function clickDirectly(
  task: Task,
  verb: string,
  element: Held,
): Promise<{ outcome?: ClickOutcome } | undefined> {
  if (!allowsDirectPath(task, element)) return undefined;
  // The outcome arrives while the page settles.
  let watched: Promise<ClickOutcome | undefined> | undefined;
  const press = async (): Promise<boolean> => {
    const point = await element.call('prepareClick').catch(ignore);
    if (!point) return false;
    const end = followClick(element.frame);
    try {
      await rawInput(task, () => task.page.mouse.click(point.x, point.y));
    } finally {
      watched = end();
    }
    return true;
  };
  if (!(await actIfAble(task, press))) return undefined;
  const outcome = await outcomeOf(task, verb, watched!);
  return outcome === 'swallowed' ? undefined : { outcome };
}
