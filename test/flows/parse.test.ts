import { expect, test } from 'vitest';
import { loadFlow, parseFlow } from '../../src/flows/parse';
import { requestOf } from '../../src/flows/step';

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
  ["click 'a['", 'brackets'],
  ["drag a 'div >'", 'must follow the >'],
  ['screenshot --mask a --mask lable=Name', 'no selector engine lable'],
  ['expect count li many', 'whole number'],
])('%j is refused with its line and cause', (line, cause) => {
  expect(() => parse(`# First\n\n${line}`)).toThrow('a.flow:3: ');
  expect(() => parse(line)).toThrow(cause);
});

test('a value that is known only later does not fail the check', () => {
  expect(parse('N = get count li\nexpect count li ${N}\nclick #save').steps).toMatchObject([
    { assigns: 'N' },
    { variables: [{ name: 'N' }] },
    { argv: ['click', '#save'] },
  ]);
});

test('a step is parsed once, unless it uses what an earlier step gives', () => {
  const [, known, late] = parse('N = get count li\nfill a ${SET} --timeout 2s\nexpect count li ${N}').steps;
  expect(known.request).toEqual({ command: 'fill', args: { target: 'a', text: '1' }, timeoutMs: 2000 });
  expect(late.request).toBeUndefined();
  expect(requestOf(late, new Map([['N', '3']])).args).toEqual({ target: 'li', count: 3 });
  expect(requestOf(late, new Map([['N', 'x']])).fault).toMatchObject({ code: 'usage' });
});

test('a locator is checked too, also one in a variable', async () => {
  const load = (text, variables = {}) => loadFlow(text, 'a.flow', '/', { variables });
  await expect(load(`get url\nclick "getByRol('a')"`)).rejects.toThrow(/^a.flow:2: .*getByRol\(\) does not/);
  await expect(load('click ${T}', { T: 'getByText("a"' })).rejects.toThrow('not a valid locator');
});

test('an empty flow and one past the limit are refused', () => {
  expect(() => parse('# Nothing\n')).toThrow('no commands');
  expect(() => parse('get url\n'.repeat(50_001))).toThrow('limit');
});

test('curly quotes and long dashes outside real quotes get a note, or explain an error', () => {
  const notesOf = (line) => parseFlow(line, 'a.flow', '/', { variables: {} }).notes.join();
  expect(notesOf('expect text p “Error” --not')).toContain('a.flow:1: The curly quotes “”');
  expect(notesOf('expect title ‘Error’ --not')).toContain('‘’');
  expect(notesOf('select #size large —force')).toContain('long dash');
  for (const line of ["expect title '“Error”'", 'expect title Ada’s', 'expect title "a —b"'])
    expect(notesOf(line)).toBe('');
  expect(() => notesOf('expect title “No such page”')).toThrow('curly quotes');
});
