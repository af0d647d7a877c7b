import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeFrame, encodeFrame, LineReader } from '../../src/protocol/framing';

test('frames survive any split into chunks', () => {
  fc.assert(
    fc.property(fc.array(fc.jsonValue({ stringUnit: 'binary' })), fc.integer({ min: 1, max: 9 }), (messages, size) => {
      const [bytes, reader, read] = [Buffer.from(messages.map(encodeFrame).join('')), new LineReader(), []];
      for (let at = 0; at < bytes.length; at += size)
        read.push(...reader.push(bytes.subarray(at, at + size)).map(decodeFrame));
      expect(JSON.stringify(read)).toBe(JSON.stringify(messages));
    }),
  );
});

test('garbage and an oversized frame are refused', () => {
  expect(() => decodeFrame('{"a"')).toThrow('not a line of JSON');
  expect(() => new LineReader(4).push(Buffer.from('12345'))).toThrow('larger than 4');
  expect(new LineReader(4).push(Buffer.from('1234\n5678\n')).map(decodeFrame)).toEqual([1234, 5678]);
});
