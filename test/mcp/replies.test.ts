import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exactJson, markIntegers, withDigitStrings } from '../../src/mcp/exact-integers';
import { replyLines } from '../../src/mcp/reply-lines';
import { hasHugeInteger } from '../../src/system/huge-integers';

test('any integer survives parsing, whatever text stands around it', () => {
  const text = fc.array(fc.constantFrom('"', '\\', '9007199254740993', ' ', 'é')).map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, fc.bigInt(), (around, integer) => {
      const json = `[${JSON.stringify(around)},${integer},0.12345678901234568]`;
      const marked = JSON.parse(markIntegers(json));
      const huge = !Number.isSafeInteger(Number(integer));
      expect(exactJson(marked)).toBe(json);
      expect(hasHugeInteger(json)).toBe(huge);
      expect(withDigitStrings(marked)).toEqual(huge ? [around, String(integer), 0.12345678901234568] : undefined);
    }),
    { seed: 1 },
  );
  expect(['9007199254740993.0', '9007199254740991', '1e300'].map(hasHugeInteger)).toEqual([true, false, false]);
});

test('lines come out whole wherever the chunks are cut', () => {
  const line = fc.string({ unit: 'grapheme' }).filter((text) => !text.includes('\n'));
  fc.assert(
    fc.property(fc.array(line, { minLength: 1 }), fc.integer({ min: 1, max: 9 }), (lines, size) => {
      const [bytes, reader, read] = [Buffer.from(lines.join('\n')), replyLines(), [] as string[]];
      for (let at = 0; at < bytes.length; at += size) read.push(...reader.push(bytes.subarray(at, at + size)));
      expect([...read, reader.rest()]).toEqual(lines);
    }),
    { seed: 1 },
  );
});

test('a line past the limit is refused', () => {
  const [reader, chunk] = [replyLines(), Buffer.alloc(1024 * 1024)];
  for (let count = 0; count < 256; count++) reader.push(chunk);
  expect(() => reader.push(chunk)).toThrow('256 MiB');
});
