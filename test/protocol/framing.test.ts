import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeFrame, FrameReader } from '../../src/protocol/framing';

test('frames survive any split into chunks', () => {
  fc.assert(
    fc.property(fc.array(fc.jsonValue({ stringUnit: 'binary' })), fc.integer({ min: 1, max: 9 }), (messages, size) => {
      const [bytes, reader, read] = [Buffer.from(messages.map(encodeFrame).join('')), new FrameReader(), []];
      for (let at = 0; at < bytes.length; at += size) read.push(...reader.push(bytes.subarray(at, at + size)));
      expect(JSON.stringify(read)).toBe(JSON.stringify(messages));
    }),
  );
});

test('garbage and an oversized frame are refused', () => {
  expect(() => new FrameReader().push(Buffer.from('{"a"\n'))).toThrow('not a line of JSON');
  expect(() => new FrameReader(4).push(Buffer.from('12345'))).toThrow('larger than 4');
  expect(new FrameReader(4).push(Buffer.from('1234\n5678\n'))).toEqual([1234, 5678]);
});
