/**
 * What the companion uses of Playwright beyond its API, with `playwright-world.ts`. Its two halves share this process, unless the browser is
 * behind `playwright run-server`: then the inner half is out of reach, and these do nothing.
 */
import type { JSHandle, Page, Request } from 'playwright-core';

interface Owned {
  _guid: string;
  _connection: { toImpl?(outer: object): unknown };
}

interface Dispatcher {
  _object: unknown;
  _dispose(reason: 'gc'): void;
}

interface Dispatchers {
  _dispatcherByGuid: Map<string, Dispatcher>;
}

/** What the page gives for one frame. Playwright goes on into the frames of `iframeRefs`. */
interface FrameSnapshot {
  iframeRefs: string[];
  iframeDepths: Record<string, number>;
}

interface Selectors {
  frame: { _page: object };
  callOnSelector(target: unknown, work: unknown, argument: unknown): Promise<{ result: unknown } | null>;
}

/** How many more child frames a snapshot may enter, and how many it has had to leave out. */
export interface FrameAllowance {
  left: number;
  skipped: number;
}

const allowances = new WeakMap<object, FrameAllowance>();
let snapshotsAdapted = false;

function dispatcherOf(outer: object): Dispatcher | undefined {
  const { _guid: guid, _connection: connection } = outer as Owned;
  return (connection.toImpl?.(connection) as Dispatchers | undefined)?._dispatcherByGuid.get(guid);
}

/** When a page or its browser closes, the inner half goes first. Playwright's own call then says what happened. */
export function innerHalfOf<Inner>(outer: object): Inner | undefined {
  return dispatcherOf(outer)?._object as Inner | undefined;
}

/** Drops both halves of an object, as Playwright does by itself only when it has 10,000 or 100,000 of the kind. */
export function forgetObject(object: Request | JSHandle): void {
  dispatcherOf(object)?._dispose('gc');
}

/** Makes the page's next snapshot work at any depth, and enter no more frames than `allowance` has left. */
export function prepareSnapshot(page: Page, allowance: FrameAllowance): void {
  const frame = innerHalfOf<{ selectors: Selectors }>(page.mainFrame());
  if (!frame) return;
  allowances.set(frame.selectors.frame._page, allowance);
  if (!snapshotsAdapted) sendSnapshotsAsText(Object.getPrototypeOf(frame.selectors) as Selectors);
  snapshotsAdapted = true;
}

/** Chromium refuses to send a deeply nested value, and Playwright then asks again until its time is up. */
function sendSnapshotsAsText(prototype: Selectors): void {
  const original = prototype.callOnSelector;
  prototype.callOnSelector = async function (this: Selectors, target, work, argument) {
    if (!String(work).includes('.ariaSnapshotJSON(')) return original.call(this, target, work, argument);
    const asText = `(found, options) => JSON.stringify((${String(work)})(found, options))`;
    const answer = await original.call(this, target, asText, argument);
    if (!answer) return answer;
    const result = JSON.parse(answer.result as string) as FrameSnapshot;
    const allowance = allowances.get(this.frame._page);
    if (allowance && (argument as { mode?: string }).mode === 'ai') {
      const shown = result.iframeRefs.filter((ref) => ref in result.iframeDepths);
      result.iframeRefs = shown.slice(0, allowance.left);
      allowance.left -= result.iframeRefs.length;
      allowance.skipped += shown.length - result.iframeRefs.length;
    }
    return { ...answer, result };
  };
}
