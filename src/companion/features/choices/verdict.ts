import { didNot, happened, type Verdict } from '../../../protocol/verdict';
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
  return successor?.identity === control.value?.identity ? successor : undefined;
}

/** Is called before the action. The verdict has the control's state, if the control is still there and as wanted. */
export function judgeOf(task: Task, verb: string) {
  const { page } = task;
  const urlBefore = page.url();
  return async <State extends ControlState>(expected: Expectation<State>): Promise<Verdict<State | undefined>> => {
    const { target } = expected.control;
    const cannotLook = (): boolean => task.stoppedByDialog || page.isClosed();
    // At another address, a control that starts afresh says nothing against the action that led there.
    const isFine = (state?: State): boolean => !state || expected.holds(state) || page.url() !== urlBefore;
    const read = async (): Promise<State | undefined> => (cannotLook() ? undefined : readAfter(task, expected));
    try {
      if (cannotLook()) return happened(undefined);
      await waitForOwnEffects(task, { slowToo: true });
      let state = await read();
      if (!isFine(state)) {
        await waitForPendingWork(task, { quiet: true, unless: async () => isFine(await read()) });
        state = await (expected.mayBeSlow ? task.retry(read, isFine) : read());
      }
      if (!state || expected.holds(state)) return happened(state);
      if (isFine(state)) return happened(void task.note(`At the new address, ${target} does not show the choice.`));
      const why = `Cannot ${verb} ${target}: ${expected.found(state)}. If the page is meant to do that, add --force.`;
      return didNot(new Failure('not-actionable', why));
    } catch (error) {
      if (cannotLook()) return happened(undefined);
      throw error;
    }
  };
}
