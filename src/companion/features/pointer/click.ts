import type { Locator } from 'playwright-core';
import { happened, type Verdict } from '../../../protocol/verdict';
import { unlessAborted } from '../../../system/time';
import type { Task } from '../../session/task';
import type { Found } from '../../targets/find';
import { onElement } from '../../targets/on-element';
import { act } from '../../waiting/settle';
import { clickVerdict, followClickAcrossLoads, outcomeOf } from './click-verdict';
import type { ClickOutcome } from './click.page';
import { clickDirectly } from './direct-click';
import { findToPointAt } from './stand-in';

type PlaywrightOptions = NonNullable<Parameters<Locator['click']>[0]>;
type Aim = { target: string } & Pick<PlaywrightOptions, 'force' | 'position'>;
type ClickOptions = Pick<PlaywrightOptions, 'button' | 'modifiers'>;

export async function click(task: Task, args: Aim & ClickOptions & { doubleClick?: boolean }): Promise<Verdict> {
  const { target, doubleClick, button, modifiers, force } = args;
  const { found, position, isReady } = await findToPointAt(task, target, args);
  const plain = !(doubleClick || button || modifiers || force || position);
  const direct = plain ? await clickDirectly(task, 'click', found.element) : undefined;
  if (direct) return clickVerdict(task, 'click', target, direct.outcome);
  return pressAndRelease(task, 'click', found, { force, isReady, doubleClick }, () =>
    found.locator[doubleClick ? 'dblclick' : 'click']({
      button,
      modifiers,
      force: force || isReady,
      position,
      ...task.limits(),
    }),
  );
}

export async function tap(task: Task, args: Aim): Promise<Verdict> {
  const { force } = args;
  const { found, position, isReady } = await findToPointAt(task, args.target, args);
  return pressAndRelease(task, 'tap', found, { force, isReady }, () =>
    found.locator.tap({ force: force || isReady, position, ...task.limits() }).catch((error: Error) => {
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
  { force, isReady = false, doubleClick = false }: { force?: boolean; isReady?: boolean; doubleClick?: boolean },
  action: () => Promise<void>,
): Promise<Verdict> {
  let outcome: Promise<ClickOutcome | undefined> | undefined;
  await act(task, () =>
    onElement(task, verb, found, async () => {
      if (force) return action();
      const end = await unlessAborted(task.signal, followClickAcrossLoads(found.element, isReady, doubleClick));
      try {
        await action();
      } finally {
        outcome = end();
      }
    }),
  );
  return outcome ? clickVerdict(task, verb, found.target, await outcomeOf(task, verb, outcome)) : happened();
}

export async function hover(task: Task, args: Aim): Promise<Verdict> {
  const { found, position, isReady } = await findToPointAt(task, args.target, args, true);
  const options = { force: args.force || isReady, position };
  await act(task, () => onElement(task, 'hover', found, () => found.locator.hover({ ...options, ...task.limits() })));
  return happened();
}
