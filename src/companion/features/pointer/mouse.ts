import { happened, type Verdict } from '../../../protocol/verdict';
import { Failure } from '../../../system/errors';
import type { Task } from '../../session/task';
import { rawInput } from '../../targets/on-element';
import { act } from '../../waiting/settle';

type Button = 'left' | 'middle' | 'right';

export type MouseStep =
  | { motion: 'move'; x: number; y: number; steps?: number }
  | { motion: 'down' | 'up'; button?: Button }
  | { motion: 'click'; x: number; y: number; button?: Button; clickCount?: number; delay?: number };

export async function mouse(task: Task, { steps }: { steps: MouseStep[] }): Promise<Verdict> {
  const device = task.page.mouse;
  const { width, height } = task.page.viewportSize() ?? { width: Infinity, height: Infinity };
  if (
    steps.some((step) => step.motion === 'click' && (step.x < 0 || step.y < 0 || step.x >= width || step.y >= height))
  ) {
    throw new Failure('not-actionable', 'Cannot click there: the point is outside of the viewport.');
  }
  await act(task, async () => {
    for (const step of steps) {
      if (step.motion === 'click') task.allow((step.delay ?? 0) * 2 * (step.clickCount ?? 1));
      await rawInput(task, () => ('x' in step ? device[step.motion](step.x, step.y, step) : device[step.motion](step)));
    }
  });
  return happened();
}
