import { expect, test } from 'vitest';
import { relativeToBase } from '../../../src/browser/export/base-url';

const exported = (name, args, base) => relativeToBase([{ spec: { name }, args }], base);

test.each([
  ['http://a.test', 'http://a.test', '/'],
  ['http://a.test', 'http://a.test/x?y=1#z', '/x?y=1#z'],
  ['http://a.test/app/', 'http://a.test/app/x/y', 'x/y'],
  ['http://a.test/app/', 'http://a.test/app/b.test', '/app/b.test'],
  ['http://a.test/app', 'http://a.test/app/x', '/app/x'],
  ['http://a.test/app', 'http://a.test/apple', 'http://a.test/apple'],
  ['http://a.test:80', 'http://a.test:8080/x', 'http://a.test:8080/x'],
  ['http://a.test', 'http://a.test//b.test/', 'http://a.test//b.test/'],
])('under %s, %s is written as %s', (base, url, path) => {
  expect(exported('navigate', { url }, base).entries[0].args.url).toBe(path);
});

test('a pattern loses the origin, and what keeps it is named', () => {
  expect(exported('route', { pattern: 'http://a.test/api/*' }, 'http://a.test').entries[0].args.pattern).toBe(
    '**/api/*',
  );
  expect(exported('eval', { source: 'fetch("http://a.test/x")' }, 'http://a.test').notes).toEqual([
    'No URL of this session is under http://a.test.',
    'These still name http://a.test: eval.',
  ]);
});
