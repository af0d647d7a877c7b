// Playwright takes a snapshot frame by frame and joins the parts. This has our page code take each part in its place,
// which numbers the refs, can list controls instead of a tree, and sends text: Chromium refuses a deeply nested value.
import type { Page } from 'playwright-core';
import type { FrameSnapshot } from './engine.page';
import { playwrightMoved } from './moved';
import { framesOfSelector, innerFrameOf, type InnerFrame } from './own-world';

/** Gives the snapshot of the selector's first match in a frame, if there is one. */
export type FrameSnapshotter = (
  frame: InnerFrame,
  parsed: object,
  options: object,
) => Promise<FrameSnapshot | undefined>;

interface Selectors {
  frame: InnerFrame;
  callOnSelector(target: { selector: string }, work: unknown, options: unknown): Promise<object | null>;
}

const snapshotters = new WeakMap<object, FrameSnapshotter>();
let hooked = false;

export async function withSnapshotter<Value>(
  page: Page,
  snapshotter: FrameSnapshotter,
  take: () => Promise<Value>,
): Promise<Value> {
  const main = innerFrameOf(page.mainFrame());
  if (!main) return take();
  if (!hooked) hook(Object.getPrototypeOf(main.selectors) as Selectors);
  hooked = true;
  let asked = false;
  snapshotters.set(main._page, (...args) => ((asked = true), snapshotter(...args)));
  const taken = await take();
  if (!asked) throw playwrightMoved('snapshot-hook');
  return taken;
}

function hook(prototype: Selectors): void {
  const original = prototype.callOnSelector;
  prototype.callOnSelector = async function (this: Selectors, target, work, options) {
    const snapshotter = snapshotters.get(this.frame._page);
    if (!snapshotter || (options as { mode?: string })?.mode !== 'ai' || !String(work).includes('.ariaSnapshotJSON('))
      return original.call(this, target, work, options);
    for (const { frame, parsed } of await framesOfSelector(this.frame, target.selector)) {
      const result = await snapshotter(frame, parsed, options as object);
      if (result) return { frame, result };
    }
    return null;
  };
}
