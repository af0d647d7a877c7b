import { expect, test } from 'vitest';
import { parseFlow } from '../../src/flows/parse';

const parse = (text) => parseFlow(text, 'a.flow', process.cwd(), { variables: { SET: '1' } });

test.each([
  ["fill #a it's", 'quote is not closed'],
  ['click #a && click #b', 'no &&'],
  ['click #a # why', 'line of its own'],
  ['#note', '# and a space'],
  ['fill #a $SET', '${SET}'],
  ['X=$(browsecli get title)', 'NAME = get text'],
  ['fill #a ${LATER}\nLATER = get title', 'LATER is not set'],
  ['fill #a --from-env NONE', 'NONE is not set'],
  ['eval -', 'no stdin'],
  ['click #a -s other', '--session'],
  ['start --headless', 'cannot stand in a flow'],
  ['click #a \\', 'backslash'],
  ['${SET} x', 'cannot name the command'],
  ['expect count li many', 'whole number'],
])('%j is refused with its line and cause', (line, cause) => {
  expect(() => parse(`# First\n\n${line}`)).toThrow('a.flow:3: ');
  expect(() => parse(line)).toThrow(cause);
});

test('a value that is known only later does not fail the check', () => {
  expect(parse('N = get count li\nexpect count li ${N}\nclick #save').steps).toMatchObject([
    { assigns: 'N' },
    { variables: ['N'] },
    { argv: ['click', '#save'] },
  ]);
});

test('an empty flow and one past the limit are refused', () => {
  expect(() => parse('# Nothing\n')).toThrow('no commands');
  expect(() => parse('get url\n'.repeat(50_001))).toThrow('limit');
});
