import { expect, test } from 'vitest';
import { spoilsCache } from '../../src/companion/features/lifecycle/footprint';

const kept = { 'cache-control': 'max-age=600' };

test.each([
  ['a static file', 'script', 200, kept, false],
  ['a static file that is private', 'image', 200, { 'cache-control': 'private, max-age=600' }, true],
  ['a static file that depends on the cookie', 'script', 200, { ...kept, vary: 'Accept, Cookie' }, true],
  ['a static file that is gone', 'font', 410, {}, true],
  ['data with a lifetime', 'fetch', 200, kept, true],
  ['a page with a date, from which the browser guesses one', 'document', 200, { 'last-modified': 'x' }, true],
  ['a permanent redirect', 'document', 301, {}, true],
  ['data with no lifetime', 'fetch', 200, { 'cache-control': 'max-age=0' }, false],
  ['data that must not be stored', 'fetch', 200, { 'cache-control': 'no-store', etag: 'x' }, false],
])('whether the cache is emptied after %s', (_, type, status, headers, expected) => {
  expect(spoilsCache(type, status, headers)).toBe(expected);
});
