import { createRequire } from 'node:module';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { escapeRegExp, urlPattern } from '../../src/syntax/url-pattern';

const { urlMatches } = createRequire(import.meta.url)('playwright-core/lib/coreBundle').iso;

/** The two dialects of the first release. */
const routeMatched = (glob, url) => urlMatches(undefined, url, glob.replace(/^\//, '**/'));
function responseMatched(glob, url) {
  const source = glob.replace(/\*{2,}|\*|\{[^{}]*\}|[^*]/gs, (part) => {
    if (part.startsWith('*')) return part === '*' ? '[^/]*' : '.*';
    return part.length > 1 ? `(?:${part.slice(1, -1).split(',').map(escapeRegExp).join('|')})` : escapeRegExp(part);
  });
  return new RegExp(`${/^(\/|\*\*)/.test(glob) ? '' : '(?:^|/)'}${source}(?:[?#].*)?$`).test(url);
}

const joined = (starts, parts, ends) =>
  fc
    .tuple(fc.constantFrom(...starts), fc.array(fc.constantFrom(...parts), { maxLength: 3 }), fc.constantFrom(...ends))
    .map(([start, middle, end]) => [start, ...middle].join('/') + end);
const globs = joined(
  ['', '**', '*', 'a', 'http://h', 'HTTP://H:80', 'http://*', '*://h', 'http{,s}://H', 'http://{H,i}'],
  ['a', '*', '**', '{a,b}', '{*.js,a}', 'é b', '..', '\\a', 'a.js', ''],
  ['', '', '?q=1', '\\?q=*', '*', '?q=\\a'],
);
const urls = joined(['http://h', 'https://h'], ['a', 'b', 'a.js', 'é b'], ['', '?q=1', '?q=\\a']).map(
  (url) => new URL(url).href,
);

test('a pattern matches all that it matched as a route or in expect response', () => {
  let matched = 0;
  const samples = fc.sample(urls, { seed: 1, numRuns: 60 });
  fc.assert(
    fc.property(globs, (glob) => {
      const pattern = urlPattern(glob);
      const before = samples.filter((url) => routeMatched(glob, url) || responseMatched(glob, url));
      matched += before.length;
      expect(before.filter((url) => !pattern.test(url))).toEqual([]);
    }),
    { seed: 1, numRuns: 1000 },
  );
  expect(matched).toBeGreaterThan(500);
}, 60_000);

test.each([
  ['/api/cart', 'http://h/api/carts'],
  ['cart', 'http://h/minicart'],
  ['/api/*', 'http://h/api/a/b'],
  ['http://h', 'http://h/a'],
  ['/a/**/b', 'http://h/a/xb'],
  ['*.{png,jpg}', 'http://h/a.gif'],
])('%s does not match %s', (glob, url) => {
  expect(urlPattern(glob).test(url)).toBe(false);
});
