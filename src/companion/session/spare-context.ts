import { isDeepStrictEqual } from 'node:util';
import type { Browser, BrowserContext, BrowserContextOptions } from 'playwright-core';
import { ignore } from '../../system/errors';
import { answerNextCall } from '../playwright/server-calls';

/** A context with one blank tab, made while a flow runs so that the next flow need not wait for it. */
export class SpareContext {
  private ready?: { options: BrowserContextOptions; context: Promise<BrowserContext | undefined> };
  /** The options of a flow that has none of its own, which most have not. */
  usual?: BrowserContextOptions;

  prepare(browser: Browser): void {
    const { usual: options } = this;
    if (this.ready || !options) return;
    const make = async (): Promise<BrowserContext> => {
      const context = await browser.newContext(options);
      await context.newPage();
      return context;
    };
    this.ready = { options, context: make().catch(ignore) };
  }

  /** Waits for it, as a context that is half made could not be told from one that a flow has opened. */
  async peek(): Promise<BrowserContext | undefined> {
    return this.ready?.context;
  }

  /** Gives it away if it has these options. Its next new tab is the one that it has. */
  async take(options: BrowserContextOptions): Promise<BrowserContext | undefined> {
    if (!isDeepStrictEqual(this.ready?.options, options)) return undefined;
    const context = await this.peek();
    this.ready = undefined;
    const [page] = context?.pages() ?? [];
    if (!context || !page) return undefined;
    answerNextCall(context, 'newPage', async () => page);
    return context;
  }
}
