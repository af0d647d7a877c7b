import { ignore } from '../../../system/errors';
import { sightOf, type SightQuestion } from './in-view.page';
import type { Task } from '../../session/task';
import { readDirectly } from '../../targets/direct';
import { reading, type Match } from '../../targets/find';

/** What keeps a person from seeing the match, in its own document or in those around it. */
export async function obstacleToSight(
  task: Task,
  target: string,
  { locator, frame }: Match<unknown>,
  question: SightQuestion = {},
): Promise<string | undefined> {
  const direct = frame?.parentFrame() ? undefined : await readDirectly(task, target, sightOf, question);
  let sight = (direct ?? (await reading(target, sightOf, question)(locator))).value;
  if (!sight) return question.lasting ? undefined : 'hidden';
  if (sight.obstacle || direct) return sight.obstacle;
  // A ref or a frame locator can lead into another frame than the one that was asked.
  const [handle] = await locator.elementHandles();
  let inside = await handle?.ownerFrame().finally(() => handle.dispose().catch(ignore));
  for (; inside?.parentFrame(); inside = inside.parentFrame()) {
    const holder = await inside.frameElement();
    const asked: SightQuestion = { ...question, inner: sight.points };
    sight = await holder.evaluate(sightOf, asked).finally(() => holder.dispose().catch(ignore));
    if (sight.obstacle) return `in a frame that is ${sight.obstacle}`;
  }
  return undefined;
}
