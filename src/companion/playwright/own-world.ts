/** The world in which Playwright runs its selector engine, reached through its inner half. Chromium only. */
import { setImmediate } from 'node:timers/promises';
import type { Locator, Page } from 'playwright-core';
import { innerHalfOf } from './inner-half';

export interface Reply {
  result: { value?: unknown };
  exceptionDetails?: unknown;
}

interface InnerContext {
  delegate: { _contextId: number; _client: { send(method: string, params: object): Promise<Reply> } };
  injectedScript(): Promise<{ _objectId: string }>;
}

interface InnerFrame {
  existingContext(world: 'utility'): InnerContext | null;
  _page: { browserContext: { selectors(): { parseSelector(selector: string, strict: boolean): { world: string } } } };
}

export interface UtilityWorld {
  evaluate(params: object): Promise<Reply>;
  /** The first call in a document sends the engine there, unless Playwright has. */
  callOnEngine(params: object): Promise<Reply>;
}

export function utilityWorldOf(page: Page): UtilityWorld | undefined {
  const context = innerHalfOf<InnerFrame>(page.mainFrame())?.existingContext('utility');
  if (!context) return undefined;
  const { _client: client, _contextId: contextId } = context.delegate;
  // Events reach the outer half a turn later, and a reply must not overtake those that came before it.
  const send = async (method: string, params: object): Promise<Reply> =>
    setImmediate(await client.send(method, params));
  return {
    evaluate: (params) => send('Runtime.evaluate', { ...params, contextId }),
    callOnEngine: async (params) =>
      send('Runtime.callFunctionOn', { ...params, objectId: (await context.injectedScript())._objectId }),
  };
}

/** The locator in the engine's terms, if it stays in one frame and Playwright would look for it in that world. */
export function engineSelectorOf(page: Page, locator: Locator): string | undefined {
  const { _selector: selector } = locator as unknown as { _selector: string };
  const selectors = innerHalfOf<InnerFrame>(page.mainFrame())?._page.browserContext.selectors();
  const inOneFrame = !selector.includes('internal:control');
  return inOneFrame && selectors?.parseSelector(selector, false).world === 'utility' ? selector : undefined;
}
