import { flag, required, text } from '../../../commands/params';
import { NOTHING } from '../../../protocol/outcome';
import { matchesText, textTest } from '../../../syntax/text-test';
import { command, type BrowserCommand } from '../../command-support/define';
import { checkFailed, clip } from '../../command-support/expectation';

// It is not recorded as it is, since its export would compare two constants. The history finds the read behind it.
const declared = command({
  name: 'expect equal',
  group: 'Check',
  summary: 'A value, such as a variable of a flow, is this text',
  need: 'ignores',
  params: {
    actual: required(text('ACTUAL', 'the value')),
    text: required(text('TEXT', 'what to expect, as a whole')),
    regex: flag('TEXT is a regular expression'),
    not: flag('expect the opposite'),
  },
  check: (args) => void textTest(args, false),
  run({ secrets, state, commands }, args) {
    const holds = matchesText(args.actual, textTest(args, false)) !== Boolean(args.not);
    if (holds || ('soft' in args && args.soft)) state.history.addComparison(args, commands);
    if (holds) return Promise.resolve(NOTHING);
    const shown = (value: string): string => JSON.stringify(clip(secrets.redact(value)));
    const expected = args.regex ? `matching /${secrets.redact(args.text)}/` : shown(args.text);
    throw checkFailed('expect equal failed.', args.not ? `not: ${expected}` : expected, shown(args.actual));
  },
});

/** It does not look at the page, so there is no wait for `--now` to skip. */
export const expectEqual: BrowserCommand = {
  ...declared,
  params: Object.fromEntries(Object.entries(declared.params).filter(([name]) => name !== 'now')),
};
