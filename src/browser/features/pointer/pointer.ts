import { Failure } from '../../../system/errors';
import { choice, flag, many, number, optional, required, target, text } from '../../../commands/params';
import { SCROLL, SCROLL_TARGET } from '../../export/scrolling';
import type { Writer } from '../../export/writer';
import { action, command, dialog, force, silently } from '../../command-support/define';

/** Pages that follow the pointer themselves ignore a single jump. */
export const DRAG_STEPS = 5;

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

function aimOf({ force, position }: { force?: boolean; position?: string }): Aim {
  if (position === undefined) return { force, position };
  const [, x, y] = /^\s*(-?\d*\.?\d+)\s*,\s*(-?\d*\.?\d+)\s*$/.exec(position) ?? [];
  if (x === undefined)
    throw new Failure('usage', `--position takes two numbers, as in 10,20; got ${JSON.stringify(position)}.`);
  return { force, position: { x: Number(x), y: Number(y) } };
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
    name: 'blur',
    summary: 'Take the focus from an element',
    params: onTarget,
    playwright: (args, write) => onElement('blur', args.target, write),
    run: (scope, args) => silently(scope.page('blur', args)),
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
    summary: "Scroll the pane under the mouse, or else the page's main one",
    example: 'scroll 0 -250',
    params: {
      deltaX: optional(number('DX', 'pixels to the right')),
      deltaY: optional(number('DY', 'pixels down')),
      target: target('the pane to scroll, or an element in it'),
      dialog,
    },
    check({ deltaX, deltaY }) {
      if (deltaX === undefined && deltaY === undefined)
        throw new Failure('usage', 'Give DX and DY, as in `scroll 0 400`.');
    },
    playwright({ deltaX = 0, deltaY = 0, target: pane }, write) {
      write.use(pane === undefined ? SCROLL : SCROLL_TARGET);
      return pane === undefined
        ? `await scroll(page, ${deltaX}, ${deltaY});`
        : `await scrollTarget(${write.locator(pane)}, ${deltaX}, ${deltaY}${write.options({}, ', ')});`;
    },
    run: (scope, { deltaX = 0, deltaY = 0, target: pane }) =>
      silently(scope.page('scroll', { deltaX, deltaY, target: pane })),
  }),
  command({
    ...action,
    name: 'scroll-into-view',
    summary: 'Scroll until an element is in view',
    params: onTarget,
    playwright: (args, write) => onElement('scrollIntoViewIfNeeded', args.target, write),
    run: (scope, args) => silently(scope.page('scrollIntoView', args)),
  }),
];
