import { expect, test } from 'vitest';
import { parseClockTime } from '../../src/syntax/clock-time';

test('any instant comes back from its ISO form', () => {
  for (let ms = -1e12; ms < 1e13; ms += 37_123_456_789)
    expect(Date.parse(parseClockTime(new Date(ms).toISOString()))).toBe(ms);
});

test('a time with no offset stays local, also a bare date', () => {
  expect(['2028-02-29', '2030-01-31 09:30'].map(parseClockTime)).toEqual(['2028-02-29T00:00', '2030-01-31T09:30']);
});

test.each(['', 'tomorrow', '09:30', '1700000000', '31.01.2030', '2030-02-29', '2030-13-01', '2030-01-01T25:00'])(
  '%j is refused',
  (text) => expect(() => parseClockTime(text)).toThrow(/TIME is a date|no such time/),
);
