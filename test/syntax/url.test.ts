import { expect, test } from 'vitest';
import { toUrl } from '../../src/syntax/url';

test.each([
  ['localhost:3000', undefined, 'http://localhost:3000'],
  ['127.0.0.1/a?b', undefined, 'http://127.0.0.1/a?b'],
  ['app:8080/x', undefined, 'http://app:8080/x'],
  ['example.com/a.html', undefined, 'https://example.com/a.html'],
  ['about:blank', undefined, 'about:blank'],
  ['/login', 'http://localhost:1/app/', 'http://localhost:1/login'],
  ['cart', 'http://localhost:1/app/', 'http://localhost:1/app/cart'],
  ['users.json?page=2', 'http://localhost:1/app/', 'http://localhost:1/app/users.json?page=2'],
  ['index.PHP/cart', 'http://localhost:1/app/', 'http://localhost:1/app/index.PHP/cart'],
  ['v1.2/users', 'http://localhost:1/app/', 'http://localhost:1/app/v1.2/users'],
  ['example.com/users.json', 'http://localhost:1/app/', 'https://example.com/users.json'],
  ['shop.staging', 'http://localhost:1/app/', 'https://shop.staging'],
])('%s with base %s is %s', (typed, baseUrl, url) => {
  expect(toUrl(typed, { cwd: process.cwd(), baseUrl })).toBe(url);
});

test('a file must exist', () => {
  expect(toUrl('./package.json#top', { cwd: process.cwd() })).toMatch(/^file:.*package.json#top$/);
  expect(() => toUrl('./none.html', { cwd: process.cwd() })).toThrow('no file');
});
