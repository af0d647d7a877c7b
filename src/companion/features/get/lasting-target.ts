import type { Task } from '../../session/task';
import { findToUse } from '../../targets/find';

/** A locator for the element of a ref, which a snapshot would take away if the element's name has changed. */
export async function lastingTarget(task: Task, { target }: { target: string }): Promise<string> {
  return (await (await findToUse(task, target)).normalize()).toString();
}
