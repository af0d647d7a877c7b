import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bodySecrets, headerSecrets } from '../../src/artifacts/credentials';
import { HiddenRequests } from '../../src/artifacts/har-replay';
import { hideInBody, hideInBytes, OVERLAP } from '../../src/artifacts/hide-body';
import { isCredential, urlPasswords } from '../../src/artifacts/secret-names';
import { Secrets } from '../../src/artifacts/secrets';

const knowing = (value) => new Secrets().addAll([['KEY', value]]);
const values = (found) => [...new Set(found.map(([, value]) => value))];

test('a secret is hidden in Base64 wherever it begins, in both alphabets', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[!-~]{8,24}$/), fc.string(), fc.string(), (value, before, after) => {
      const secrets = knowing(value);
      const bytes = Buffer.from(before + value + after);
      const longestRest = Math.ceil(((before.length + after.length) * 4) / 3) + 6;
      for (const text of [bytes.toString('base64'), bytes.toString('base64url')]) {
        expect(secrets.redact(text).replace(/\[secret:\w+\]/g, '').length).toBeLessThanOrEqual(longestRest);
        expect(secrets.redact(encodeURIComponent(text))).toContain('[secret:KEY]');
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('a stream loses its secrets at any cut, and no other byte', async () => {
  const secrets = knowing('hünter 2€x');
  for (const edge of [7 * OVERLAP, 8 * OVERLAP]) {
    for (let shift = -14; shift <= 2; shift++) {
      const around = (text) =>
        Buffer.concat([Buffer.alloc(edge + shift, 0xff), Buffer.from(text), Buffer.alloc(2 * OVERLAP, 0xc3)]);
      const whole = around('hünter 2€x');
      const chunks = Readable.from([whole.subarray(0, 8 * OVERLAP), whole.subarray(8 * OVERLAP)]);
      expect((await buffer(hideInBytes(chunks, 'other', secrets))).equals(around('[secret:KEY]'))).toBe(true);
    }
  }
});

test.each([
  ['password', 'other', '<input type="password" id=password>password', '<input type="password" id=password>#'],
  ['password', 'json', '{"password":"password"}', '{"password":"#"}'],
  ['password', 'other', 'a=1&password=password', 'a=1&password=#'],
  ['admin', 'code', 'let admin = 1', 'let admin = 1'],
  ['1234', 'json', '{"pin":1234,"id":912345,"s":"1234"}', '{"pin":"#","id":912345,"s":"#"}'],
  ['secret', 'other', '[secret:A] secret', '[secret:A] #'],
] as const)('the password %s leaves %s whole: %s', (value, kind, body, hidden) => {
  expect(hideInBody(body, kind, knowing(value))).toBe(hidden.replaceAll('#', '[secret:KEY]'));
});

test('what a site hands out is told from its ordinary text', () => {
  const body = `{"password":"Password","forgotPassword":"Forgot it?","token_type":"Bearer2x","author":"ada12345",
    "nextPageToken":"page12345","auth":{"refreshToken":"r3fresh\\/x"},"tokens":["l1sted77"],"token":{"value":"n3sted77"}}
    <meta name="csrf-token" content="m3ta&amp;77"><input value='pre"77' type=PASSWORD><a href="/?access_token=l1nk%2B77">`;
  expect(values(bodySecrets(body)).sort()).toEqual([
    'l1nk+77',
    'l1sted77',
    'm3ta&77',
    'n3sted77',
    'pre"77',
    'r3fresh/x',
  ]);
  const value = 'theme=dark; n=1; auth=true; tz=Europe/Berlin; view=calendar; sid=abc123; x=s%3A9f8e7d6c';
  expect(values(headerSecrets({ name: 'Cookie', value }))).toEqual(['abc123', 's:9f8e7d6c', 's%3A9f8e7d6c']);
});

test('a token is found in JSON that is a string of other JSON, or an attribute', () => {
  const body = `${JSON.stringify({ data: '{"token":"inn3r777"}' })}<div data-page="{&quot;token&quot;:&quot;attr1b77&quot;}">`;
  expect(values(bodySecrets(body))).toEqual(['inn3r777', 'attr1b77']);
});

test('names that suggest a secret', () => {
  const secret = 'PASSWORD DB_PASS PGPASSWORD apiKey X-Api-Key GITHUB_TOKEN client_secret PIN ADMIN_PWD'.split(' ');
  const plain = 'PWD OLDPWD AUTHOR PASSENGER KEY SORT_KEY SSH_AUTH_SOCK PASSWORD_FILE TOKEN_URL SHIPPING'.split(' ');
  expect([...secret, ...plain].filter((name) => isCredential(name, 'value'))).toEqual(secret);
});

test('the passwords of URLs', () => {
  const urls = ['http://a:p%40ss@h/', 'redis://:p@ss2@h', 'a:bare@localhost:3000', 'http://h:80/@me', 'mailto:a@b.c'];
  expect(values(urls.flatMap(urlPasswords))).toEqual(['p@ss', 'p%40ss', 'p@ss2', 'bare']);
});

test('a password that is typed key by key leaves none of its beginnings a secret', () => {
  const secrets = new Secrets();
  for (const held of ['pas', 'pass', 'passx', 'pass', 'pass9', 'pass9!']) secrets.addKeyed(held);
  expect(secrets.redact('pass pass9!')).toBe('pass [secret:PASSWORD]');
});

test('a hidden value stands for one value of a live request, and no more', () => {
  const requests = new HiddenRequests();
  const post = (url, body = '') => ({ method: 'POST', url: `http://h/${url}`, body });
  const upload = (mark, value) => `--${mark}\r\nname="p"\r\n\r\n${value}\r\n--${mark}--`;
  const recorded = [post('a?t=[secret:T]'), post('b', 'u=ada&p=[secret:P]'), post('c', upload('x1', '[secret:P]'))];
  for (const request of [...recorded, post('a?t=plain')]) requests.add(request);
  const found = [post('a?t=x%2F'), post('b', 'u=ada&p=1'), post('c', upload('y2', 'pw'))];
  expect(found.map((live) => requests.find(live))).toEqual(recorded);
  for (const live of [post('a?t=x&page=2'), post('a?t=plain'), post('b', 'u=bob&p=1'), post('b', 'u=ada&p=1&q=2')])
    expect(requests.find(live)).toBeUndefined();
});
