import type { BrowserContext, BrowserContextOptions } from 'playwright-core';
import { playwrightMoved } from './moved';

/** What the context was made with, for which the API has no getter. */
export function optionsOf(context: BrowserContext): BrowserContextOptions {
  const options = Reflect.get(context, '_options') as BrowserContextOptions | undefined;
  if (!options) throw playwrightMoved('context-options');
  return { ...options };
}
