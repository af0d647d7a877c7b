import * as editors from './editors.page';
import type { Kit } from './field-kit';
import * as fieldReading from './field-value.page';
import { fieldAfter, type FieldAfter, type FieldBefore } from './fields.page';
import type { Task } from '../../session/task';
import { readDirectly } from '../../targets/direct';
import { matchesOf, reading, total, type Match } from '../../targets/find';

const KIT_SOURCE = Object.entries({ ...editors, ...fieldReading } satisfies Kit)
  .map(([name, work]) => `${name}: ${work}`)
  .join();

/** Makes a function that stands alone, and so can be sent to the page, of one that needs the kit. */
export function withKit<Subject, Argument, Value>(
  work: (kit: Kit, subject: Subject, argument: Argument) => Value,
): (subject: Subject, argument?: Argument) => Value {
  return new Function('subject', 'argument', `return (${work})({${KIT_SOURCE}}, subject, argument)`) as never;
}

/** A field that has been typed in. It is held itself, as its target may match another element by now, or none. */
export interface Filled {
  before: FieldBefore;
  isEditor?: boolean;
  /** Gives `undefined` once the field's document has gone. */
  look(): Promise<FieldAfter | undefined>;
}

export const lookAtField = withKit(fieldAfter);
const heldBy = withKit(fieldReading.heldBy);

/** Looks once. The value is null for what is no field, and undefined unless there is exactly one match. */
export async function readFieldValue(
  task: Task,
  target: string,
): Promise<{ value?: string | null; matches: Match<unknown>[] }> {
  const direct = await readDirectly(task, target, heldBy, undefined);
  const matches = direct ? [] : await matchesOf(task, target, reading(target, heldBy, undefined));
  const held = (direct ?? (total(matches) === 1 ? matches[0] : undefined))?.value;
  if (held?.drawnOnly)
    task.note(`${target} is an editor that does not take the focus now, so its text may be partial.`);
  return { value: held && held.value, matches };
}
