import { setFlagsFromString } from 'node:v8';
import type { BrowserContext, Request } from 'playwright-core';
import { LIMITS } from '../../protocol/limits';
import { forgetObject } from '../playwright/inner-half';

/** More than the journal lists, as requests do not end in the order in which they began. */
const KEPT = LIMITS.logEntries + 200;

let heapIsTight = false;

/** Playwright keeps a tab's last 10,000 requests with their responses, long after any command can name them. */
export function releaseFinishedRequests(context: BrowserContext): void {
  const kept: Request[] = [];
  const onEnd = (request: Request): void => {
    if (kept.push(request) <= KEPT) return;
    forgetObject(kept.shift()!);
    // Each request now dies old, and V8 would let the heap grow to four times what is alive before it collects those.
    if (!heapIsTight) setFlagsFromString('--heap-growing-percent=30');
    heapIsTight = true;
  };
  context.on('requestfinished', onEnd);
  context.on('requestfailed', onEnd);
}
