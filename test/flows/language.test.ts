import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { markOf } from '../../src/flows/mark';
import { parseFlow } from '../../src/flows/parse';
import { requestOf } from '../../src/flows/step';

const folder = mkdtempSync(join(tmpdir(), 'flows-'));
afterAll(() => rmSync(folder, { recursive: true }));
const write = (name, text) => writeFileSync(join(folder, name), text);
const parse = (text, variables = {}, more = {}) => parseFlow(text, 'a.flow', folder, { variables, ...more });

write('rows.csv', 'ROW\n1');
write('needs.flow', '@helper\nfill a ${WHO}\nGOT = get url');
write('data.flow', '@data rows.csv\nget url');
write('ring.flow', 'run link.flow');
symlinkSync('ring.flow', join(folder, 'link.flow'));

test.each([
  ['@tag a', 'Did you mean @tags?'],
  ['@tags', 'one or more tags'],
  ['@tags smoke # the quick ones', 'A comment needs a line of its own'],
  ['@tags smoke #quick', 'A comment needs a line of its own'],
  ['@data rows.csv\nfill a ${row}', '${row} is not the column ROW'],
  ['@skip', 'takes a reason'],
  ['@helper yes', 'stands alone'],
  ['@options --headless', '--headless cannot be set for one flow'],
  ['@options --timeout 1s', 'takes no --timeout'],
  ['@options --locale ${UNIQUE}', 'no value yet'],
  ['@data none.csv', 'no such file'],
  ['get url\n@tags late', 'before the first command'],
  ['finally\nfinally', 'one finally'],
  ['finally click a', 'stands alone'],
  ['click a --soft', "Unknown option '--soft'"],
  ['run none.flow', 'no such file'],
  ['run needs.flow', 'needs.flow:2: The variable WHO is not set'],
  ['run needs.flow --var WHO=a\nfill a ${WHO}', 'WHO is not set'],
  ['run needs.flow --var WHO', 'NAME=VALUE'],
  ['X = run needs.flow', 'gives no value'],
  ['X = get url\nrun ${X}', 'cannot come from a step'],
  ['run data.flow', 'cannot be run by another'],
  ['run ring.flow', 'cannot run itself'],
  ['fill a ${A:-${B}}', 'B is not set'],
])('%j is refused with its last line and the cause', (text, cause) => {
  expect(() => parse(text)).toThrow(`a.flow:${text.split('\n').length}`);
  expect(() => parse(text)).toThrow(cause);
});

test('flows that run each other have a limit in depth and in size', () => {
  for (let at = 0; at < 21; at++) write(`deep${at}.flow`, at < 20 ? `run deep${at + 1}.flow` : 'get url');
  expect(parse('run deep1.flow').steps).toHaveLength(21);
  expect(() => parse('run deep0.flow')).toThrow('limit of 20');
  write('long.flow', `#${' '.repeat(3_000_000)}\nget url`);
  expect(() => parse('run long.flow\n'.repeat(3))).toThrow('limit of 8 MiB, with the flows that it runs');
  write('many.flow', 'get url\n'.repeat(49_999));
  expect(() => parse('get url\nrun many.flow')).toThrow('limit of 50000 commands');
});

test('@ lines add up', () => {
  const lines = ['@tags a, @b', '@tags a c', "@skip it's slow", '@options --header A:1', '@options --header B:${V}'];
  expect(parse([...lines, 'get url'].join('\n'), { V: '2' })).toMatchObject({
    tags: ['a', 'b', 'c'],
    skip: "it's slow",
    options: { header: ['A:1', 'B:2'] },
  });
});

test('only a test that will not run may lack variables', () => {
  expect(parse('@helper\nfill a ${WHO}', {}, { asTest: true }).helper).toBe(true);
  expect(() => parse('@helper\nfill a ${WHO}')).toThrow('WHO is not set');
});

test.each([
  ['${NONE:-two words}', 'two words'],
  ["${EMPTY:-'a  b'}", 'a  b'],
  [`"<\${NONE:-it's}>"`, "<it's>"],
  ['${NONE:-u-${SET}}', 'u-1'],
  ['${SET:-${NONE}}', '1'],
  ['${NONE:---json}', '--json'],
  ['${NONE:-}', ''],
])('%s gives %j', (word, text) => {
  expect(parse(`fill a ${word}`, { SET: '1', EMPTY: '' }).steps[0].request.args.text).toBe(text);
});

test('a name in single quotes gets a note only if it is set', () => {
  expect(parse("eval '`${x}`'\nfill a '${SET}'", { SET: '1' }).notes).toEqual([expect.stringMatching(/^a.flow:2: /)]);
});

test('a value is one argument, whenever it becomes known', () => {
  const late = parse('V = get url\nfill a "${V:-none}"').steps[1];
  const value = fc.string({ unit: fc.constantFrom(...`'"\\ \n-#&a`, '${V}', '$&', '--json'), minLength: 1 });
  fc.assert(
    fc.property(value, (V) => {
      for (const step of [late, parse('fill a ${V}', { V }).steps[0]])
        expect(requestOf(step, new Map([['V', V]])).args).toEqual({ target: 'a', text: V });
    }),
    { seed: 1 },
  );
});

test('any text is a flow, or a usage error that names a file and no fault of the parser', () => {
  const starts = ['@tags', '@skip', '@data', '@options', '@', 'run', 'finally', 'X = echo', 'X =', 'expect text', ''];
  const words = [...`'"\\{}=- `, ' ', '${X}', '${X:-', ' --var ', ' --soft', ' needs.flow', ' rows.csv', ' a', 'WHO='];
  const line = fc.tuple(fc.constantFrom(...starts), fc.string({ unit: fc.constantFrom(...words), maxLength: 5 }));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 4 }), (lines) => {
      try {
        parse(lines.map((each) => each.join(' ')).join('\n'), { X: 'x' });
      } catch (error) {
        expect(error).toMatchObject({ code: 'usage', message: expect.stringMatching(/^\S+\.flow(:\d+:| has no)/) });
        expect(error.message).not.toMatch(/undefined|is not a function|\0/);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a variable that differs from a column only in case gets a note, unless the flow assigns it', () => {
  expect(parse('@data rows.csv\nfill a ${Row}', { Row: 'from elsewhere' }).notes).toEqual([
    'a.flow:2: ${Row} is not the column ROW, as case counts in a name.',
  ]);
  expect(parse('@data rows.csv\nRow = echo ${ROW}\nfill a ${Row}').notes).toEqual([]);
});

test('a value that an answer lacks is marked at --pick', () => {
  const line = 'ID = request GET /api --pick items.0';
  const error = { code: 'not-found' as const, message: 'The answer has no items.0.' };
  expect(line.slice(...markOf(parse(line).steps[0], line, new Map(), error))).toBe('items.0');
});
