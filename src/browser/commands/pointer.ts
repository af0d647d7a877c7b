import { Failure } from '../../system/errors';
import { choice, flag, many, number, optional, required, target } from '../../commands/params';
import type { Writer } from '../export/writer';
import { action, command, dialog, silently } from './define';

/** Pages that follow the pointer themselves ignore a single jump. */
export const DRAG_STEPS = 5;

export const onTarget = { target: required(target()), dialog };
const button = choice(['left', 'right', 'middle'], 'the mouse button');
const modifiers = many(choice(['Alt', 'Control', 'ControlOrMeta', 'Meta', 'Shift'], 'a key to hold'));

export function onElement(method: string, where: string, write: Writer, options?: object): string {
  return `await ${write.locator(where)}.${method}(${write.options(options)});`;
}

export const pointer = [
  command({
    ...action,
    name: 'click',
    covers: 'click',
    summary: 'Click, and return when what that set off is done',
    example: "click 'text=Sign in'",
    params: { ...onTarget, button, modifiers, doubleClick: flag('click twice') },
    playwright: (args, write) =>
      onElement(args.doubleClick ? 'dblclick' : 'click', args.target, write, {
        button: args.button,
        modifiers: args.modifiers,
      }),
    run: (scope, args) => silently(scope.page('click', args)),
  }),
  command({
    ...action,
    name: 'dblclick',
    summary: 'Click twice',
    params: { ...onTarget, button, modifiers },
    playwright: (args, write) =>
      onElement('dblclick', args.target, write, { button: args.button, modifiers: args.modifiers }),
    run: (scope, args) => silently(scope.page('click', { ...args, doubleClick: true })),
  }),
  command({
    ...action,
    name: 'hover',
    covers: 'hover',
    summary: 'Move the mouse onto an element',
    params: onTarget,
    playwright: (args, write) => onElement('hover', args.target, write),
    run: (scope, args) => silently(scope.page('hover', args)),
  }),
  command({
    ...action,
    name: 'focus',
    summary: 'Give an element the focus',
    params: onTarget,
    playwright: (args, write) => onElement('focus', args.target, write),
    run: (scope, args) => silently(scope.page('focus', args)),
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
    playwright: (args, write) =>
      `await ${write.locator(args.startTarget)}.dragTo(${write.locator(args.endTarget)}, ${write.options({ steps: DRAG_STEPS })});`,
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
    playwright: ({ deltaX = 0, deltaY = 0 }) => `await page.mouse.wheel(${deltaX}, ${deltaY});`,
    run: (scope, { deltaX = 0, deltaY = 0 }) => silently(scope.page('scroll', { deltaX, deltaY })),
  }),
];
