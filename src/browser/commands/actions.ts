import type { MouseStep } from '../../companion/ops/pointer';
import { Failure } from '../../system/errors';
import { catalogTool } from '../../config/catalog';
import { choice, flag, many, number, optional, required, target, text } from '../../commands/params';
import type { Args } from '../../commands/spec';
import { command, dialog, silently, toolParams, type BrowserCommand } from './define';
import { checkKey } from './key-names';

const action = { group: 'Act', recorded: true } as const;
const onTarget = { target: required(target()), dialog };
const button = choice(['left', 'right', 'middle'], 'the mouse button');
const modifiers = many(choice(['Alt', 'Control', 'ControlOrMeta', 'Meta', 'Shift'], 'a key to hold'));

function keyCommand(name: string, motion: 'press' | 'down' | 'up', summary: string, covers?: string): BrowserCommand {
  return command({
    ...action,
    name,
    covers,
    summary,
    params: {
      key: required(text('KEY', motion === 'press' ? 'such as Enter, a, or Control+A' : 'such as Shift')),
      dialog,
    },
    check: ({ key }) => checkKey(key, motion === 'press'),
    run: (scope, { key }) => silently(scope.page('key', { key, motion })),
  });
}

function mouseCommand(covers: string, summary: string, steps: (args: Args) => unknown[]): BrowserCommand {
  return command({
    name: covers.replaceAll('_', '-'),
    covers,
    group: 'Mouse and display',
    summary,
    recorded: true,
    params: { ...toolParams(catalogTool(covers)), dialog },
    run: (scope, args) => silently(scope.page('mouse', { steps: steps(args) as MouseStep[] })),
  });
}

export const clicks = [
  command({
    ...action,
    name: 'click',
    covers: 'click',
    summary: 'Click, and return when what that set off is done',
    example: "click 'text=Sign in'",
    params: { ...onTarget, button, modifiers, doubleClick: flag('click twice') },
    run: (scope, args) => silently(scope.page('click', args)),
  }),
  command({
    ...action,
    name: 'dblclick',
    summary: 'Click twice',
    params: { ...onTarget, button, modifiers },
    run: (scope, args) => silently(scope.page('click', { ...args, doubleClick: true })),
  }),
  command({
    ...action,
    name: 'hover',
    covers: 'hover',
    summary: 'Move the mouse onto an element',
    params: onTarget,
    run: (scope, args) => silently(scope.page('hover', args)),
  }),
  command({
    ...action,
    name: 'focus',
    summary: 'Give an element the focus',
    params: onTarget,
    run: (scope, args) => silently(scope.page('focus', args)),
  }),
  ...[true, false].map((checked) =>
    command({
      ...action,
      name: checked ? 'check' : 'uncheck',
      summary: checked ? 'Tick a checkbox or a radio button' : 'Clear a checkbox',
      params: onTarget,
      run: (scope, args) => silently(scope.page('setChecked', { target: args.target, checked })),
    }),
  ),
  command({
    ...action,
    name: 'select',
    covers: 'select_option',
    summary: 'Choose options of a <select>',
    params: { ...onTarget, values: required(many(text('VALUE', "an option's value or label"))) },
    run: (scope, args) => silently(scope.page('select', args)),
  }),
  command({
    ...action,
    name: 'drag',
    covers: 'drag',
    summary: 'Drag one element onto another',
    params: {
      startTarget: required(target('what to drag', 'FROM')),
      endTarget: required(target('where to drop it', 'TO')),
      dialog,
    },
    run: (scope, args) => silently(scope.page('drag', args)),
  }),
  command({
    ...action,
    name: 'scroll',
    covers: 'mouse_wheel',
    summary: 'Turn the mouse wheel',
    example: 'scroll 0 -250',
    params: {
      deltaX: optional(number('DX', 'pixels to the right')),
      deltaY: optional(number('DY', 'pixels down')),
      dialog,
    },
    check({ deltaX, deltaY }) {
      if (deltaX === undefined && deltaY === undefined)
        throw new Failure('usage', 'Give DX and DY, as in `scroll 0 400`.');
    },
    run: (scope, { deltaX = 0, deltaY = 0 }) => silently(scope.page('scroll', { deltaX, deltaY })),
  }),
  keyCommand('press', 'press', 'Press a key or a chord', 'press_key'),
  keyCommand('keydown', 'down', 'Hold a key down'),
  keyCommand('keyup', 'up', 'Let a key go'),
];

export const mouse = [
  mouseCommand('mouse_move_xy', 'Move the mouse to a point', (args) => [{ ...args, motion: 'move' }]),
  mouseCommand('mouse_click_xy', 'Click at a point', (args) => [{ ...args, motion: 'click' }]),
  mouseCommand('mouse_down', 'Hold a mouse button down', (args) => [{ ...args, motion: 'down' }]),
  mouseCommand('mouse_up', 'Let a mouse button go', (args) => [{ ...args, motion: 'up' }]),
  mouseCommand('mouse_drag_xy', 'Drag from one point to another', ({ startX, startY, endX, endY }) => [
    { motion: 'move', x: startX, y: startY },
    { motion: 'down' },
    { motion: 'move', x: endX, y: endY, steps: 5 },
    { motion: 'up' },
  ]),
];
