import { required, target } from '../../../commands/params';
import { action, command, dialog, silently } from '../../command-support/define';

/** Pages that follow the pointer themselves ignore a single jump. */
export const DRAG_STEPS = 5;

export const drags = [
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
];
