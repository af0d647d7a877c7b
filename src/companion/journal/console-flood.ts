import type { BrowserContext, Page } from 'playwright-core';
import { LIMITS } from '../../protocol/limits';
import { ignore } from '../../system/errors';
import { brakeConsole } from './console-brake';

/** A page can log faster than Playwright reads, and every answer of the browser then waits behind a growing queue. */
export class ConsoleFloods {
  /** All messages so far. While it grows, the browser is alive. */
  heard = 0;
  private readonly counts = new WeakMap<Page, { since: number; count: number }>();

  constructor(private readonly note: (text: string) => void) {}

  watch(context: BrowserContext): void {
    context.on('console', (message) => {
      this.heard++;
      const page = message.page();
      if (page && this.reachesFlood(page)) this.brake(page);
    });
  }

  private reachesFlood(page: Page): boolean {
    let recent = this.counts.get(page);
    if (!recent || performance.now() - recent.since > LIMITS.floodMs)
      this.counts.set(page, (recent = { since: performance.now(), count: 0 }));
    return ++recent.count === LIMITS.floodMessages;
  }

  private brake(page: Page): void {
    for (const frame of page.frames()) frame.evaluate(brakeConsole, LIMITS.floodedMessagesASecond).catch(ignore);
    this.note(
      `The page ${page.url()} floods its console. While it does, messages beyond ${LIMITS.floodedMessagesASecond} a second are dropped, except errors.`,
    );
  }
}
