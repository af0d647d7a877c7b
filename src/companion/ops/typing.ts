import { rawInput } from '../targets/on-element';
import { act } from '../waiting/settle';
import type { Task } from '../state/task';
import { actOn } from './pointer';

export async function select(task: Task, { target, values }: { target: string; values: string[] }): Promise<void> {
  await actOn(task, 'select in', target, async (locator) => {
    const several = values.length > 1 && (await locator.evaluate((element) => (element as HTMLSelectElement).multiple));
    if (values.length > 1 && several === false) throw new Error('it takes one value, not several');
    await locator.selectOption(values, task.limits());
  });
}

export async function key(task: Task, args: { key: string; motion: 'press' | 'down' | 'up' }): Promise<void> {
  const { keyboard } = task.page;
  // A character that the US layout lacks has no key, but can still be typed.
  const foreign = args.motion === 'press' && /^\P{ASCII}$/u.test(args.key);
  await act(task, () => rawInput(task, () => (foreign ? keyboard.type(args.key) : keyboard[args.motion](args.key))));
}
