import { expect, test } from 'vitest';
import { codeIn } from '../../src/companion/features/live-view/paste';

const plain = { room: -1, isBox: false, isNumeric: false, isFull: false };
const fields = {
  plain,
  box: { ...plain, room: 1, isBox: true },
  narrow: { ...plain, isBox: true },
  six: { ...plain, room: 6 },
  numeric: { ...plain, isNumeric: true },
};

test.each([
  ['box', '123 456', '123456'],
  ['box', '\u200e123\u00a0456\r\n', '123456'],
  ['box', 'AB3-9xZ', 'AB39xZ'],
  ['narrow', '12 34\t56', '123456'],
  ['six', ' 123-456', '123456'],
  ['six', '123 456', '123456'],
  ['numeric', '123 456\n', '123456'],
  ['plain', '123456\n', '123456'],
  ['plain', '555 123 4567', undefined],
  ['plain', 'two words', undefined],
  ['narrow', 'two words', undefined],
  ['numeric', '2031-02-03', undefined],
] as const)('in a %s field, %j is typed as %j', (field, text, code) => {
  expect(codeIn(text, fields[field])).toBe(code);
});
