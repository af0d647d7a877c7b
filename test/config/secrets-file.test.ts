import fc from 'fast-check';
import { expect, test } from 'vitest';
import { refuseUnknownSecret } from '../../src/artifacts/unknown-secret';
import { parseSecrets } from '../../src/config/secrets-file';

test('a quoted value comes back whole, among comments and other lines', () => {
  const value = fc.string({ unit: fc.constantFrom(...'aé#=: \n') });
  const style = fc.tuple(fc.constantFrom(...`'"\``), fc.constantFrom('\n', '\r\n'), fc.constantFrom('', 'export '));
  fc.assert(
    fc.property(value, style, (B, [quote, end, before]) => {
      const text = `# it's a=b\nA=1 # one\n\n${before}B = ${quote}${B}${quote} # two\nEMPTY=\nC: 3\n`;
      expect(parseSecrets(text.replaceAll('\n', end), '.env')).toEqual({ A: '1', B, EMPTY: '', C: '3' });
    }),
    { seed: 1 },
  );
});

test.each([
  ['A=1\nPASSWORD=hunter#2', '.env:2: A # here'],
  ['PASSWORD=#hunter', '.env:1: A # here'],
  ['PASSWORD=a #hunter\nB=hunter# b', '.env:2: A # here'],
  ['A="1\n2"\nset PASSWORD=hunter', '.env:3: The line gives no secret'],
  ['$env:PASSWORD = "hunter"', '.env:1: The line gives no secret'],
  ['hunter', '.env:1: The line gives no secret'],
  ['PASSWORD="hunter\nB=2', '.env:1: The value begins with a quote'],
  ['PASSWORD=“hunter”', '.env:1: The value begins with a quote'],
  ['# none\n', '.env:1: The file has no secret'],
])('%j is refused with its line, and is not quoted', (text, cause) => {
  expect(() => parseSecrets(text, '.env')).toThrow(cause);
  expect(() => parseSecrets(text, '.env')).not.toThrow('hunter');
});

test('the name of a secret that is missing is not typed as a word', () => {
  expect(() => refuseUnknownSecret('PIN', ['pin'])).toThrow('It has pin');
  expect(() => refuseUnknownSecret('ADMIN_PASSWORD', ['PASSWORD'])).toThrow('no secret ADMIN_PASSWORD');
  for (const word of ['USER', 'user', 'Password', 'PASSPORT', 'OSLO']) refuseUnknownSecret(word, ['USER']);
  refuseUnknownSecret('PASSWORD', []);
});
