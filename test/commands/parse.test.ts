import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allCommands } from '../../src/cli/commands';
import { catalog, longName } from '../../src/config/catalog';
import { commandHelp } from '../../src/commands/help';
import { scanArguments } from '../../src/protocol/scan-arguments';
import { placeholder } from '../../src/syntax/placeholders';

const parse = (argv, literals?) => allCommands.parse(argv, { cwd: process.cwd(), literals });
const anyText = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc.constantFrom('--json', '-s', '--', '-', '-7', '007', '--timeout=1'),
);

test('any text arrives as typed after --, and through a variable', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      expect(parse(['fill', 'input', '--', text]).args.text).toBe(text);
      expect(parse(['fill', 'input', placeholder(0)], [text]).args.text).toBe(text);
    }),
  );
});

test('any command line parses or is a usage error, and the quick scan agrees on the session', () => {
  const word = fc.oneof(
    anyText,
    fc.constantFrom(
      '-s',
      '-sx',
      '-qs',
      '--session',
      '--session=y',
      '-q',
      '--timeout',
      '1s',
      '--arg',
      'a=b',
      '--submit',
      '--from-env',
      '-i',
      '-is',
      '--target',
    ),
  );
  fc.assert(
    fc.property(
      fc.constantFrom('fill', 'snapshot', 'screenshot', 'reload'),
      fc.array(word, { maxLength: 4 }),
      (name, words) => {
        let parsed;
        try {
          parsed = parse([name, ...words]);
        } catch (error) {
          return void expect(error.code).toBe('usage');
        }
        expect(scanArguments([name, ...words]).session).toBe(parsed.globals.session);
      },
    ),
    { numRuns: 5000 },
  );
});

test('options stand before or after the command', () => {
  expect(parse(['-s', 'get', '--timeout', '2s', 'get', '--json', 'title', '-q'])).toMatchObject({
    spec: { name: 'get title' },
    globals: { session: 'get', timeoutMs: 2000, json: true, quiet: true },
  });
});

test.each(catalog.tools.map((tool) => [longName(tool.name), tool]))(
  '%s is a command that takes all its parameters, and has help in our words',
  (name, tool) => {
    const spec = allCommands.get(name);
    // Where it is optional, `element` is only a label for a permission prompt.
    const { properties = {}, required = [] } = tool.inputSchema;
    const names = Object.keys(properties).filter((each) => !/element$/i.test(each) || required.includes(each));
    expect(Object.keys(spec.params)).toEqual(expect.arrayContaining(names));
    expect(commandHelp(spec)).not.toContain('browser_');
  },
);

test("start takes each of the server's options in both spellings", () => {
  for (const { flag, value } of catalog.options) {
    const given = { 'idle-timeout': '1s', 'snapshot-mode': 'none', 'console-level': 'info' }[flag] ?? '1';
    const camel = flag.replace(/(?<!^no)-(\w)/g, (_, letter) => letter.toUpperCase());
    const [dashed, other] = [flag, camel].map(
      (spelling) => parse(['start', `--${spelling}`, ...(value ? [given] : [])]).args,
    );
    expect(Object.keys(dashed), flag).toHaveLength(1);
    expect(other).toEqual(dashed);
  }
});

test('a whole number that would arrive rounded is refused, unless it is text', () => {
  const huge = '12345678901234567891';
  for (const argv of [
    ['resize', huge, '1'],
    ['call', 'browser_resize', `{"width":${huge},"height":1}`],
    ['drop', 'a', '--data', `{"a":[${huge}]}`],
  ])
    expect(() => parse(argv)).toThrow('rounded');
  expect(parse(['drop', 'a', '--data', `{"a":"${huge}"}`]).args.data).toEqual({ a: huge });
});
