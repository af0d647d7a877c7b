import { Failure } from '../../../system/errors';
import { integer, many, optional, text } from '../../../commands/params';
import { action, command, force, silently } from '../../command-support/define';
import { SELECT } from '../../export/widgets';
import { onElement, onTarget } from '../pointer/pointer';

const UNDONE =
  'It exits 3 if the page undoes the choice at once, after a request or a message, or by a timer of up to 1 s.';

export const choices = [
  ...[true, false].map((checked) =>
    command({
      ...action,
      name: checked ? 'check' : 'uncheck',
      summary: checked ? 'Tick a checkbox, a radio button or a switch' : 'Clear a checkbox or a switch',
      details: `It clicks the box, or its label if the box is hidden, and waits until the box is ${checked ? 'ticked' : 'clear'}. ${UNDONE}`,
      params: { ...onTarget, force },
      playwright: (args, write) => onElement(checked ? 'check' : 'uncheck', args.target, write, { force: args.force }),
      run: (scope, args) => silently(scope.page('setChecked', { target: args.target, checked, force: args.force })),
    }),
  ),
  command({
    ...action,
    name: 'select',
    covers: 'select_option',
    summary: 'Choose options of a <select>, a combobox or a listbox',
    details: `It opens a combobox, types where that filters the list, clicks the option and checks what is then shown. The options given replace those chosen before. It refuses a label that several options have, a hidden or disabled option, and a list behind a modal dialog. ${UNDONE}`,
    params: {
      ...onTarget,
      values: optional(many(text('VALUE', "an option's value, or else its label"))),
      index: integer('N', 'choose the option at this place, counting from 0'),
      force,
    },
    check({ values, index }) {
      if (index === undefined ? values === undefined : values?.length)
        throw new Failure('usage', 'Give either a VALUE or --index N.');
    },
    playwright({ target, values, index, force: forced }, write) {
      write.use(SELECT);
      const wanted = write.value(index === undefined ? values : { index });
      return `await select(${write.locator(target)}, ${wanted}${write.options({ force: forced }, ', ')});`;
    },
    run: (scope, args) => silently(scope.page('select', args)),
  }),
];
