import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from '../../src/system/text-file';

test('text with a BOM reads the same in UTF-8 and in both kinds of UTF-16', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      const little = (): Buffer => Buffer.from(`\ufeff${text}`, 'utf16le');
      for (const bytes of [Buffer.from(`\ufeff${text}`), little(), little().swap16()])
        expect(decodeText(bytes, 'a')).toBe(text);
    }),
  );
});

test('bytes that are no text are refused, and a replacement character that was written is kept', () => {
  for (const bytes of [Buffer.from('Zoë', 'latin1'), Buffer.from('\ufeffab', 'utf16le').subarray(0, -1)])
    expect(() => decodeText(bytes, 'a')).toThrow('a is not UTF-8 text');
  expect(decodeText(Buffer.from('a\ufffd'), 'a')).toBe('a\ufffd');
});
