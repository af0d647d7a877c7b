import type { Frame } from 'playwright-core';
import { LIMITS } from '../../../protocol/limits';
import { ignore } from '../../../system/errors';
import { TIMED_OUT, unlessAborted, within } from '../../../system/time';
import { callIn, holdersOf, type Held } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import { rawInput } from '../../targets/on-element';
import { letPageRun } from '../../waiting/page-turn';
import type { DragWatch } from './changes.page';
import type { Point } from './places.page';

const RELEASE_CAP_MS = 2000;

/** Turns points of a frame into points of the window, and back. */
export async function viewOf(
  frame: Frame,
  { scroll = false } = {},
): Promise<Record<'outward' | 'inward', (point: Point) => Point>> {
  let [x, y, scale] = [0, 0, 1];
  for await (const holder of holdersOf(frame)) {
    const corner = await holder.call('frameCorner', scroll);
    [x, y, scale] = [corner.x + x * corner.scale, corner.y + y * corner.scale, scale * corner.scale];
  }
  return {
    outward: (point) => ({ x: x + point.x * scale, y: y + point.y * scale }),
    inward: (point) => ({ x: (point.x - x) / scale, y: (point.y - y) / scale }),
  };
}

export const distance = (one: Point, other: Point): number => Math.hypot(one.x - other.x, one.y - other.y);

export const partWay = (from: Point, to: Point, share: number): Point => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/** The mouse during one drag. The page draws a frame after each move, as it would under a hand. */
export class Hand {
  at: Point;

  constructor(
    private readonly task: Task,
    private readonly start: Point,
    private readonly watches: Held<DragWatch>[],
  ) {
    this.at = start;
  }

  async press(): Promise<void> {
    const { task } = this;
    await rawInput(task, () => task.page.mouse.move(this.at.x, this.at.y));
    await rawInput(task, () => task.page.mouse.down());
    await letPageRun(task, task.tab, 'frame');
    const holdMs = await unlessAborted(task.signal, this.watches[0]!.use('holdMs', LIMITS.dragHoldMs));
    if (holdMs === 0) return;
    await task.pause(holdMs);
    await letPageRun(task, task.tab, 'frame');
  }

  async moveTo(point: Point): Promise<void> {
    const { task } = this;
    await rawInput(task, () => task.page.mouse.move(point.x, point.y));
    this.at = point;
    await letPageRun(task, task.tab, 'frame');
  }

  async glideTo(point: Point, steps: number): Promise<void> {
    for (let left = steps; left > 0; left--) await this.moveTo(partWay(this.at, point, 1 / left));
  }

  /** Lists ignore the pointer while their items slide, so it stirs once more when they are still. */
  async linger(): Promise<void> {
    const { at } = this;
    await this.untilStill();
    await this.moveTo({ x: at.x + 1, y: at.y });
    await this.moveTo(at);
    await this.untilStill();
  }

  async untilStill(): Promise<void> {
    const { task } = this;
    const giveUpAt = performance.now() + LIMITS.dragRestMs;
    const stirs = (): Promise<unknown[]> => Promise.all(this.watches.map((each) => each.use('stirs').catch(ignore)));
    while (performance.now() < giveUpAt && (await unlessAborted(task.signal, stirs())).some(Boolean))
      await letPageRun(task, task.tab, 'frame');
  }

  release(): Promise<void> {
    return rawInput(this.task, () => this.task.page.mouse.up());
  }

  /** Ends a drag that went nowhere. The release is where the press was, which must not count as a click. */
  async giveUp(frame: Frame): Promise<void> {
    const { task, start } = this;
    task.allow(2 * RELEASE_CAP_MS);
    const guard = await within(RELEASE_CAP_MS, callIn(frame, 'swallowClicks').catch(ignore));
    const release = async (): Promise<void> => {
      const { mouse, keyboard } = task.page;
      // Escape ends the browser's own drag without a drop. With no such drag, it could close a dialog.
      const report = await this.watches[0]!.use('report', { dropped: false, scrollCounts: false }).catch(ignore);
      if (report?.native) await keyboard.press('Escape');
      else await mouse.move(start.x, start.y, { steps: 3 });
      await mouse.up().catch(ignore);
      if (!guard || guard === TIMED_OUT) return;
      await guard.use('abort');
      guard.release();
    };
    await within(RELEASE_CAP_MS, release().catch(ignore));
  }
}
