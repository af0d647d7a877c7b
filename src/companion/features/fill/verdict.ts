import { didNot, happened, type Verdict } from '../../../protocol/verdict';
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
  if (filled.isEditor) return isRespaced(args.text, found.value);
  return isReformatted(args.text, found.value, filled.before.value);
}

export function fillVerdict(task: Task, args: FillArgs, filled: Filled, found: FieldAfter | undefined): Verdict {
  if (!found || isExact(args, filled, found)) return happened();
  const { value } = found;
  const hidden = filled.before.password || args.secret;
  const shown =
    JSON.stringify(value.slice(0, MOST_SHOWN)) +
    (value.length > MOST_SHOWN ? ` and ${value.length - MOST_SHOWN} more characters` : '');
  if (isKept(args, filled, found) || found.handedOver) {
    task.note(hidden ? 'The page changed the text in the field.' : `The field now holds ${shown}.`);
    return happened();
  }
  const holds = value === '' ? 'is empty' : hidden ? 'holds something else' : `holds ${shown}`;
  const advice = value === '' && !args.slowly ? 'as in a tag input, add --slowly or --force' : 'add --force';
  return didNot(
    cannotFill(args.target, `the page did not keep the text, and the field ${holds}. If it is meant not to, ${advice}`),
  );
}
