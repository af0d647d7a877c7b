import { rawInput } from '../targets/on-element';
import { act } from '../waiting/settle';
import type { Task } from '../state/task';

export async function key(task: Task, args: { key: string; motion: 'press' | 'down' | 'up' }): Promise<void> {
  const { keyboard } = task.page;
  // A character that the US layout lacks has no key, but can still be typed.
  const foreign = args.motion === 'press' && /^\P{ASCII}$/u.test(args.key);
  await act(task, () => rawInput(task, () => (foreign ? keyboard.type(args.key) : keyboard[args.motion](args.key))));
}
