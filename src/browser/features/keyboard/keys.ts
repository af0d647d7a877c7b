import { markerOf } from '../../../artifacts/secrets';
import { flag, required, text, unrecorded } from '../../../commands/params';
import { NOTHING } from '../../../protocol/outcome';
import { Failure } from '../../../system/errors';
import { action, command, dialog, force, silently, type BrowserCommand } from '../../command-support/define';
import { checkKey } from './key-names';

function keyCommand(name: string, motion: 'press' | 'down' | 'up', summary: string, covers?: string): BrowserCommand {
  return command({
    ...action,
    name,
    covers,
    summary,
    params: {
      key: required(text('KEY', motion === 'press' ? 'such as Enter, a, or Control+A' : 'such as Shift')),
      dialog,
    },
    check: ({ key }) => checkKey(key, motion === 'press'),
    playwright: ({ key }, write) =>
      // Playwright presses only the keys of a US keyboard.
      `await page.keyboard.${/^[^ -~]$/u.test(key) ? 'type' : motion}(${write.value(key)});`,
    async run(scope, { key }) {
      const password = await scope.page('key', { key, motion });
      if (password === undefined) return NOTHING;
      scope.secrets.addKeyed(password);
      // The lines of a flow would spell the password.
      scope.invocation.label &&= `${name} ${markerOf('KEY')}`;
      return NOTHING;
    },
  });
}

function textCommand(name: string, method: 'type' | 'insertText', summary: string): BrowserCommand {
  return command({
    ...action,
    traits: ['acts', 'types'],
    name,
    summary,
    details:
      'Only a selection is replaced. It is exit 3 if the field loses a part of the text, or if no field has the focus and the page shows no answer to the keys. A name from `start --secrets` as TEXT stands for its value.',
    params: {
      text: required(text('TEXT', 'the text')),
      force,
      secret: { ...unrecorded(flag('keep the text secret, as for a password field')), marksSecret: 'text' },
      dialog,
    },
    check(args) {
      if (args.text === '') throw new Failure('usage', "TEXT is empty. `browsecli fill TARGET ''` clears a field.");
    },
    playwright(args, write) {
      if (args.force) write.omit('force');
      return `await page.keyboard.${method}(${write.value(args.text)});`;
    },
    run(scope, args) {
      const typed = scope.secrets.expand(args.text);
      if (args.secret) scope.secrets.add('SECRET', typed);
      // History keeps the text itself, and export turns a secret one into a variable.
      Object.assign(args, { text: typed, secret: scope.secrets.nameOf(typed) !== undefined });
      return silently(
        scope.page('enterText', {
          text: typed,
          atOnce: method === 'insertText',
          force: args.force,
          secret: args.secret,
        }),
      );
    },
  });
}

export const keys = [
  textCommand('keyboard type', 'type', 'Type text at the caret, key by key'),
  textCommand('keyboard insert', 'insertText', 'Insert text at the caret at once, with no key events'),
  keyCommand('press', 'press', 'Press a key or a chord', 'press_key'),
  keyCommand('keydown', 'down', 'Hold a key down'),
  keyCommand('keyup', 'up', 'Let a key go'),
];
