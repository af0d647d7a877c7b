import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Secrets } from '../../src/artifacts/secrets';

const json = (text) => JSON.stringify(text).slice(1, -1);
const SPELLINGS = [
  String,
  json,
  (text) => json(json(text)),
  encodeURIComponent,
  (text) => new URLSearchParams({ '': text }).toString().slice(1),
  (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;'),
];

test('a secret is hidden however it is escaped', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.oneof(fc.constantFrom(...`"'\\$&< \n+%`), fc.string({ unit: 'grapheme', maxLength: 1 })) }),
      (middle) => {
        const secrets = new Secrets();
        secrets.add('KEY', `zq${middle}qz`);
        for (const spell of SPELLINGS) expect(secrets.redact(`(${spell(`zq${middle}qz`)})`)).toBe('([secret:KEY])');
      },
    ),
  );
});

test('data is hidden in its keys too', () => {
  const secrets = new Secrets();
  secrets.add('KEY', 'hunter2');
  expect(secrets.redactDeep({ hunter2: ['a hunter2', 1] })).toEqual({ '[secret:KEY]': ['a [secret:KEY]', 1] });
});

test('the ends of a secret that the browser cut short are hidden', () => {
  const secrets = new Secrets();
  secrets.add('KEY', 'correct horse battery');
  expect(secrets.redact('{a: xxcorrect ho…yy, b: xx…attery}')).toBe('{a: xx[secret:KEY]…yy, b: xx…[secret:KEY]}');
});
