import { readFocusedPassword } from '../live-view/typed-passwords';
import { enterAtCaret, type Entry } from './caret';
import { typeCharacter } from './keystrokes';
import { rawInput } from '../../targets/on-element';
import { act } from '../../waiting/settle';
import type { Task } from '../../session/task';

export * from '../clipboard/clipboard';

const EDITS_TEXT =
  /^(Shift\+)?(.|Space|Key[A-Z]|Digit\d)$|(^|\+)(Backspace|Delete)$|^(Control|Meta|ControlOrMeta)\+[vxyz]$/iu;

/** Gives what a password field holds, if the key went into one. */
export async function key(
  task: Task,
  args: { key: string; motion: 'press' | 'down' | 'up' },
): Promise<string | undefined> {
  const foreign = args.motion === 'press' && /^\P{ASCII}$/u.test(args.key);
  const send = (): Promise<void> =>
    foreign ? typeCharacter(task, args.key) : task.page.keyboard[args.motion](args.key);
  const typed = EDITS_TEXT.test(args.key);
  await act(task, () => rawInput(task, send), { typed, input: true });
  return typed && task.session.current ? readFocusedPassword(task.session.current) : undefined;
}

export function enterText(task: Task, entry: Entry): Promise<void> {
  return act(task, () => task.limit(enterAtCaret(task, entry), 'The typing did not finish'), { typed: true });
}
