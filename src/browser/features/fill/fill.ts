import { Failure } from '../../../system/errors';
import { NOTHING } from '../../../protocol/outcome';
import { catalogTool } from '../../../config/catalog';
import { flag, json, optional, required, target, text, unrecorded } from '../../../commands/params';
import type { BrowserScope } from '../../command-support/scope';
import { command, dialog, force } from '../../command-support/define';
import { fillingEditor } from '../../export/editors';
import { FILL_BY_KEYS } from '../../export/stepped';

export interface Field {
  target: string;
  type: 'textbox' | 'checkbox' | 'radio' | 'combobox' | 'slider';
  value: string;
}

export function fromEnvironment({ invocation, secrets }: BrowserScope, name: string): string {
  const value = invocation.env?.[name];
  if (value === undefined) throw new Failure('usage', `The environment variable ${name} is not set.`);
  secrets.add(name, value);
  return value;
}

export const forms = [
  command({
    name: 'fill',
    covers: 'type',
    group: 'Act',
    summary: 'Replace the text of a field',
    details:
      'TARGET may be a rich editor or its box, a slider, a spin button, or a date made of parts, which takes them as shown or as 2026-12-31. Once the page has reacted, the field must hold the text. Another format, such as a phone mask or 12.00 for 12, passes with a note. Lost text, another number or another address is exit 3, with what was found, and so is a covered field. If the page undoes the fill later, the next command fails. Typing goes on in the next field only if this one is full, as with the boxes of a code. A name from `start --secrets` as TEXT stands for its value.',
    example: "fill '#password' --from-env PASSWORD --submit",
    recorded: true,
    traits: ['acts', 'types'],
    params: {
      target: required(target()),
      text: optional(text('TEXT', 'the new text; an empty string clears the field')),
      submit: flag('press Enter afterwards'),
      slowly: flag('type key by key, for pages that listen to keys'),
      force,
      stdin: unrecorded(flag('read the text from stdin, without its last line break')),
      fromEnv: unrecorded(text('VAR', 'read the text from this environment variable, and keep it secret')),
      secret: { ...unrecorded(flag('keep the text secret, as for a password field')), marksSecret: 'text' },
      dialog,
    },
    wants: ({ stdin, fromEnv }) => ({ input: stdin, env: fromEnv }),
    check(args) {
      const sources = [args.text !== undefined, args.stdin, args.fromEnv !== undefined].filter(Boolean).length;
      if (sources !== 1)
        throw new Failure('usage', "Give the text in one way: as TEXT ('' clears the field), --stdin or --from-env.");
    },
    playwright(args, write) {
      const [field, typed] = [write.locator(args.target), write.value(args.text)];
      const forced = args.force ? { force: true } : {};
      const inEditor = write.widget?.startsWith('editor');
      if (write.widget && !inEditor) write.use(FILL_BY_KEYS);
      const typing = inEditor
        ? fillingEditor(args, write)
        : write.widget
          ? `await fillByKeys(${field}, ${typed}${write.options({}, ', ')});`
          : args.slowly
            ? `await ${field}.clear(${write.options(forced)});\nawait ${field}.pressSequentially(${typed}${write.options({}, ', ')});`
            : `await ${field}.fill(${typed}${write.options(forced, ', ')});`;
      return args.submit ? `${typing}\nawait page.keyboard.press('Enter');` : typing;
    },
    async run(scope, args) {
      const typed =
        args.fromEnv !== undefined
          ? fromEnvironment(scope, args.fromEnv)
          : args.stdin
            ? scope.invocation.input!.replace(/\r?\n$/, '')
            : scope.secrets.expand(args.text!);
      if (args.secret) scope.secrets.add('SECRET', typed);
      // History keeps the text itself, wherever it came from; export turns a secret one into a variable.
      Object.assign(args, {
        text: typed,
        secret: scope.secrets.nameOf(typed) !== undefined,
        stdin: undefined,
        fromEnv: undefined,
      });
      const stepped = await scope.page('fill', { ...args, text: typed });
      if (stepped) Object.assign(args, { widget: stepped });
      return NOTHING;
    },
  }),
  command({
    name: 'fill-form',
    covers: 'fill_form',
    group: 'Act',
    summary: 'Fill several fields',
    example: `fill-form '[{"name":"Email","target":"#email","type":"textbox","value":"a@example.com"}]'`,
    traits: ['acts', 'types'],
    params: {
      fields: required(json<Field[]>(catalogTool('fill_form').inputSchema.properties!.fields!, 'an array of fields')),
      dialog,
    },
    async run(scope, args) {
      for (const { target: where, type, value } of args.fields) {
        const ticks = type === 'checkbox' || type === 'radio';
        if (ticks && value !== 'true' && value !== 'false')
          throw new Failure('usage', `The value for ${where} must be "true" or "false".`);
        const name = ticks ? (value === 'true' ? 'check' : 'uncheck') : type === 'combobox' ? 'select' : 'fill';
        const given = { fill: { text: value }, select: { values: [value] }, check: {}, uncheck: {} }[name];
        await scope.run(scope.commands.get(name)!, { target: where, dialog: args.dialog, ...given });
      }
      return NOTHING;
    },
  }),
];
