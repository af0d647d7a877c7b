import type { Locator } from 'playwright-core';
import { Failure } from '../../system/errors';
import { clickDirectly } from '../targets/direct-click';
import { onElement, rawInput } from '../targets/on-element';
import { act, actIfAble, letPageRun } from '../waiting/settle';
import { findToUse } from '../targets/find';
import type { Task } from '../state/task';

type ClickOptions = Pick<NonNullable<Parameters<Locator['click']>[0]>, 'button' | 'modifiers'>;

export async function actOn(
  task: Task,
  verb: string,
  target: string,
  action: (locator: Locator) => Promise<unknown>,
): Promise<void> {
  const locator = await findToUse(task, target);
  await act(task, () => onElement(task, { verb, target, locator }, () => action(locator)));
}

export async function click(task: Task, args: { target: string; doubleClick?: boolean } & ClickOptions): Promise<void> {
  const { target, doubleClick, button, modifiers } = args;
  const attempt =
    doubleClick || button || modifiers ? undefined : await actIfAble(task, () => clickDirectly(task, target));
  if (await attempt?.landed) return;
  return actOn(task, 'click', target, (locator) =>
    locator[doubleClick ? 'dblclick' : 'click']({ button, modifiers, ...task.limits() }),
  );
}

export function hover(task: Task, { target }: { target: string }): Promise<void> {
  return actOn(task, 'hover', target, (locator) => locator.hover(task.limits()));
}

export async function drag(
  task: Task,
  { startTarget, endTarget }: { startTarget: string; endTarget: string },
): Promise<void> {
  const destination = await findToUse(task, endTarget);
  // Several steps, since pages that follow the pointer themselves ignore a single jump.
  await actOn(task, 'drag', startTarget, (locator) => locator.dragTo(destination, { steps: 5, ...task.limits() }));
}

export function drop(
  task: Task,
  args: { target: string; paths?: string[]; data?: Record<string, string> },
): Promise<void> {
  return actOn(task, 'drop on', args.target, (locator) =>
    locator.drop({ files: args.paths, data: args.data }, task.limits()),
  );
}

export async function focus(task: Task, { target }: { target: string }): Promise<void> {
  const locator = await findToUse(task, target);
  const tryToFocus = (): Promise<boolean> =>
    locator.evaluate(
      (element) => {
        element.focus();
        return (
          element.matches(':focus, :focus-within') || (element as HTMLLabelElement).control?.matches(':focus') === true
        );
      },
      undefined,
      task.limits(),
    );
  await act(task, async () => {
    if (await task.retry(tryToFocus, Boolean)) return;
    throw new Failure('not-actionable', `Cannot focus ${target}: it is hidden, disabled, or does not take the focus.`);
  });
}

export type MouseStep =
  | { motion: 'move'; x: number; y: number; steps?: number }
  | { motion: 'down' | 'up'; button?: ClickOptions['button'] }
  | { motion: 'click'; x: number; y: number; button?: ClickOptions['button']; clickCount?: number; delay?: number };

export async function mouse(task: Task, { steps }: { steps: MouseStep[] }): Promise<void> {
  const device = task.page.mouse;
  const { width, height } = task.page.viewportSize() ?? { width: Infinity, height: Infinity };
  if (
    steps.some((step) => step.motion === 'click' && (step.x < 0 || step.y < 0 || step.x >= width || step.y >= height))
  ) {
    throw new Failure('not-actionable', 'Cannot click there: the point is outside of the viewport.');
  }
  await act(task, async () => {
    for (const step of steps) {
      if (step.motion === 'click') task.allow((step.delay ?? 0) * 2 * (step.clickCount ?? 1));
      await rawInput(task, () => ('x' in step ? device[step.motion](step.x, step.y, step) : device[step.motion](step)));
    }
  });
}

export async function scroll(task: Task, { deltaX, deltaY }: { deltaX: number; deltaY: number }): Promise<void> {
  await act(task, async () => {
    await rawInput(task, () => task.page.mouse.wheel(deltaX, deltaY));
    await task.limit(task.page.evaluate(scrollingHasEnded));
    await letPageRun(task, task.tab, 'frame');
  });
}

/** The wheel is handled off the page's thread, so the new position arrives a few frames later. */
function scrollingHasEnded(): Promise<void> {
  return new Promise((resolve) => {
    const giveUpAt = performance.now() + 1000;
    let stillFrames = 0;
    const moved = (): void => void (stillFrames = 0);
    const onFrame = (): void => {
      if (++stillFrames < 3 && performance.now() < giveUpAt) return void requestAnimationFrame(onFrame);
      removeEventListener('scroll', moved, true);
      resolve();
    };
    addEventListener('scroll', moved, true);
    if (document.hidden) resolve();
    else requestAnimationFrame(onFrame);
  });
}
