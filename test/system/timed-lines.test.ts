import { afterEach, expect, test, vi } from 'vitest';
import { TimedLines } from '../../src/system/timed-lines';

afterEach(() => vi.useRealTimers());

test('a line stays whole wherever its stream is cut, and whatever the other stream prints', () => {
  const bytes = Buffer.from('old\nnew 名前\n');
  for (let cut = 4; cut < bytes.length; cut++) {
    const lines = new TimedLines();
    const [out, err] = [lines.listener(), lines.listener()];
    vi.setSystemTime(1000);
    out(bytes.subarray(0, cut));
    vi.setSystemTime(2000);
    err(Buffer.from('other\n'));
    out(bytes.subarray(cut));
    expect(lines.since(2000).split('\n').sort()).toEqual(['new 名前', 'other']);
  }
});

test.each(['line\n', 'no end'])('a flood of %j is not kept', (text) => {
  const lines = new TimedLines();
  const hear = lines.listener();
  for (let times = 0; times < 100; times++) hear(Buffer.from(text.repeat(10_000)));
  hear(Buffer.from('\nlast\n'));
  expect(lines.since(0).length).toBeLessThan(300_000);
  expect(lines.since(0).endsWith('\nlast')).toBe(true);
});
