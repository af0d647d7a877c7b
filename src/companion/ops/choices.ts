import type { Task } from '../state/task';
import { actOn } from './pointer';

export async function select(task: Task, { target, values }: { target: string; values: string[] }): Promise<void> {
  await actOn(task, 'select in', target, async (locator) => {
    const several = values.length > 1 && (await locator.evaluate((element) => (element as HTMLSelectElement).multiple));
    if (values.length > 1 && several === false) throw new Error('it takes one value, not several');
    await locator.selectOption(values, task.limits());
  });
}

export function setChecked(task: Task, { target, checked }: { target: string; checked: boolean }): Promise<void> {
  return actOn(task, checked ? 'check' : 'uncheck', target, (locator) => locator.setChecked(checked, task.limits()));
}
