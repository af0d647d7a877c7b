import { expect, test } from 'vitest';
import { OriginPolicy } from '../../../src/companion/origins/origin-policy';
import { parseCredentialsOrigin } from '../../../src/syntax/origins';

test.each([
  ['http://a.test', 'http://a.test:80/x', true],
  ['http://a.test', 'http://a.test:81/x', false],
  ['http://a.test/', 'ws://a.test/x', true],
  ['wss://a.test', 'wss://a.test/x', true],
  ['http://a.test', 'http://a.test./x', true],
  ['http://a.test', 'http://a.test@b.test/', false],
  ['http://a.test:*', 'http://a.test:81/x', true],
  ['http://a.test:*/', 'http://a.test/x', true],
  ['http://a.test:*', 'http://a.test.b.test/', false],
  ['a.test', 'https://a.test/', true],
  ['a.test', 'https://aXtest/', false],
  ['b.test ; A.test:81;', 'https://a.test:81/', true],
  ['{a,b}.test', 'https://b.test/', true],
  ['*.a.test', 'https://cdn.a.test/', true],
  ['*.a.test', 'https://b.test/cdn.a.test', false],
  ['https://*', 'https://b.test/', true],
  ['https://*', 'http://b.test/', false],
  ['a.test', 'file:///a.test', false],
])('the rule %s and %s', (rule, url, covers) => {
  expect(new OriginPolicy({ blockedOrigins: rule }).refusal(url) !== undefined).toBe(covers);
  expect(new OriginPolicy({}, { allowedOrigins: rule }).refusal(url) === undefined).toBe(covers);
});

test('only the same scheme, host and port count as the origin that was named', () => {
  const policy = new OriginPolicy({ headers: { A: '1' } });
  for (const url of ['https://a.test/x', 'data:text/html,a', 'file:///a']) policy.name(url);
  expect(policy.headersFor('https://A.test:443/y')).toEqual({ A: '1' });
  const others = ['http://a.test', 'https://a.test:8', 'https://b.a.test', 'https://a.test@b.test', 'file:///a'];
  expect(others.filter((url) => policy.trusts(url))).toEqual([]);
});

test('a login is bound to no origin until one is named, and one with its own origin keeps it', () => {
  const [free, tied] = [
    { username: 'a', password: '1' },
    { username: 'b', password: '2', origin: 'https://b.test' },
  ];
  const policy = new OriginPolicy({ logins: [free, tied] });
  expect(policy.boundLogins()).toEqual([tied]);
  policy.name('https://a.test/x');
  expect(policy.boundLogins()).toEqual([{ ...free, origin: 'https://a.test' }, tied]);
});

test.each(['', 'a.test', 'https://a.test/path', 'https://*.a.test', 'https://a.test;https://b.test', 'ftp://a.test'])(
  '--credentials-origin refuses %j',
  (word) => expect(() => parseCredentialsOrigin(word)).toThrow('takes one origin'),
);
