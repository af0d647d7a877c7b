import { expect, test } from 'vitest';
import { generatorOf, waitForCode } from '../../src/browser/features/totp/code';

// The key and the codes are those of RFC 6238.
const KEY = 'GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ';

test.each([
  [KEY, '287082'],
  [`${KEY.toLowerCase().replace(/..../g, '$& ')}\n`, '287082'],
  [`otpauth://totp/Shop:ada?secret=${KEY}&digits=8&issuer=Shop`, '94287082'],
])('%j gives its code', (secret, code) => expect(generatorOf(secret)!.generate({ timestamp: 59_000 })).toBe(code));

test.each(['', ' ', 'not base32!', 'otpauth://totp/a', `otpauth://hotp/a?secret=${KEY}&counter=1`])(
  '%j is refused',
  (secret) => expect(generatorOf(secret)).toBeUndefined(),
);

test('a code with less than 3 s left is waited out', () => {
  const waits = [0, 27_000, 27_001, 29_999, 30_000].map((now) => waitForCode(generatorOf(KEY)!, now));
  expect(waits).toEqual([0, 0, 2999, 1, 0]);
});
