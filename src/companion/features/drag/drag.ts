import { happened, type Verdict } from '../../../protocol/verdict';
import { ignore } from '../../../system/errors';
import { TIMED_OUT, within } from '../../../system/time';
import { callIn, type Held } from '../../page-calls/page-code';
import { dragProgress } from '../../playwright/call-log';
import type { Task } from '../../session/task';
import { findToUse } from '../../targets/find';
import { onElement } from '../../targets/on-element';
import { act, actOn } from '../../waiting/settle';

const RELEASE_CAP_MS = 2000;

export async function drag(
  task: Task,
  { startTarget, endTarget }: { startTarget: string; endTarget: string },
): Promise<Verdict> {
  const to = await findToUse(task, endTarget);
  const from = await findToUse(task, startTarget);
  await act(task, async () => {
    // Several steps, since pages that follow the pointer themselves ignore a single jump.
    const dragging = from.locator.dragTo(to.locator, { steps: 5, ...task.limits() });
    const progress = await dragging.then(ignore, dragProgress);
    if (!progress) return;
    if (progress.pressed) await letGo(task, from.element);
    await (progress.pickedUp
      ? onElement(task, 'drag onto', to, () => dragging)
      : onElement(task, 'drag', from, () => dragging));
  });
  return happened();
}

/** Ends a drag that went nowhere. The release is where the press was, which must not count as a click. */
async function letGo(task: Task, { frame }: Held): Promise<void> {
  task.allow(2 * RELEASE_CAP_MS);
  const guard = await within(RELEASE_CAP_MS, callIn(frame, 'swallowClicks').catch(ignore));
  const release = async (): Promise<void> => {
    await task.page.mouse.up().catch(ignore);
    if (!guard || guard === TIMED_OUT) return;
    await guard.use('abort');
    guard.release();
  };
  await within(RELEASE_CAP_MS, release().catch(ignore));
}

export async function drop(
  task: Task,
  args: { target: string; paths?: string[]; data?: Record<string, string> },
): Promise<Verdict> {
  await actOn(task, 'drop on', args.target, ({ locator }) =>
    locator.drop({ files: args.paths, data: args.data }, task.limits()),
  );
  return happened();
}
