import { settle } from './settle';
import type { Support, Writer } from './writer';

export const DIALOGS: Support = {
  setUp: `// The answer to every dialog of one step, and the answers to the next dialogs in turn.
const dialogs = { every: Array(), next: Array() };`,
  watch: `context.on('dialog', (dialog) => {
  const { accept, text } = dialogs.every[0] ?? dialogs.next.shift() ?? { accept: dialog.type() === 'beforeunload' };
  return accept ? dialog.accept(text ?? dialog.defaultValue()) : dialog.dismiss();
});`,
};

export function answeringDialogs(accept: boolean, statements: string, write: Writer): string {
  write.use(DIALOGS);
  return `dialogs.every = [{ accept: ${accept} }];\n${statements}\n${settle(write, 'requests')}\ndialogs.every = [];`;
}

/** Playwright's action does not return while its dialog is open, so the answer must be there first. */
export function answerToDialog(answer: { accept: boolean; text?: string }, write: Writer): string {
  write.use(DIALOGS);
  write.beforeLastAction(`dialogs.next.push(${write.value(answer)});`);
  return `await expect.poll(() => dialogs.next${write.options({}, ', ')}).toEqual([]);`;
}
