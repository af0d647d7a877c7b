import { enterAtCaret, type Entry } from '../targets/caret';
import { typeCharacter } from '../targets/keystrokes';
import { rawInput } from '../targets/on-element';
import { act } from '../waiting/settle';
import type { Task } from '../state/task';

export * from './clipboard';

const EDITS_TEXT =
  /^(Shift\+)?(.|Space|Key[A-Z]|Digit\d)$|(^|\+)(Backspace|Delete)$|^(Control|Meta|ControlOrMeta)\+[vxyz]$/iu;

export async function key(task: Task, args: { key: string; motion: 'press' | 'down' | 'up' }): Promise<void> {
  const foreign = args.motion === 'press' && /^\P{ASCII}$/u.test(args.key);
  const send = (): Promise<void> =>
    foreign ? typeCharacter(task, args.key) : task.page.keyboard[args.motion](args.key);
  await act(task, () => rawInput(task, send), { typed: EDITS_TEXT.test(args.key), input: true });
}

export function enterText(task: Task, entry: Entry): Promise<void> {
  return act(task, () => task.limit(enterAtCaret(task, entry), 'The typing did not finish'), { typed: true });
}
