import { happened, type Verdict } from '../../../protocol/verdict';
import { Failure } from '../../../system/errors';
import { unlessAborted } from '../../../system/time';
import type { Task } from '../../session/task';
import { findToUse, readOne } from '../../targets/find';
import { reading } from '../../targets/survey';
import { act, actOn } from '../../waiting/settle';

export async function focus(task: Task, { target }: { target: string }): Promise<Verdict> {
  await findToUse(task, target);
  await act(task, async () => {
    if (await task.retry(() => readOne(task, target, reading('takeTheFocus')), Boolean)) return;
    throw new Failure('not-actionable', `Cannot focus ${target}: it is hidden, disabled, or does not take the focus.`);
  });
  return happened();
}

export async function blur(task: Task, { target }: { target: string }): Promise<Verdict> {
  let [had, has] = [true, false];
  await actOn(
    task,
    'blur',
    target,
    async ({ element }) => ({ had, has } = await unlessAborted(task.signal, element.call('dropTheFocus'))),
  );
  if (has) throw new Failure('not-actionable', `Cannot blur ${target}: the page gave it the focus again.`);
  if (!had) task.note(`${target} did not have the focus, so the page got no blur event.`);
  return happened();
}
