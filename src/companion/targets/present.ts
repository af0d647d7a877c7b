import { happened, type Verdict } from '../../protocol/verdict';
import type { Task } from '../session/task';
import { matchesOf, recordLocator } from './find';
import { reading, total } from './survey';

/** Looks once. Several matches count as present, so that the action says that they are ambiguous. */
export async function isPresent(task: Task, { target }: { target: string }): Promise<Verdict<boolean>> {
  const matches = await matchesOf(task, target, reading('isThereToUse'));
  if (total(matches) !== 1) return happened(matches.length > 0);
  if (!matches[0]!.value) await recordLocator(task, target, matches[0]);
  return happened(matches[0]!.value === true);
}
