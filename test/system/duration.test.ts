import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatDuration, parseDuration } from '../../src/system/duration';

test('a duration reads back as it was written', () => {
  fc.assert(fc.property(fc.nat(1e9), (ms) => parseDuration(formatDuration(ms)) === ms));
  expect(['500ms', '1.5s', '2m', '1h', '0'].map((text) => parseDuration(text))).toEqual([
    500, 1500, 120_000, 3_600_000, 0,
  ]);
});

test.each(['5', '', '-1s', '1d', '1e3s', '5 s', '501h'])('%j is refused', (text) => {
  expect(() => parseDuration(text)).toThrow(/unit|at most/);
});
