import { cannotTell, happened, type Verdict } from '../../../protocol/verdict';
import { Failure } from '../../../system/errors';
import type { Task } from '../../session/task';
import { readOne } from '../../targets/find';
import { reading } from '../../targets/survey';

/** Waits for the field, and gives what it holds. */
export async function getValue(task: Task, { target }: { target: string }): Promise<Verdict<string>> {
  const held = await readOne(task, target, reading('heldBy'));
  if (held?.isEditor) task.findings.widget = 'editor';
  if (!held)
    throw new Failure('not-actionable', `${target} is not a field, so it has no value. Try \`browsecli get text\`.`);
  if (held.drawnOnly)
    return cannotTell(
      `${target} is an editor that does not take the focus now, so its text may be partial.`,
      'drawn',
      held.value,
    );
  if (held.movedCaret) task.note(`${target} could only be read by selecting its text, so its caret is now at the end.`);
  return happened(held.value);
}
