import { expect, test } from 'vitest';
import { packResult } from '../../src/companion/features/scripts/script-result';

test('a result is packed up to each limit, and refused past it', () => {
  const most = { characters: 12, values: 4 };
  expect(packResult([1, 2n, 3], most)).toEqual({ json: '[1,"2",3]' });
  expect(packResult('x'.repeat(12), most)).toEqual({ value: 'x'.repeat(12) });
  for (const value of [[1, 2, 3, 4], ['x'.repeat(9)], 'x'.repeat(13)])
    expect(packResult(value, most)).toEqual({ tooLarge: true });
});
