import { expect, test } from 'vitest';
import { spoilsCache } from '../../src/companion/features/lifecycle/footprint';

const kept = { 'cache-control': 'max-age=600' };

test.each([
  ['a static file', 'script', 200, { ...kept, 'last-modified': 'x' }, false],
  ['a file with a hash in its name', 'script', 200, { 'cache-control': 'max-age=31536000' }, false],
  ['a script that is asked for each time', 'script', 200, { 'cache-control': 'no-cache', etag: 'x' }, false],
  ['an image that a program may have made for this visitor', 'image', 200, { ...kept, etag: 'x' }, true],
  ['a static file that is private', 'image', 200, { 'cache-control': 'private, immutable, max-age=600' }, true],
  [
    'a static file that depends on the cookie',
    'script',
    200,
    { ...kept, 'last-modified': 'x', vary: 'Accept, Cookie' },
    true,
  ],
  ['a static file that is gone', 'font', 410, {}, true],
  ['data with a lifetime', 'fetch', 200, kept, true],
  ['a page with a date, from which the browser guesses one', 'document', 200, { 'last-modified': 'x' }, true],
  ['a permanent redirect', 'document', 301, {}, true],
  ['data with no lifetime', 'fetch', 200, { 'cache-control': 'max-age=0' }, false],
  ['data that must not be stored', 'fetch', 200, { 'cache-control': 'no-store', etag: 'x' }, false],
])('whether the cache is emptied after %s', (_, type, status, headers, expected) => {
  expect(spoilsCache(type, status, headers)).toBe(expected);
});
