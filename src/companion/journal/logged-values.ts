import type { BrowserContext, JSHandle } from 'playwright-core';
import { ignore } from '../../system/errors';
import { forgetObject } from '../playwright/inner-half';

/** `run-code` may still read the latest. */
const KEPT = 1000;
/** A release costs more than the message did, so in a flood only this process lets go of a value. */
const MOST_RELEASES_A_SECOND = 500;

/** Playwright keeps each value that a page logs, here and in the page, until the document goes. */
export function releaseLoggedValues(context: BrowserContext): void {
  const kept: JSHandle[] = [];
  let [second, releases] = [0, 0];
  context.on('console', (message) => {
    const now = Math.floor(performance.now() / 1000);
    if (now !== second) [second, releases] = [now, 0];
    for (const old of kept.splice(0, kept.length - KEPT)) {
      if (++releases <= MOST_RELEASES_A_SECOND) old.dispose().catch(ignore);
      else forgetObject(old);
    }
    for (const value of message.args()) kept.push(value);
  });
}
