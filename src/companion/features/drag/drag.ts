import { can, requireAbility } from '../../../protocol/abilities';
import { happened, type Verdict } from '../../../protocol/verdict';
import { ignore } from '../../../system/errors';
import { callIn, type Held } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import { findOne, findToUse, type Found } from '../../targets/find';
import { onElement } from '../../targets/on-element';
import { waitForOwnEffects } from '../../waiting/pending-work';
import { act } from '../../waiting/settle';
import { findToPointAt } from '../pointer/stand-in';
import type { DragAim, Place } from './aim.page';
import { carryBy, carryTo } from './carry';
import type { DragWatch } from './changes.page';
import { dragVerdict } from './drag-verdict';
import { Hand, viewOf } from './hand';
import type { Point } from './places.page';

/** It has either `endTarget` or `by`. */
export interface DragArgs extends Place {
  startTarget: string;
  endTarget?: string;
  by?: Point;
  force?: boolean;
}

export async function drag(task: Task, args: DragArgs): Promise<Verdict> {
  const { startTarget, endTarget, by, side, position, force } = args;
  if (endTarget !== undefined) await findToUse(task, endTarget);
  const found = await findToUse(task, startTarget);
  const watches: Held<DragWatch>[] = [];
  let aim: Held<DragAim> | undefined;
  let looksDifferent: (() => Promise<boolean>) | undefined;
  try {
    const hand = await act(task, async () => {
      await onElement(task, 'drag', found, () => found.locator.hover({ force, ...task.limits() }));
      // The pointer may have made the page draw either anew.
      const { element } = await findOne(task, startTarget);
      const to = endTarget === undefined ? undefined : await findOne(task, endTarget);
      const start = (await viewOf(element.frame)).outward(await element.call('middleOfSeen'));
      const { engine } = task.session;
      if (to && to.frame !== element.frame && !can(engine, 'drag-across-frames') && (await element.call('isDraggable')))
        requireAbility(engine, 'drag-across-frames', 'this drag');
      if (by) noteIfOutside(task, found, { x: start.x + by.x, y: start.y + by.y });
      if (!force && (await element.call('isOnCanvas'))) looksDifferent = await pictureAround(task, start);
      aim = await to?.element.call('aimAt', { side, position }, to.frame === element.frame ? element : undefined);
      watches.push(await element.call('watchDrag'));
      for (const frame of new Set([to?.frame ?? element.frame, task.page.mainFrame()]))
        if (frame !== element.frame) watches.push(await callIn(frame, 'watchDrag'));

      const hand = new Hand(task, start, watches);
      try {
        await hand.press();
        await (aim ? carryTo(task, hand, aim, endTarget!, force) : carryBy(hand, by!));
      } catch (error) {
        await hand.giveUp(element.frame);
        throw error;
      }
      await hand.release();
      return hand;
    });
    // A dialog or a closed tab is the page's answer to the release.
    if (force || task.stoppedByDialog || watches[0]!.frame.page().isClosed()) return happened();
    await waitForOwnEffects(task, { slowToo: true });
    await hand.untilStill();
    const where = by ? `by ${by.x},${by.y}` : `${side ?? 'onto'} ${endTarget}`;
    return await dragVerdict(task, { from: startTarget, where, watches, aim, looksDifferent });
  } finally {
    aim?.release();
    for (const watch of watches) watch.use('end').then(() => watch.release(), ignore);
  }
}

function noteIfOutside(task: Task, { target }: Found, { x, y }: Point): void {
  const { width, height } = task.page.viewportSize() ?? { width: Infinity, height: Infinity };
  if (x < 0 || y < 0 || x >= width || y >= height)
    task.note(`The drag of ${target} ends at ${Math.round(x)},${Math.round(y)}, which is outside of the viewport.`);
}

async function pictureAround(task: Task, { x, y }: Point): Promise<() => Promise<boolean>> {
  const REACH_PX = 150;
  const clip = {
    x: Math.max(0, x - REACH_PX),
    y: Math.max(0, y - REACH_PX),
    width: 2 * REACH_PX,
    height: 2 * REACH_PX,
  };
  const take = (): Promise<Buffer> => task.page.screenshot({ clip, caret: 'initial', ...task.limits('other') });
  const before = await take();
  return async () => !before.equals(await take());
}

export async function drop(
  task: Task,
  args: { target: string; paths?: string[]; data?: Record<string, string> },
): Promise<Verdict> {
  const { found, position } = await findToPointAt(task, args.target, {});
  const payload = { files: args.paths, data: args.data };
  await act(task, () =>
    onElement(task, 'drop on', found, () => found.locator.drop(payload, { position, ...task.limits() })),
  );
  return happened();
}
