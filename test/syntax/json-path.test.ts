import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pathSteps, pickValue } from '../../src/syntax/json-path';

test('any keys can be written as a path', () => {
  const key = fc.string({ unit: fc.constantFrom('a', '0', '.', '\\', ' ', '\n', 'é'), minLength: 1 });
  fc.assert(
    fc.property(fc.array(key, { minLength: 1 }), (keys) => {
      const path = keys.map((each) => each.replace(/[.\\]/g, '\\$&')).join('.');
      const nested = keys.reduceRight<unknown>((inner, each) => ({ [each]: inner }), 'found');
      expect(pickValue(nested, path)).toBe('found');
    }),
    { seed: 1 },
  );
});

test.each(['', '.', 'a.', '.a', 'a..b', 'a\\'])('%j is not a path', (path) => {
  expect(() => pathSteps(path)).toThrow('--pick takes a path');
});

test.each([
  ['list.length', 'indexes 0 to 0'],
  ['constructor', 'has the keys list, none, word'],
  ['none.a', 'none is null'],
  ['word.0', 'single value'],
])('%s is not in the data', (path, said) => {
  expect(() => pickValue({ list: [1], none: null, word: 'abc' }, path)).toThrow(said);
});
