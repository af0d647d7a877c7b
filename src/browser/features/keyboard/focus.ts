import { action, command, silently } from '../../command-support/define';
import { onElement, onTarget } from '../pointer/pointer';

export const focusing = [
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
];
