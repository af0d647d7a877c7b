import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { allCommands } from '../src/cli/commands';
import { flagOf, positionalsOf } from '../src/commands/parse';
import { choicesOf, isSwitch, repeatedItem } from '../src/commands/values';
import { EXIT_CODES } from '../src/system/errors';

const lines = readFileSync(new URL('released-commands.txt', import.meta.url), 'utf8')
  .split('\n')
  .filter((line) => line && !line.startsWith('#'));

function readParam(word) {
  const [, bracket, spellings, choices, repeats] = /^([<[]?)([\w,-]+)(?:=([\w|-]*))?(…)?[>\]]?$/.exec(word);
  return {
    position: { '<': 'required', '[': 'optional' }[bracket],
    spellings: spellings.split(','),
    takesValue: choices !== undefined,
    choices: choices ? choices.split('|') : [],
    repeats: Boolean(repeats),
  };
}

const wordsOf = (line) => line.split(':')[1].split(' ').filter(Boolean);
const startFlags = wordsOf(lines.find((line) => line.startsWith('start:'))).filter((word) => word.startsWith('-'));
const released = lines.flatMap((line) => {
  const params = wordsOf(line).flatMap((word) => (word === '+start' ? startFlags : word));
  const names = line.split(':')[0].split(', ');
  return names.map((name) => [name, names[0], params.map(readParam)]);
});

/** With --help, the parser reads the flags but asks for no positional. */
const parse = (name, ...words) => allCommands.parse([...name.split(' '), '--help', ...words], { cwd: '/' });

test.each(released)('%s takes what it took when it was released', (name, mainName, params) => {
  const { spec } = parse(name);
  expect(spec).toBe(allCommands.get(mainName));
  for (const { spellings, takesValue, choices, repeats } of params) {
    const [flag] = spellings;
    const words = spellings.flatMap((spelling) => (takesValue ? [spelling, 'x'] : spelling));
    expect(() => parse(name, ...words, ...(takesValue ? [] : [`--no-${flag.slice(2)}`])), flag).not.toThrow();
    const [, { schema, short }] = Object.entries(spec.params).find(([key]) => `--${flagOf(key)}` === flag);
    expect(isSwitch(schema), `${flag} is a switch`).toBe(!takesValue);
    if (/^-\w$/.test(spellings.at(-1))) expect(`-${short}`).toBe(spellings.at(-1));
    if (repeats) expect(repeatedItem(schema), `${flag} repeats`).toBeDefined();
    // A parameter with no choices takes any value, the released ones included.
    if (choicesOf(schema).length > 0) expect(choicesOf(schema), flag).toEqual(expect.arrayContaining(choices));
  }
  const before = params.filter(({ position }) => position);
  const now = positionalsOf(spec).map(([key, { position }]) => ({ flag: `--${flagOf(key)}`, position }));
  expect(now.slice(0, before.length).map(({ flag }) => flag)).toEqual(before.map(({ spellings }) => spellings[0]));
  expect(now.filter(({ position }, at) => position === 'required' && before[at]?.position !== position)).toEqual([]);
});

test('the released options of every command keep their meaning', () => {
  const globals = { session: 'a', json: true, quiet: true, timeoutMs: 2000, help: true };
  for (const words of ['--session a --quiet --help', '-s a -q -h']) {
    const argv = `reload --json --timeout 2s ${words}`.split(' ');
    expect(allCommands.parse(argv, { cwd: '/' }).globals).toMatchObject(globals);
  }
  expect(allCommands.parse(['click', '--arg', 'target=a'], { cwd: '/' }).args).toMatchObject({ target: 'a' });
});

test.each([
  [1, 'check-failed http-status'],
  [2, 'usage config'],
  [3, 'not-found ambiguous not-actionable dialog-open script-error network timeout tool-error'],
  [4, 'start-failed not-running crashed state-lost unresponsive version-mismatch'],
  [130, 'interrupted'],
])('exit %i is still that of %s', (exit, codes) => {
  expect(EXIT_CODES).toMatchObject(Object.fromEntries(codes.split(' ').map((code) => [code, exit])));
});
