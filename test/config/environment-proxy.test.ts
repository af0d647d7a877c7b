import { expect, test } from 'vitest';
import { proxyFor } from '../../src/config/environment-proxy';

test.each([
  ['', 'http://a.test', 'plain:1'],
  ['', 'https://a.test', 'all:2'],
  ['', 'http://app.localhost:3000', undefined],
  ['', 'http://127.0.0.2', undefined],
  ['', 'http://[::1]', undefined],
  ['*', 'http://a.test', undefined],
  ['b.test, .a.test', 'http://x.a.test', undefined],
  ['a.test', 'http://xa.test', 'plain:1'],
  ['a.test:80', 'http://a.test', undefined],
  ['a.test:81', 'http://a.test', 'plain:1'],
  ['10.0.0.0/8', 'http://10.1.2.3', undefined],
  ['10.0.0.0/x,10.0.0.1/99', 'http://10.1.2.3', 'plain:1'],
])('with no_proxy=%s, %s goes through %s', (direct, url, proxy) => {
  expect(proxyFor(new URL(url), { http_proxy: 'plain:1', ALL_PROXY: 'all:2', no_proxy: direct })?.host).toBe(proxy);
});
