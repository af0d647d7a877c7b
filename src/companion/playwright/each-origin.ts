// Playwright reaches the storage of an origin through a hidden tab, which asks no server and which no listener hears of.
// Its API lends that tab to nobody.
import type { BrowserContext } from 'playwright-core';
import { innerHalfOf } from './inner-half';

interface InnerFrame {
  evaluateExpression(progress: unknown, script: string, options: { world: 'utility' }): Promise<string>;
}

interface InnerContext {
  storageState(progress: unknown): Promise<object>;
  visitOrigins(
    progress: unknown,
    origins: string[],
    visit: (frame: InnerFrame, origin: string) => Promise<void>,
  ): Promise<void>;
  addVisitedOrigin(origin: string): void;
}

/** Runs each origin's script there, and gives the results. Gives nothing in a remote browser. */
export async function runInOrigins(
  context: BrowserContext,
  scripts: Map<string, string>,
): Promise<Map<string, string> | undefined> {
  const inner = innerHalfOf<InnerContext>(context);
  if (!inner) return undefined;
  const results = new Map<string, string>();
  // Only a call of the API has the `progress` that the visit needs, so one is diverted.
  inner.storageState = async (progress) => {
    Reflect.deleteProperty(inner, 'storageState');
    await inner.visitOrigins(progress, [...scripts.keys()], async (frame, origin) => {
      results.set(origin, await frame.evaluateExpression(progress, scripts.get(origin)!, { world: 'utility' }));
    });
    return { cookies: [], origins: [] };
  };
  await context.storageState();
  return results;
}

/** Loading a state makes Playwright forget the origins that are open, so what they store next would not be saved. */
export function rememberOpenOrigins(context: BrowserContext): void {
  const urls = context.pages().flatMap((page) => page.frames().map((frame) => frame.url()));
  for (const url of urls.filter((each) => each.startsWith('http')))
    innerHalfOf<InnerContext>(context)?.addVisitedOrigin(new URL(url).origin);
}
