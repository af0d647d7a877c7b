import { readFile, stat } from 'node:fs/promises';
import { flag, optional, path, required, text } from '../../../commands/params';
import { NOTHING } from '../../../protocol/outcome';
import { matchesText, textTest, type TextTest } from '../../../syntax/text-test';
import { formatDuration } from '../../../system/duration';
import { Failure, messageOf, systemCode } from '../../../system/errors';
import { matchWithin } from '../../../system/patterns';
import { decodeText, tooLarge } from '../../../system/text-file';
import { poll } from '../../../system/time';
import { command } from '../../command-support/define';
import { checkFailed, clip, expectation, not, wording } from '../../command-support/expectation';
import { LARGEST_BODY } from '../../command-support/regular-file';

interface Look {
  /** Undefined when there is nothing to judge, which fails the check and its opposite alike. */
  holds?: boolean;
  actual?: string;
  content?: string;
}

function testOf({ text: wanted, regex }: { text?: string; regex?: boolean }): TextTest | undefined {
  if (wanted === '') throw new Failure('usage', 'TEXT is empty. Leave it out to check only that the file is there.');
  if (wanted === undefined && regex) throw new Failure('usage', '--regex needs TEXT.');
  // Lines and tabs mean something in a file.
  return wanted === undefined ? undefined : { ...textTest({ text: wanted, regex }, true), collapse: false };
}

async function textOf(file: string, size: number): Promise<string> {
  if (size > LARGEST_BODY) throw tooLarge(file, LARGEST_BODY);
  const content = decodeText(await readFile(file), file);
  if (!content.includes('\0')) return content;
  throw new Failure('usage', `${file} is not text. Without TEXT, \`expect file\` checks that it is there.`);
}

async function look(file: string, test: TextTest | undefined, limitMs: number): Promise<Look> {
  const stats = await stat(file).catch((error: unknown) => {
    if (systemCode(error) === 'ENOENT' || systemCode(error) === 'ENOTDIR') return undefined;
    throw new Failure('usage', `Cannot read ${file}: ${messageOf(error)}.`);
  });
  // A mistyped path must not pass for a file that lacks the text.
  if (!stats) return { holds: test ? undefined : false, actual: 'there is no such file' };
  if (!stats.isFile()) return { actual: stats.isDirectory() ? 'it is a folder' : 'it is not a regular file' };
  if (stats.size === 0) return { holds: false, actual: 'it is empty' };
  if (!test) return { holds: true, actual: `it has ${stats.size} bytes` };
  const content = await textOf(file, stats.size);
  const patterns = test.mode === 'regex' ? [test.text] : [];
  return { holds: matchWithin(limitMs, patterns, () => matchesText(content, test)), content };
}

export const expectFile = command({
  ...expectation,
  name: 'expect file',
  summary: 'The file is there and is not empty, and contains TEXT',
  example: "expect file orders.csv 'Order 17'",
  need: 'ignores',
  params: {
    path: required(path('PATH', 'the file, such as one that `download` has saved')),
    text: optional(text('TEXT', 'what to expect in it')),
    regex: flag('TEXT is a regular expression'),
    not,
  },
  check: (args) => void testOf(args),
  playwright(args, write) {
    write.use({ top: "import fs from 'node:fs';" });
    const [file, timeout] = [write.path(args.path), write.timeout() ?? 5000];
    const negated = args.not ? '.not' : '';
    const wanted = write.value(args.text);
    const assertion =
      args.text === undefined
        ? `expect(fs.statSync(${file}, { throwIfNoEntry: false })?.size ?? 0)${negated}.toBeGreaterThan(0)`
        : `expect(fs.readFileSync(${file}, 'utf8'))${negated}.${args.regex ? `toMatch(new RegExp(${wanted}))` : `toContain(${wanted})`}`;
    return `await expect(() => ${assertion}).toPass({ timeout: ${timeout} });`;
  },
  async run(scope, args) {
    const { budget, signal, secrets } = scope;
    const test = testOf(args);
    if (args.not && !(args as { now?: boolean }).now) await scope.pendingWork('all');
    const passes = ({ holds }: Look): boolean => holds === !args.not;
    const until = performance.now() + budget.action;
    const last = await poll(() => look(args.path, test, budget.action), passes, { until, signal });
    if (passes(last)) return NOTHING;
    const expected = test ? `a file ${wording(test)}` : 'a file that is not empty';
    throw checkFailed(
      `expect file ${args.path} failed after ${formatDuration(budget.action)}.`,
      args.not ? `not: ${expected}` : expected,
      last.actual ?? JSON.stringify(clip(secrets.redact(last.content!))),
    );
  },
});
