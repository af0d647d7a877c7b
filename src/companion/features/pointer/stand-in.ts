import { ignore } from '../../../system/errors';
import type { Task } from '../../session/task';
import { findToUse, lastingLocator, type Found } from '../../targets/find';
import { reading } from '../../targets/survey';

export interface Aimed {
  found: Found;
  position?: { x: number; y: number };
  /** The page code has made the checks before the press, since Playwright's would never pass. */
  isReady?: boolean;
}

/** Finds the element that the pointer is to go to, which is the target's own label or shape if that lies in its way. */
export async function findToPointAt(
  task: Task,
  target: string,
  given: Omit<Aimed, 'found'> & { force?: boolean },
  hovering = false,
): Promise<Aimed> {
  if (given.force || given.position) return { found: await findToUse(task, target), position: given.position };
  const found = await findToUse(task, target, reading('standInFor', hovering));
  if (!found.value) return { found };
  const { surface, point, onlyHover, isReady } = found.value;
  const element = surface ?? found.element;
  const locator = surface
    ? found.frame.locator(await surface.with({ withEngine: true }).call('lastingSelector'))
    : found.locator;
  const box = await locator.boundingBox(task.limits());
  const position = box ? { x: box.width / 2 + point.x, y: box.height / 2 + point.y } : undefined;
  if (onlyHover) {
    await locator.hover({ position, force: true, ...task.limits() }).catch(ignore);
    return { found };
  }
  // An exported test would be refused at the target itself.
  const lasting = surface && (await lastingLocator(surface, locator).catch(ignore));
  if (lasting) task.findings.locators.push([target, lasting]);
  return { found: { ...found, element, locator }, position, isReady };
}
