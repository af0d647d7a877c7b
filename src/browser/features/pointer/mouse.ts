import type { Args } from '../../../commands/spec';
import type { MouseStep } from '../../../companion/features/pointer/mouse';
import { catalogTool } from '../../../config/catalog';
import { action, command, dialog, silently, toolParams, type BrowserCommand } from '../../command-support/define';
import type { Writer } from '../../export/writer';

/** Pages that follow the pointer themselves ignore a single jump. */
const DRAG_STEPS = 5;

function statementOf(step: MouseStep, write: Writer): string {
  const { x, y, steps, button, clickCount, delay } = step as Args;
  const options = write.value({ steps, button, clickCount, delay });
  const given = [...('x' in step ? [x, y] : []), ...(options === '{}' ? [] : [options])];
  return `await page.mouse.${step.motion}(${given.join(', ')});`;
}

function mouseCommand(covers: string, summary: string, steps: (args: Args) => unknown[]): BrowserCommand {
  return command({
    ...action,
    name: covers.replaceAll('_', '-'),
    covers,
    group: 'Mouse and display',
    summary,
    params: { ...toolParams(catalogTool(covers)), dialog },
    playwright: (args, write) => (steps(args) as MouseStep[]).map((step) => statementOf(step, write)).join('\n'),
    run: (scope, args) => silently(scope.page('mouse', { steps: steps(args) as MouseStep[] })),
  });
}

export const mouse = [
  mouseCommand('mouse_move_xy', 'Move the mouse to a point', (args) => [{ ...args, motion: 'move' }]),
  mouseCommand('mouse_click_xy', 'Click at a point', (args) => [{ ...args, motion: 'click' }]),
  mouseCommand('mouse_down', 'Hold a mouse button down', (args) => [{ ...args, motion: 'down' }]),
  mouseCommand('mouse_up', 'Let a mouse button go', (args) => [{ ...args, motion: 'up' }]),
  mouseCommand('mouse_drag_xy', 'Drag from one point to another', ({ startX, startY, endX, endY }) => [
    { motion: 'move', x: startX, y: startY },
    { motion: 'down' },
    { motion: 'move', x: endX, y: endY, steps: DRAG_STEPS },
    { motion: 'up' },
  ]),
];
