import fc from 'fast-check';
import { expect, test } from 'vitest';
import { downloadName } from '../../src/artifacts/download-name';
import { Secrets } from '../../src/artifacts/secrets';

function knowing(value) {
  const secrets = new Secrets();
  secrets.add('KEY', value);
  return secrets;
}

test('a secret is hidden in a name, whatever the browser did to its punctuation', () => {
  const punctuation = fc.string({ unit: fc.constantFrom(...'/\\:*?"<>|~ ._%'), maxLength: 3 });
  fc.assert(
    fc.property(punctuation, punctuation, fc.constantFrom('_', '-', ' ', ''), (first, second, standIn) => {
      const value = `zq1${first}zé2${second}zq3`;
      for (const shown of [value, encodeURIComponent(value), value.replace(/[/\\:*?"<>|~]/g, standIn)])
        expect(downloadName(`for-${shown}.csv`, knowing(value))).toBe('for-[secret_KEY].csv');
    }),
  );
});

test('shortening leaves no part of a secret, and other names stay', () => {
  const secrets = knowing('zq'.repeat(20));
  expect(downloadName(`${'a'.repeat(180)}${'zq'.repeat(20)}.txt`, secrets)).toBe(`${'a'.repeat(180)}[secret_KEY].txt`);
  expect(downloadName('a b (1).tar.gz', knowing('a/*b'))).toBe('a b (1).tar.gz');
});
