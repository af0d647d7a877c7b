import { holdersOf, type Held } from '../../page-calls/page-code';

/** What keeps a person from seeing the element now, in its own document or in those around it. */
export async function obstacleToSight(element: Held): Promise<string | undefined> {
  let { obstacle, points } = await element.call('sightOf');
  if (obstacle) return obstacle;
  for await (const holder of holdersOf(element.frame)) {
    ({ obstacle, points } = await holder.call('sightOf', points));
    if (obstacle) return `in a frame that is ${obstacle}`;
  }
  return undefined;
}

/** The same, but only what no scrolling would mend. */
export async function lastingObstacleOf(element: Held): Promise<string | undefined> {
  const own = await element.call('lastingObstacle');
  if (own) return own;
  for await (const holder of holdersOf(element.frame)) {
    const obstacle = await holder.call('lastingObstacle');
    if (obstacle) return `in a frame that is ${obstacle}`;
  }
  return undefined;
}
