import { expect, test } from 'vitest';
import { cannotTell, conclude, didNot, happened } from '../../src/protocol/verdict';
import { EXIT_CODES, Failure } from '../../src/system/errors';

function exitOf(verdict, args?) {
  try {
    conclude(verdict, args);
    return 0;
  } catch (error) {
    return EXIT_CODES[error.code];
  }
}

test('only what happened is exit 0', () => {
  expect(conclude(happened('paid'))).toBe('paid');
  expect(exitOf(didNot(new Failure('check-failed', 'No.')), { force: true })).toBe(1);
  expect(exitOf(cannotTell('Who knows.'), { force: true, now: true })).toBe(3);
  for (const noVerdict of [undefined, null, true, 'happened', {}, { value: 1 }]) expect(exitOf(noVerdict)).toBe(3);
});

test('a result in doubt takes the one option that its error names', () => {
  const doubt = cannotTell('It may be partial.', 'drawn', 'rows');
  expect(() => conclude(doubt, { force: true })).toThrow(/^It may be partial\. --drawn /);
  expect(conclude(doubt, { drawn: true })).toBe('rows');
});
