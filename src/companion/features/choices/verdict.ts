import { Failure } from '../../../system/errors';
import type { ControlState } from './choices.page';
import type { Task } from '../../session/task';
import { waitForOwnEffects, waitForPendingWork } from '../../waiting/pending-work';

interface Outcome<State> {
  read(): Promise<State | undefined>;
  holds(state: State): boolean;
  found(state: State): string;
  /** The page may bring it about at any time, so only the timeout can tell that it has not. */
  mayBeSlow?: boolean;
}

/** Is called before the action. The judge gives the control's state, if the control is still there and as wanted. */
export function judgeOf(task: Task, verb: string, target: string) {
  const { page } = task;
  const urlBefore = page.url();
  return async <State extends ControlState>(outcome: Outcome<State>): Promise<State | undefined> => {
    const cannotLook = (): boolean => task.stoppedByDialog || page.isClosed();
    // At another address, a control that starts afresh says nothing against the action that led there.
    const isFine = (state?: State): boolean => !state || outcome.holds(state) || page.url() !== urlBefore;
    const read = async (): Promise<State | undefined> => (cannotLook() ? undefined : outcome.read());
    try {
      if (cannotLook()) return undefined;
      await waitForOwnEffects(task, { slowToo: true });
      let state = await read();
      if (!isFine(state)) {
        await waitForPendingWork(task, { quiet: true, unless: async () => isFine(await read()) });
        state = await (outcome.mayBeSlow ? task.retry(read, isFine) : read());
      }
      if (!state || outcome.holds(state)) return state;
      if (isFine(state)) return void task.note(`At the new address, ${target} does not show the choice.`);
      throw new Failure(
        'not-actionable',
        `Cannot ${verb} ${target}: ${outcome.found(state)}. If the page is meant to do that, add --force.`,
      );
    } catch (error) {
      if (cannotLook()) return undefined;
      throw error;
    }
  };
}
