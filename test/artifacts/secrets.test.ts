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

test.each([
  ['AUTHORIZATION', 'Bearer t0ken', 't0ken'],
  ['AUTHORIZATION', 'SSWS t0ken', 't0ken'],
  ['AUTHORIZATION', 'Digest nc=1, response="6629fae49393"', '6629fae49393'],
  ['LOGIN', `Basic ${btoa('ada:hunter2')}`, btoa('ada:hunter2')],
  ['LOGIN', `Basic ${btoa('ada:hunter2')}`, 'hunter2'],
  ['COOKIE', 'theme=dark; sid=31d4d96e407', '31d4d96e407'],
  ['DATABASE', 'postgres://ada:hunter2@localhost/shop', 'hunter2'],
])('of %s %s, the part %s is hidden by itself', (name, value, part) => {
  const secrets = new Secrets();
  secrets.add(name, value);
  expect(secrets.redact(`dark ${part} ada`)).toMatch(/^dark \[secret:\w+\] ada$/);
  expect(secrets.redact(value)).toBe(`[secret:${name}]`);
});

test('a pass phrase is not taken apart', () => {
  const secrets = new Secrets();
  secrets.add('PASSWORD', 'correct horse');
  expect(secrets.redact('a horse')).toBe('a horse');
});
