import { happened, type Verdict } from '../../../protocol/verdict';
import type { Task } from '../../session/task';
import { rawInput } from '../../targets/on-element';
import { act } from '../../waiting/settle';
import { readFocusedPassword } from '../live-view/typed-passwords';
import { typeCharacter } from '../../session/keystrokes';

const EDITS_TEXT =
  /^(Shift\+)?(.|Space|Key[A-Z]|Digit\d)$|(^|\+)(Backspace|Delete)$|^(Control|Meta|ControlOrMeta)\+[vxyz]$/iu;

/** Gives what a password field holds, if the key went into one. */
export async function key(
  task: Task,
  args: { key: string; motion: 'press' | 'down' | 'up' },
): Promise<Verdict<string | undefined>> {
  if (args.motion === 'down') task.session.operationsUsed.add('a key that is held');
  const foreign = args.motion === 'press' && /^\P{ASCII}$/u.test(args.key);
  const send = (): Promise<void> =>
    foreign ? typeCharacter(task, args.key) : task.page.keyboard[args.motion](args.key);
  const typed = EDITS_TEXT.test(args.key);
  await act(task, () => rawInput(task, send), { typed });
  return happened(await (typed && task.session.current ? readFocusedPassword(task.session.current) : undefined));
}
