import { expect, test } from 'vitest';
import { hideInLog } from '../../src/artifacts/log-secrets';

const VALUE = 'k7Qz3f9a8b7c6d5e41';

test.each([
  `headers { cookie: 'theme=dark; shop=${VALUE}', host: 'localhost' }`,
  `Set-Cookie: shop=${VALUE}`,
  `map[Authorization:[Bearer ${VALUE}]]`,
  `Parameters: {"api_key"=>"${VALUE}"}`,
  `{'refresh_token': '${VALUE}'}`,
  `level=info connect.sid=${VALUE} status=200`,
  `Error: bad token ${VALUE}`,
  `cannot reach redis://app:${VALUE}@cache`,
])('a credential is hidden in %s', (line) => {
  expect(hideInLog(line).replace(/\[secret:\w+\]/, VALUE)).toBe(line.replace(/Bearer |(?<=Cookie: )shop=/, ''));
  expect(hideInLog(line)).not.toContain(VALUE);
});

test.each([
  'JsonWebTokenError: invalid signature',
  '    at verifyToken (/app/auth.js:120:15)',
  'GET /auth/session 401 12.5ms',
  'Authorization: required for this page',
  'session expired 2026-01-02T10:00:00Z',
  `duplicate order ${VALUE}`,
])('%s stays', (line) => {
  expect(hideInLog(line)).toBe(line);
});
