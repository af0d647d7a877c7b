import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Secrets } from '../src/artifacts/secrets';
import { secretsFor } from '../src/browser/features/record/step-secrets';
import { FlowFile } from '../src/cli/record/flow-file';

const folder = mkdtempSync(join(tmpdir(), 'record-'));
afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  ['', 'a\nfill b xy\nc\n'],
  ['@tags x\nreload', '@tags x\nreload\na\nfill b xy\nc\n'],
  ['reload\r\n\r\nfinally\r\nback\r\n', 'reload\r\na\r\nfill b xy\r\nc\r\n\r\nfinally\r\nback\r\n'],
])('lines that change replace themselves, after what %j holds and before its finally', (before, after) => {
  const path = join(folder, 'a.flow');
  writeFileSync(path, before);
  const file = new FlowFile(path);
  for (const lines of [['a'], ['a', 'click b'], ['a', 'fill b x'], ['a', 'fill b xy', 'c']]) file.update(lines);
  expect(readFileSync(path, 'utf8')).toBe(after);
});

test('an edit that is made during the recording stays', () => {
  const path = join(folder, 'new/b.flow');
  const file = new FlowFile(path);
  file.update(['a', 'b']);
  writeFileSync(path, '# Mine\nb\n');
  file.update(['a', 'b2', 'c']);
  expect(readFileSync(path, 'utf8')).toBe('# Mine\nb2\nc\n');
});

test.each(['', 'reload\n'])('a flow %j in UTF-16 with a BOM stays so', (before) => {
  const path = join(folder, 'd.flow');
  writeFileSync(path, `\uFEFF${before}`, 'utf16le');
  new FlowFile(path).update(['click text=Köln']);
  expect(readFileSync(path, 'utf16le')).toBe(`\uFEFF${before}click text=Köln\n`);
});

test('a file that is not UTF-8 is refused', () => {
  writeFileSync(join(folder, 'c.flow'), 'reload', 'utf16le');
  expect(() => new FlowFile(join(folder, 'c.flow'))).toThrow('not UTF-8');
});

test('secrets are named by their field, their place in a URL, or the session', () => {
  const fill = (text, field) => ({ command: 'fill', args: { text }, field: { names: [], ...field } });
  const steps = [
    fill('old one', { secret: 'PASSWORD' }),
    fill('new one', { names: ['user[newPassword]'] }),
    fill('k-123456', { names: ['API key'] }),
    fill('from a file', { secret: 'PASSWORD' }),
    fill('Ada', { names: ['name'] }),
    { command: 'navigate', args: { url: 'http://localhost/?page=2#access_token=abc123def' } },
  ];
  const session = new Secrets().addAll([
    ['PASSWORD', 'an earlier one'],
    ['ADMIN_PIN', 'from a file'],
  ]);
  const secrets = secretsFor(steps, session);
  const values = ['old one', 'new one', 'k-123456', 'from a file', 'Ada', 'abc123def', '2'];
  expect(values.map((value) => secrets.nameOf(value))).toEqual([
    'PASSWORD',
    'PASSWORD_2',
    'API_KEY',
    'ADMIN_PIN',
    undefined,
    'ACCESS_TOKEN',
    undefined,
  ]);
});
