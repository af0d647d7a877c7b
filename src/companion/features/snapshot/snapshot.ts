import { controlsOf, treeOf, type Shape } from './controls';
import { findOne } from '../../targets/find';
import type { Task } from '../../session/task';

export async function snapshotView(
  task: Task,
  args: Shape & { target?: string; interactive?: boolean },
): Promise<{ text: string; tabId: number }> {
  const root = args.target === undefined ? task.page : (await findOne(task, args.target)).locator;
  const text = args.interactive
    ? (await controlsOf(task, root, args)).map(({ line }) => line).join('\n')
    : await treeOf(task, root, args);
  return { text, tabId: task.tab.id };
}
