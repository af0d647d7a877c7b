/** Has a function of ours run in each frame that a snapshot enters, in Playwright's isolated world, where refs live. */
import type { Page } from 'playwright-core';
import { refsOf } from './refs.page';
import { innerHalfOf } from './inner-half';

interface Selectors {
  frame: { _page: object };
  callOnSelector(target: unknown, work: unknown, argument: unknown): Promise<{ result: unknown } | null>;
}

/** By page: the highest number that a ref of its main frame has had, and the shaper of the snapshot being taken. */
const pages = new WeakMap<object, { lastRef: number; shaper?: string }>();
let hooked = false;

function selectorsOf(page: Page): Selectors | undefined {
  return innerHalfOf<{ selectors: Selectors }>(page.mainFrame())?.selectors;
}

export function canShapeSnapshots(page: Page): boolean {
  return selectorsOf(page) !== undefined;
}

/**
 * `shaper` is the source of a function that gives one frame's snapshot. It is called with
 * `{ injected, refs, scope, boxes }` and with a function that takes Playwright's own.
 */
export async function withShaper<Value>(
  page: Page,
  shaper: string | undefined,
  take: () => Promise<Value>,
): Promise<Value> {
  const selectors = selectorsOf(page);
  if (!selectors) return take();
  if (!hooked) hook(Object.getPrototypeOf(selectors) as Selectors);
  hooked = true;
  const record = pages.get(selectors.frame._page) ?? { lastRef: 0 };
  pages.set(selectors.frame._page, record);
  record.shaper = shaper;
  return take().finally(() => (record.shaper = undefined));
}

function hook(prototype: Selectors): void {
  const original = prototype.callOnSelector;
  prototype.callOnSelector = async function (this: Selectors, target, work, argument) {
    const record = pages.get(this.frame._page);
    if (
      !record ||
      (argument as { mode?: string } | undefined)?.mode !== 'ai' ||
      !String(work).includes('.ariaSnapshotJSON(')
    )
      return original.call(this, target, work, argument);
    const shaped = `(found, options) => {
      const refs = (${refsOf})(found.injected, ${record.lastRef});
      const call = { injected: found.injected, refs, scope: found.elements[0], boxes: options.boxes };
      const snapshot = (${record.shaper ?? '(_, tree) => tree()'})(call, () => (${String(work)})(found, options));
      return { ...snapshot, lastRef: window === top ? refs.last : 0 };
    }`;
    const answer = await original.call(this, target, shaped, argument);
    if (answer) record.lastRef = Math.max(record.lastRef, (answer.result as { lastRef: number }).lastRef);
    return answer;
  };
}
