import { cannotTell, didNot, happened, type Verdict } from '../../../protocol/verdict';
import type { Task } from '../../session/task';
import { cannotFill, type Filled, type Typing } from './enter-text';
import type { FieldAfter } from './fields.page';
import { isReformatted, isRespaced } from './same-meaning';

const MOST_SHOWN = 200;

export interface FillArgs extends Typing {
  secret?: boolean;
  submit?: boolean;
}

function isExact({ text }: FillArgs, { before }: Filled, { value, spread }: FieldAfter): boolean {
  return spread || value === (before.normalForm ?? text.replace(/\r\n?/g, '\n'));
}

export function isKept(args: FillArgs, filled: Filled, found: FieldAfter): boolean {
  if (isExact(args, filled, found)) return true;
  if (filled.before.normalForm !== undefined) return false;
  // A password has no other form. A PIN or an account number in such a field may still get a mask's marks.
  if (filled.before.password && /\p{L}/u.test(args.text)) return false;
  if (filled.isEditor) return isRespaced(args.text, found.value);
  return isReformatted(args.text, found.value, filled.before.value, filled.before.point);
}

/** Such as `holds "12"`. */
export function describeHeld(args: FillArgs, { before }: Filled, { value }: FieldAfter): string {
  if (value === '') return 'is empty';
  if (before.password || args.secret) return 'holds something else';
  const more = value.length > MOST_SHOWN ? ` and ${value.length - MOST_SHOWN} more characters` : '';
  return `holds ${JSON.stringify(value.slice(0, MOST_SHOWN))}${more}`;
}

export function fillVerdict(task: Task, args: FillArgs, filled: Filled, found: FieldAfter | undefined): Verdict {
  if (!found) return cannotTell(`${args.target} went away before it was seen to take the text.`, 'force');
  if (isExact(args, filled, found)) return happened();
  const holds = describeHeld(args, filled, found);
  if (isKept(args, filled, found) || found.handedOver) {
    const hidden = filled.before.password || args.secret;
    task.note(
      hidden ? 'The page changed the text in the field.' : `The field now ${holds.replace('is empty', 'holds ""')}.`,
    );
    return happened();
  }
  const advice = found.value === '' && !args.slowly ? 'as in a tag input, add --slowly or --force' : 'add --force';
  return didNot(
    cannotFill(args.target, `the page did not keep the text, and the field ${holds}. If it is meant not to, ${advice}`),
  );
}
