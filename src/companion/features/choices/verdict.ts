import type { Page } from 'playwright-core';
import { cannotTell, didNot, happened, type Verdict } from '../../../protocol/verdict';
import { Failure, ignore } from '../../../system/errors';
import type { Reading } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import { readIfThere, type Found } from '../../targets/find';
import { waitForOwnEffects, waitForPendingWork } from '../../waiting/pending-work';
import type { ControlState } from './control.page';

interface Expectation<State> {
  /** The control as it was just before the action. */
  control: Found<State | undefined>;
  read: Reading<State | undefined>;
  holds(state: State): boolean;
  found(state: State): string;
  /** The page may bring it about at any time, so only the timeout can tell that it has not. */
  mayBeSlow?: boolean;
}

/** Follows a control through an action, even if the target stops matching it or the page draws it anew. */
async function readAfter<State extends ControlState>(
  task: Task,
  { control, read }: Expectation<State>,
): Promise<State | undefined> {
  const held = await control.element.read(read).catch(ignore);
  if (held?.connected) return held;
  // A ref dies with its element, but the locator that was noted for `export` does not.
  const successor = await readIfThere(
    task,
    new Map(task.findings.locators).get(control.target) ?? control.target,
    read,
  );
  return successor?.identity.some((mark) => control.value?.identity.includes(mark)) ? successor : undefined;
}

/** Whether the choice worked as a link, as in a jump menu. A form that was sent may have come back refused. */
async function ledToOtherPage(page: Page, urlBefore: string): Promise<boolean> {
  const [from, to] = [new URL(urlBefore), new URL(page.url())];
  const placeOf = ({ origin, pathname, hash }: URL): string =>
    origin + pathname + (/^#!?\/[^?]*/.exec(hash)?.[0] ?? '');
  if (placeOf(from) === placeOf(to)) return false;
  let request = (await page.requests()).findLast((each) => each.isNavigationRequest() && each.url() === to.href);
  while (request?.redirectedFrom()) request = request.redirectedFrom()!;
  return !request || request.method() === 'GET';
}

/** Is called before the action. The verdict has the control's state, if the control is still there and as wanted. */
export function judgeOf(task: Task, verb: string) {
  const { page } = task;
  const urlBefore = page.url();
  return async <State extends ControlState>(expected: Expectation<State>): Promise<Verdict<State | undefined>> => {
    const { target } = expected.control;
    const cannotLook = (): boolean => task.stoppedByDialog || page.isClosed();
    const holds = (state?: State): boolean => state !== undefined && expected.holds(state);
    const read = async (): Promise<State | undefined> => (cannotLook() ? undefined : readAfter(task, expected));
    try {
      if (cannotLook()) return happened(undefined);
      await waitForOwnEffects(task, { slowToo: true });
      let state = await read();
      // A control that has gone may be back when the page has done its work, and without the choice.
      if (!holds(state) && !cannotLook()) {
        await waitForPendingWork(task, { quiet: true, unless: async () => holds(await read()) });
        const isFinal = (now?: State): boolean => !now || holds(now) || page.url() !== urlBefore;
        state = await (expected.mayBeSlow ? task.retry(read, isFinal) : read());
      }
      if (!state || expected.holds(state)) return happened(state);
      if (page.url() !== urlBefore) {
        if (await ledToOtherPage(page, urlBefore)) return happened(undefined);
        return cannotTell(`The page went to ${page.url()}, where ${target} does not show the choice.`, 'force');
      }
      const why = `Cannot ${verb} ${target}: ${expected.found(state)}. If the page is meant to do that, add --force.`;
      return didNot(new Failure('not-actionable', why));
    } catch (error) {
      if (cannotLook()) return happened(undefined);
      throw error;
    }
  };
}
