import { expect, test } from 'vitest';
import { isReformatted } from '../../src/companion/features/fill/same-meaning';

test.each([
  ['12', '12.00'],
  ['1234.5', '$1,234.50'],
  ['1234.5', '1.234,50 €'],
  ['1234567', '12,34,567'],
  ['007', '7'],
  ['-5', '-$5.00'],
  ['.5', '0.5'],
  ['50', '50 %'],
  ['5551234567', '(555) 123-4567'],
  ['5551234567', '+1 555 123 4567'],
  ['01712345678', '+49 171 2345678'],
  ['4111111111111111', '4111 1111 1111 1111'],
  ['1224', '12/24'],
  ['01022024', '01.02.2024'],
  ['1/2/2024', '01/02/2024'],
  ['555-1234', '5551234'],
  ['555', '(555) ___-____'],
  [' ab c ', 'AB C'],
  ['My Post', 'my-post'],
  ['Ber', 'Berlin'],
  ['123456789', '•••-••-6789'],
  ['', '(___) ___'],
  ['', '0.00'],
  ['0612345678', '06 12 34 56 78'],
])('%j is only reformatted as %j', (text, held) => expect(isReformatted(text, held)).toBe(true));

test.each([
  ['150', '100'],
  ['25', '100025'],
  ['12', '0.12'],
  ['1234', '12.34'],
  ['12.5', '125'],
  ['-5', '5'],
  ['12.345', '12.35'],
  ['10', '100'],
  ['9007199254740993', '9007199254740992'],
  ['abcdefgh', 'abcde'],
  ['a1b2', '12'],
  ['a@b.c', 'abc'],
  ['hi 😀', 'hi'],
  ['...', ''],
  ['55512345678', '(555) 123-4567'],
  ['', 'old'],
  ['new', 'oldnew'],
  ['ol', 'old'],
])('%j is not kept as %j', (text, held) => expect(isReformatted(text, held, 'old')).toBe(false));

test('a number is kept in every notation, and its neighbour in none', () => {
  let seed = 7;
  for (let round = 0; round < 500; round++) {
    seed = (seed * 48271) % 2147483647;
    const number = (seed % 10 ** (1 + (round % 9))) / 100;
    for (const locale of ['en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN']) {
      const write = (value: number) => value.toLocaleString(locale, { minimumFractionDigits: 2 });
      expect(isReformatted(String(number), write(number)), write(number)).toBe(true);
      expect(isReformatted(String(number), write(number + 1)), write(number + 1)).toBe(false);
    }
  }
});
