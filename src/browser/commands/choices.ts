import { many, required, text } from '../../commands/params';
import { action, command, silently } from './define';
import { onElement, onTarget } from './pointer';

export const choices = [
  ...[true, false].map((checked) =>
    command({
      ...action,
      name: checked ? 'check' : 'uncheck',
      summary: checked ? 'Tick a checkbox or a radio button' : 'Clear a checkbox',
      params: onTarget,
      playwright: (args, write) => onElement(checked ? 'check' : 'uncheck', args.target, write),
      run: (scope, args) => silently(scope.page('setChecked', { target: args.target, checked })),
    }),
  ),
  command({
    ...action,
    name: 'select',
    covers: 'select_option',
    summary: 'Choose options of a <select>',
    params: { ...onTarget, values: required(many(text('VALUE', "an option's value or label"))) },
    playwright: (args, write) =>
      `await ${write.locator(args.target)}.selectOption(${write.value(args.values)}${write.options({}, ', ')});`,
    run: (scope, args) => silently(scope.page('select', args)),
  }),
];
