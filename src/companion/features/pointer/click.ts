import type { Locator } from 'playwright-core';
import { Failure, ignore } from '../../../system/errors';
import { within } from '../../../system/time';
import { swallowClicks } from './click.page';
import { callLog } from '../../playwright/errors';
import { followClick, wasClicked, type Verdict } from './click-verdict';
import { clickDirectly } from './direct-click';
import { onElement, rawInput } from '../../targets/on-element';
import { act, actIfAble } from '../../waiting/settle';
import { findToUse } from '../../targets/find';
import type { Task } from '../../session/task';

export * from '../scroll/scroll';

const RELEASE_CAP_MS = 2000;

type PlaywrightOptions = NonNullable<Parameters<Locator['click']>[0]>;
type Aim = { target: string } & Pick<PlaywrightOptions, 'force' | 'position'>;
type ClickOptions = Pick<PlaywrightOptions, 'button' | 'modifiers'>;

export async function actOn(
  task: Task,
  verb: string,
  target: string,
  action: (locator: Locator) => Promise<unknown>,
): Promise<void> {
  const locator = await findToUse(task, target);
  await act(task, () => onElement(task, { verb, target, locator }, () => action(locator)));
}

export async function click(task: Task, args: Aim & ClickOptions & { doubleClick?: boolean }): Promise<void> {
  const { target, doubleClick, button, modifiers, force, position } = args;
  const plain = !(doubleClick || button || modifiers || force || position);
  const attempt = plain ? await actIfAble(task, () => clickDirectly(task, target), { input: true }) : undefined;
  if (attempt && (await wasClicked(task, 'click', target, attempt.verdict))) return;
  await pressAndRelease(task, 'click', args, (locator) =>
    locator[doubleClick ? 'dblclick' : 'click']({ button, modifiers, force, position, ...task.limits() }),
  );
}

export function tap(task: Task, args: Aim): Promise<void> {
  const { force, position } = args;
  return pressAndRelease(task, 'tap', args, (locator) =>
    locator.tap({ force, position, ...task.limits() }).catch((error: Error) => {
      if (!error.message.includes('hasTouch')) throw error;
      throw new Error(
        "this session has no touch screen. `browsecli emulate --device 'Pixel 7'` gives it one, as does `start --device`",
      );
    }),
  );
}

async function pressAndRelease(
  task: Task,
  verb: string,
  { target, force }: Aim,
  action: (locator: Locator) => Promise<void>,
): Promise<void> {
  let verdict: Verdict | undefined;
  await actOn(task, verb, target, async (locator) => {
    const end = force ? undefined : await followClick(task, locator);
    try {
      await action(locator);
    } finally {
      verdict = end?.();
    }
  });
  if (verdict) await wasClicked(task, verb, target, verdict);
}

export function hover(task: Task, { target, force, position }: Aim): Promise<void> {
  return actOn(task, 'hover', target, (locator) => locator.hover({ force, position, ...task.limits() }));
}

export async function drag(
  task: Task,
  { startTarget, endTarget }: { startTarget: string; endTarget: string },
): Promise<void> {
  const to = { verb: 'drag onto', target: endTarget, locator: await findToUse(task, endTarget) };
  const from = { verb: 'drag', target: startTarget, locator: await findToUse(task, startTarget) };
  await act(task, async () => {
    // Several steps, since pages that follow the pointer themselves ignore a single jump.
    const dragging = from.locator.dragTo(to.locator, { steps: 5, ...task.limits() });
    const log = await dragging.then(() => undefined, callLog);
    if (!log) return;
    const pressed = log.some((line) => line.includes('performing move and down'));
    if (pressed) await letGo(task, from.locator);
    const pickedUp = log.some((line) => line.includes('move and down action done'));
    await onElement(task, pickedUp ? to : from, () => dragging);
  });
}

/** Ends a drag that went nowhere. The release is where the press was, which must not count as a click. */
async function letGo(task: Task, held: Locator): Promise<void> {
  task.allow(2 * RELEASE_CAP_MS);
  const guard = await held.evaluateHandle(swallowClicks, undefined, { timeout: RELEASE_CAP_MS }).catch(ignore);
  const release = async (): Promise<void> => {
    await task.page.mouse.up().catch(ignore);
    await guard?.evaluate((each) => each.abort());
    await guard?.dispose();
  };
  await within(RELEASE_CAP_MS, release().catch(ignore));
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

export async function blur(task: Task, { target }: { target: string }): Promise<void> {
  let had = true;
  let has = false;
  await actOn(task, 'blur', target, async (locator) => {
    [had, has] = await locator.evaluate(
      (element): [boolean, boolean] => {
        const owner = (element as HTMLLabelElement).control ?? element;
        const root = owner.getRootNode() as Document;
        const holder = (): Element | null => (owner.contains(root.activeElement) ? root.activeElement : null);
        const before = holder() as HTMLElement | null;
        before?.blur();
        return [before !== null, holder() !== null && holder() !== document.body];
      },
      undefined,
      task.limits(),
    );
  });
  if (has) throw new Failure('not-actionable', `Cannot blur ${target}: the page gave it the focus again.`);
  if (!had) task.note(`${target} did not have the focus, so the page got no blur event.`);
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
