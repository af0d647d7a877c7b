import { flag, optional, text } from '../../../commands/params';
import { textTest, type TextTest } from '../../../syntax/text-test';
import { escapeRegExp } from '../../../syntax/url-pattern';
import { formatDuration } from '../../../system/duration';
import { Failure } from '../../../system/errors';
import { command } from '../../command-support/define';
import { checkFailed, clip, expectation, judged, not, wording } from '../../command-support/expectation';
import { DIALOGS } from '../../export/dialogs';
import type { Support } from '../../export/writer';

const MESSAGES: Support = {
  setUp: 'const dialogMessages = Array();',
  watch: "context.on('dialog', (dialog) => dialogMessages.push(dialog.message().replace(/\\s+/g, ' ').trim()));",
};

function testOf({ text: wanted, regex }: { text?: string; regex?: boolean }): TextTest | undefined {
  if (wanted?.trim() === '') throw new Failure('usage', 'TEXT is empty. Leave it out to expect any dialog.');
  if (wanted !== undefined) return textTest({ text: wanted, regex }, true);
  if (regex) throw new Failure('usage', '--regex needs TEXT.');
  return undefined;
}

export const expectDialog = command({
  ...expectation,
  name: 'expect dialog',
  summary: 'A dialog has opened since the last action began, answered or not',
  details: 'The prompt before leaving a page counts too. It has no message of its own.',
  example: "expect dialog 'Delete this order?'",
  params: {
    text: optional(text('TEXT', 'what its message contains')),
    regex: flag('TEXT is a regular expression'),
    not,
  },
  check: (args) => void testOf(args),
  playwright(args, write) {
    // Playwright leaves a dialog open once anything listens for it.
    write.use(DIALOGS);
    write.use(MESSAGES);
    write.beforeLastAction('dialogMessages.length = 0;');
    const { text: wanted = '', mode } = testOf(args) ?? {};
    const source = mode === 'regex' ? wanted : escapeRegExp(wanted);
    const opened = `dialogMessages.some((message) => new RegExp(${write.value(source)}).test(message))`;
    return `await expect.poll(() => ${opened}${write.options({}, ', ')}).toBe(${!args.not});`;
  },
  run(scope, args) {
    const test = testOf(args);
    const expected = `a dialog${test ? ` ${wording(test)}` : ''} since the last action began`;
    return judged(scope.page('checkDialog', { test, not: args.not }), ({ message }) =>
      checkFailed(
        `expect dialog failed${args.not ? '' : ` after ${formatDuration(scope.budget.action)}`}.`,
        args.not ? `not: ${expected}` : expected,
        clip(scope.secrets.redact(message)),
      ),
    );
  },
});
