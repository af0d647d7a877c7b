import { expect, test } from 'vitest';
import { allCommands } from '../../src/cli/commands';

const cwd = process.cwd();
const read = (command, args) => allCommands.read({ command, args, cwd, timeoutMs: 7 });

test.each([
  'fill a --submit -- --json',
  'screenshot a.png --mask a --mask b',
  'wait 1.5s',
  'scroll 0 -5',
  'select a b c',
  'drop a --data {"a":"b"}',
  'emulate-media --color-scheme null',
  'expect count li 3 --not',
])('%s means the same as data', (line) => {
  const { spec, args } = allCommands.parse(line.split(' '), { cwd });
  expect(read(spec.name, JSON.parse(JSON.stringify(args)))).toEqual({
    spec,
    args,
    globals: expect.objectContaining({ timeoutMs: 7 }),
  });
});

test.each([
  ['clik', {}, 'Unknown command'],
  ['click', {}, 'target of click is missing'],
  ['click', { target: 5 }, 'does not fit'],
  ['click', { target: ' ' }, 'is empty'],
  ['click', { target: 'a', constructor: 1 }, 'no parameter constructor'],
  ['screenshot', { mask: 'a' }, 'does not fit'],
])('%s with %j is refused', (command, args, why) => expect(() => read(command, args)).toThrow(why));
