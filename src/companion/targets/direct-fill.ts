import { unlessAborted } from '../../system/time';
import { isUsable, onlyMatch } from '../in-page/direct';
import { enterField, type FieldBefore } from '../in-page/fields';
import type { Task } from '../state/task';
import { worldFor } from './direct';
import { rawInput } from './on-element';

/** Gives `undefined` if nothing was typed. */
export async function fillDirectly(task: Task, target: string, text: string): Promise<FieldBefore | undefined> {
  const world = text === '' ? undefined : worldFor(task, target);
  const field =
    world && (await unlessAborted(task.signal, world.call(enterField, onlyMatch, isUsable, target, text.length)));
  if (field?.password) task.findings.passwords.push(text);
  if (field) await rawInput(task, () => task.page.keyboard.insertText(text));
  return field;
}
