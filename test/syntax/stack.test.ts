import { expect, test } from 'vitest';
import { formatFrame, framesIn, withoutFrames } from '../../src/syntax/stack';

test('a frame comes back from how each browser prints it, and other lines are no frames', () => {
  let seed = 7;
  const next = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const pick = (items) => items[next(items.length)];
  for (let round = 0; round < 300; round++) {
    const name = pick(['', 'pay', 'Object.<anonymous>', 'new Cart', 'async load']);
    const url = pick(['http://a:80/x.js?v=1:2', 'http://a/(shop)/@b/x.js', 'file:///a%20b/c.js']);
    const frame = { name, url, line: 1 + next(9999), column: 1 + next(99_999) };
    const forms = [`    at ${formatFrame(frame)}`, `${name}@${url}:${frame.line}:${frame.column}`];
    const text = `Error: at 10:20:30${pick(['\n', '\r\n'])}${name.includes(' ') ? forms[0] : pick(forms)}`;
    expect([framesIn(text), withoutFrames(text).trim()]).toEqual([[frame], 'Error: at 10:20:30']);
  }
});
