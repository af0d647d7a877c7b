import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Secrets } from '../../../src/artifacts/secrets';
import { allCommands } from '../../../src/cli/commands';
import { toFlow } from '../../../src/browser/export/flow';
import { History } from '../../../src/browser/export/history';
import { parseFlow } from '../../../src/flows/parse';

const cwd = process.cwd();

function roundTrip(argv) {
  const { spec, args } = allCommands.parse(argv, { cwd });
  const history = new History();
  history.add(spec, args, new Map());
  const [step] = parseFlow(toFlow(history.entries, { secrets: new Secrets(), folder: cwd }).text, 'a', cwd, {
    variables: {},
  }).steps;
  expect(allCommands.parse(step.argv, { cwd }).args).toEqual(args);
}

test('an exported command parses to the same arguments', () => {
  fc.assert(
    fc.property(
      fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('-x', '--json', '-', '--', '${A}', '-5')),
      (text) => {
        roundTrip(['fill', '--submit', '--', 'input', text]);
        roundTrip(['select', '--', 'select', text, text]);
        roundTrip(['route', `--body=${text}`, '--status', '200', '**/a']);
      },
    ),
  );
  for (const line of [
    'scroll --delta-y -5',
    'screenshot a/b.png --mask a --mask b',
    'wait 90s',
    'expect accessible --tags a b',
    'drop a --data {"a":"b"}',
  ])
    roundTrip(line.split(' '));
});

test('history is bounded', () => {
  const history = new History();
  for (let count = 0; count < 1500; count++) history.add(allCommands.get('reload'), {}, new Map());
  expect([history.entries.length, history.dropped]).toEqual([1000, 500]);
});
