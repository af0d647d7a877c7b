import { unlessAborted } from '../../../system/time';
import { isUsable } from '../../targets/matches.page';
import { isEditorInput } from './editors.page';
import { enterField } from './fields.page';
import { isAtRest, watchPage } from './rest.page';
import type { Task } from '../../session/task';
import { directTargetToUse } from '../../targets/direct';
import { lookAtField, type Filled } from './field-value';
import { rawInput } from '../../targets/on-element';

/** Gives `undefined` if nothing was typed. */
export async function fillDirectly(task: Task, target: string, text: string): Promise<Filled | undefined> {
  const direct = text === '' ? undefined : await directTargetToUse(task, target);
  if (!direct) return undefined;
  const { world, call, find, selector } = direct;
  const entering = call(enterField, find, isUsable, isEditorInput, watchPage, selector, text.length);
  const before = await unlessAborted(task.signal, entering);
  if (!before) return undefined;
  if (before.password) task.findings.passwords.push(text);
  await rawInput(task, () => task.page.keyboard.insertText(text));
  return { before, look: () => world.call(lookAtField, undefined, text) };
}

/** Whether the page has shown no reaction to `fillDirectly`, so that no frame need be waited for. */
export async function leftPageAtRest({ tab, page, session, signal }: Task): Promise<boolean> {
  // The watch does not see into child frames.
  if (!tab.world || page.frames().length > 1 || session.settings.quietMs > 0) return false;
  return (await unlessAborted(signal, tab.world.call(isAtRest))) === true;
}
