import { choice, flag, many, required, target, text } from '../../../commands/params';
import { Failure } from '../../../system/errors';
import { action, command, dialog, force, silently } from '../../command-support/define';
import type { Writer } from '../../export/writer';

export const onTarget = { target: required(target()), dialog };
const button = choice(['left', 'right', 'middle'], 'the mouse button');
const modifiers = many(choice(['Alt', 'Control', 'ControlOrMeta', 'Meta', 'Shift'], 'a key to hold'));

const aim = {
  force,
  position: text('X,Y', "the point to aim at, in pixels from the element's top left corner"),
};

interface Aim {
  force: boolean | undefined;
  position: { x: number; y: number } | undefined;
}

export function pointOf(option: string, given: string | undefined): Aim['position'] {
  if (given === undefined) return undefined;
  const [, x, y] = /^\s*(-?\d*\.?\d+)\s*,\s*(-?\d*\.?\d+)\s*$/.exec(given) ?? [];
  if (x === undefined)
    throw new Failure('usage', `--${option} takes two numbers, as in 10,20; got ${JSON.stringify(given)}.`);
  return { x: Number(x), y: Number(y) };
}

function aimOf({ force, position }: { force?: boolean; position?: string }): Aim {
  return { force, position: pointOf('position', position) };
}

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
    params: { ...onTarget, button, modifiers, doubleClick: flag('click twice'), ...aim },
    check: (args) => void aimOf(args),
    playwright: (args, write) =>
      onElement(args.doubleClick ? 'dblclick' : 'click', args.target, write, {
        button: args.button,
        modifiers: args.modifiers,
        ...aimOf(args),
      }),
    run: (scope, args) => silently(scope.page('click', { ...args, ...aimOf(args) })),
  }),
  command({
    ...action,
    name: 'dblclick',
    summary: 'Click twice',
    params: { ...onTarget, button, modifiers, ...aim },
    check: (args) => void aimOf(args),
    playwright: (args, write) =>
      onElement('dblclick', args.target, write, { button: args.button, modifiers: args.modifiers, ...aimOf(args) }),
    run: (scope, args) => silently(scope.page('click', { ...args, ...aimOf(args), doubleClick: true })),
  }),
  command({
    ...action,
    name: 'hover',
    covers: 'hover',
    summary: 'Move the mouse onto an element',
    params: { ...onTarget, ...aim },
    check: (args) => void aimOf(args),
    playwright: (args, write) => onElement('hover', args.target, write, aimOf(args)),
    run: (scope, args) => silently(scope.page('hover', { ...args, ...aimOf(args) })),
  }),
  command({
    ...action,
    name: 'tap',
    summary: 'Touch an element, in a session that has a touch screen',
    params: { ...onTarget, ...aim },
    check: (args) => void aimOf(args),
    playwright(args, write) {
      write.use({ top: 'test.use({ hasTouch: true });' });
      return onElement('tap', args.target, write, aimOf(args));
    },
    run: (scope, args) => silently(scope.page('tap', { ...args, ...aimOf(args) })),
  }),
];
