import type { Locator } from 'playwright-core';
import { happened, type Verdict } from '../../../protocol/verdict';
import { ignore } from '../../../system/errors';
import { unlessAborted } from '../../../system/time';
import { callIn } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import { findToUse, type Found } from '../../targets/find';
import { onElement } from '../../targets/on-element';
import { act, actOn } from '../../waiting/settle';
import { clickVerdict, outcomeOf } from './click-verdict';
import type { ClickOutcome } from './click.page';
import { clickDirectly } from './direct-click';

type PlaywrightOptions = NonNullable<Parameters<Locator['click']>[0]>;
type Aim = { target: string } & Pick<PlaywrightOptions, 'force' | 'position'>;
type ClickOptions = Pick<PlaywrightOptions, 'button' | 'modifiers'>;

export async function click(task: Task, args: Aim & ClickOptions & { doubleClick?: boolean }): Promise<Verdict> {
  const { target, doubleClick, button, modifiers, force, position } = args;
  const found = await findToUse(task, target);
  const plain = !(doubleClick || button || modifiers || force || position);
  const direct = plain ? await clickDirectly(task, 'click', found.element) : undefined;
  if (direct) return clickVerdict(task, 'click', target, direct.outcome);
  return pressAndRelease(task, 'click', found, force, () =>
    found.locator[doubleClick ? 'dblclick' : 'click']({ button, modifiers, force, position, ...task.limits() }),
  );
}

export async function tap(task: Task, { target, force, position }: Aim): Promise<Verdict> {
  const found = await findToUse(task, target);
  return pressAndRelease(task, 'tap', found, force, () =>
    found.locator.tap({ force, position, ...task.limits() }).catch((error: Error) => {
      if (!error.message.includes('hasTouch')) throw error;
      throw new Error(
        "this session has no touch screen. `browsecli emulate --device 'Pixel 7'` gives it one, as does `start --device`",
      );
    }),
  );
}

/** Playwright checks only where the press lands, so the page code follows the rest. */
async function pressAndRelease(
  task: Task,
  verb: string,
  found: Found,
  force: boolean | undefined,
  action: () => Promise<void>,
): Promise<Verdict> {
  const { frame } = found.element;
  let outcome: Promise<ClickOutcome | undefined> | undefined;
  // The element helps to tell a press that went into a frame inside it.
  const begin = (): Promise<void> =>
    task.page.frames().length > 1 ? found.element.call('beginClickWatch') : callIn(frame, 'beginClickWatch');
  await act(task, () =>
    onElement(task, verb, found, async () => {
      if (!force) await unlessAborted(task.signal, begin().catch(ignore));
      try {
        await action();
      } finally {
        if (!force) outcome = callIn(frame, 'endClickWatch').catch(ignore);
      }
    }),
  );
  return outcome ? clickVerdict(task, verb, found.target, await outcomeOf(task, verb, outcome)) : happened();
}

export async function hover(task: Task, { target, force, position }: Aim): Promise<Verdict> {
  return happened(
    await actOn(task, 'hover', target, ({ locator }) => locator.hover({ force, position, ...task.limits() })),
  );
}
