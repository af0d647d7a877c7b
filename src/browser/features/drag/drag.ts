import { flag, optional, required, target, text } from '../../../commands/params';
import type { DragArgs } from '../../../companion/features/drag/drag';
import { Failure } from '../../../system/errors';
import { action, command, dialog, force, silently } from '../../command-support/define';
import { pointOf } from '../pointer/pointer';
import { DRAG } from './exported-drag';

interface Given {
  endTarget?: string;
  before?: boolean;
  after?: boolean;
  position?: string;
  by?: string;
}

function placeOf({ endTarget, before, after, position, by }: Given): Pick<DragArgs, 'side' | 'position' | 'by'> {
  if ((endTarget === undefined) === (by === undefined))
    throw new Failure('usage', 'Give either TO or --by, as in `drag FROM TO` or `drag FROM --by 40,0`.');
  if ([before || undefined, after || undefined, position, by].filter((each) => each !== undefined).length > 1)
    throw new Failure('usage', 'Give only one of --before, --after, --position and --by.');
  const side = before ? 'before' : after ? 'after' : undefined;
  return { side, position: pointOf('position', position), by: pointOf('by', by) };
}

export const drags = [
  command({
    ...action,
    name: 'drag',
    covers: 'drag',
    summary: 'Drag an element onto another, next to it, or by a distance',
    details:
      'It moves in steps and scrolls on the way. It exits 3 if the page refused the drop, if nothing changed, ' +
      'or if the item did not end up on the side that --before or --after names.',
    example: "drag '#card-1' '#card-4' --after",
    params: {
      startTarget: required(target('what to drag, or its handle', 'FROM')),
      endTarget: optional(target('where to drop it', 'TO')),
      before: flag('drop it just before TO, in a list'),
      after: flag('drop it just after TO, in a list'),
      position: text('X,Y', 'the point to drop at, in pixels from the top left corner of TO'),
      by: text('DX,DY', 'instead of TO: the pixels to drag to the right and down'),
      dialog,
      force,
    },
    check: (args) => void placeOf(args),
    playwright(args, write) {
      write.use(DRAG);
      const to = args.endTarget === undefined ? 'null' : write.locator(args.endTarget);
      const options = write.options({ ...placeOf(args), force: args.force }, ', ');
      return `await drag(${write.locator(args.startTarget)}, ${to}${options});`;
    },
    run: (scope, args) => {
      const { startTarget, endTarget } = args;
      return silently(scope.page('drag', { startTarget, endTarget, force: args.force, ...placeOf(args) }));
    },
  }),
];
