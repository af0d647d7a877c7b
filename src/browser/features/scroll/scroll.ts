import { number, optional, target } from '../../../commands/params';
import { Failure } from '../../../system/errors';
import { action, command, dialog, silently } from '../../command-support/define';
import { SCROLL, SCROLL_TARGET } from '../../export/scrolling';
import { onElement, onTarget } from '../pointer/pointer';

export const scrolling = [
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
