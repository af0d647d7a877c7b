import { expect, test } from 'vitest';
import { isReformatted, isRespaced } from '../../src/companion/features/fill/same-meaning';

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
  ['USD 12.50', 'usd 12.5'],
  ['1,234', '1234'],
  ['1,234.50 kg', '1234.5 kg'],
  ['AB-123', 'AB123'],
  ['ab123', 'AB-123'],
  ['ab 123', 'AB-123'],
  ['555 - 1234', '5551234'],
  ['(555) 123-4567', '5551234567'],
  ['555.123.4567', '(555) 123-4567'],
  ['123.456.789-09', '12345678909'],
  ['01.02.2024', '01022024'],
  ['1.2.2024', '01/02/2024'],
  ['9.30', '09:30'],
  ['John.Doe@A.com ', 'john.doe@a.com'],
  ['example.com', 'https://example.com/'],
  ['de89 3704 0044', 'DE8937040044'],
  ['Hello, world.', 'hello-world'],
  ['abcd-efgh', 'ABCDEFGH'],
  ['+1 555 123 4567', '15551234567'],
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
  ['USD 12.50', 'USD 1250'],
  ['USD 1250', 'USD 12.50'],
  ['1.5 kg', '15 kg'],
  ['1,5 kg', '15 kg'],
  ['1.234', '1234'],
  ['2 x 1.5 m', '2 x 15 m'],
  ['.5 l or more', '5 l or more'],
  ['-5 EUR', '5 EUR'],
  ['EUR -5', 'EUR 5'],
  ['5 EUR', '-5 EUR'],
  ['from -3 to 4', 'from 3 to 4'],
  ['(12.50)', '12.50'],
  ['48.85, -2.35', '48.85, 2.35'],
  ['john.doe@a.com', 'johndoe@acom'],
  ['john+x@a.com', 'johnx@a.com'],
  ['a-b@c.de', 'ab@c.de'],
  ['a@b.co', 'a@b.com'],
  ['https://a.com/b-c', 'https://a.com/bc'],
  ['my-site.org', 'mysite.org'],
  ['john_doe', 'johndoe'],
  ['10.0.0.1', '10001'],
  ['1.2.3', '123'],
  ['1/2', '12'],
  ['1/2/2024', '12/20/24'],
  ['2024-02-01', '20/24/0201'],
  ['C++ developer', 'C developer'],
  ['AB+', 'AB'],
  ['hello', 'hellohello'],
  ['Mary Ann', 'MaryAnn'],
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

test('an editor may change white space, but not join words', () => {
  expect(isRespaced('one  two\nthree', 'one two\n\nthree\n')).toBe(true);
  expect(isRespaced('12\n34', '1234')).toBe(false);
});
