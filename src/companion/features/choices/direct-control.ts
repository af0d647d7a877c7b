import { unlessAborted } from '../../../system/time';
import type { ControlState } from './choices.page';
import { heldControl, holdAndRead, readOnlyMatch } from '../../targets/matches.page';
import type { IsolatedWorld } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import { readSuccessor } from './control';
import { directTargetToUse } from '../../targets/direct';
import type { Reader } from '../../targets/find';

/** A `Control` of the direct path. */
export interface HeldControl<State, Argument> {
  world: IsolatedWorld;
  before: State;
  readAfter(argument: Argument): Promise<State | undefined>;
}

export async function holdDirectly<State extends ControlState, Argument>(
  task: Task,
  target: string,
  reader: Reader<State | undefined, Argument>,
  argument: Argument,
): Promise<HeldControl<State, Argument> | undefined> {
  const direct = await directTargetToUse(task, target);
  if (!direct) return undefined;
  const { world, call, find, selector } = direct;
  const holding = call(holdAndRead<State | undefined, Argument>, find, selector, reader, argument);
  const before = (await unlessAborted(task.signal, holding)) as State | undefined;
  const readAfter = async (asked: Argument): Promise<State | undefined> => {
    const held = await world.call(readOnlyMatch<State | undefined, Argument>, heldControl, selector, reader, asked);
    return held?.value?.connected ? held.value : readSuccessor(task, target, before!.identity, reader, asked);
  };
  return before && { world, before, readAfter };
}
