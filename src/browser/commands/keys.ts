import { required, text } from '../../commands/params';
import { action, command, dialog, silently, type BrowserCommand } from './define';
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
    run: (scope, { key }) => silently(scope.page('key', { key, motion })),
  });
}

export const keys = [
  keyCommand('press', 'press', 'Press a key or a chord', 'press_key'),
  keyCommand('keydown', 'down', 'Hold a key down'),
  keyCommand('keyup', 'up', 'Let a key go'),
];
