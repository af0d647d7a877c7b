import { expect, test } from 'vitest';
import { urlPattern } from '../../src/syntax/url-pattern';
import { matchWithin } from '../../src/system/patterns';

const TEXT = `${'a'.repeat(60)}!`;
const matches = (source: string, text: string): boolean =>
  matchWithin(0, [source], () => new RegExp(source).test(text));

test('a pattern that backtracks without end still gets its answer', () => {
  expect(matches('(a+)+$', TEXT)).toBe(false);
  expect(matches('(a+)+b|!', TEXT)).toBe(true);
  const glob = `${'**a'.repeat(20)}b`;
  expect(matchWithin(0, [glob], () => urlPattern(glob).test(`http://host/${TEXT}`))).toBe(false);
});

test('one that only the backtracking engine can run is broken off by name, and the next works', () => {
  expect(() => matches('(a+)+\\1$', TEXT)).toThrow('The pattern (a+)+\\1$ did not finish matching');
  expect(matches('(a)\\1!', TEXT)).toBe(true);
});

test('other errors pass through', () => {
  expect(() => matches('(', TEXT)).toThrow(SyntaxError);
});
