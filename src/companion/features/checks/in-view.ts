import type { ElementHandle, Locator } from 'playwright-core';
import { Held, holdersOf } from '../../page-calls/page-code';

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

/** The same, but only what no scrolling would mend, and only of the frames around the element. */
export async function obstacleAround({ frame }: Held): Promise<string | undefined> {
  for await (const holder of holdersOf(frame)) {
    const obstacle = await holder.call('whyUnseen');
    if (obstacle) return `in a frame that is ${obstacle}`;
  }
  return undefined;
}

/** Whether any match of the locators is visible. The first mostly is, which spares a handle for each. */
export async function anyIsVisible(matches: { locator: Locator }[]): Promise<boolean> {
  const isVisible = async (handle: ElementHandle): Promise<boolean> => {
    const element = await Held.of(handle);
    return !((await element.call('whyUnseen')) ?? (await obstacleAround(element)));
  };
  for (const { locator } of matches)
    for (const some of [locator.visible().first(), locator.visible()])
      if ((await Promise.all((await some.elementHandles()).map(isVisible))).includes(true)) return true;
  return false;
}
