import { expect, test } from './support/fixtures';

const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');

test('files in UTF-16 work, also those that Playwright opens itself', async ({ box, site }) => {
  box.write('browsecli.yaml', utf16('browser:\n  secrets: .env\n  initScript: early.js\n'));
  box.write('.env', utf16('password="zq#123"\n'));
  box.write('early.js', utf16('window.early = "Zoë"\n'));
  await box.ok('run', box.write('a.flow', utf16(`navigate ${site.page('<input>')}\n`)));
  expect(await box.ok('eval', 'window.early')).toBe('Zoë');
  expect(await box.fails(2, 'usage', 'fill', 'input', 'PASSWORD')).toContain('It has password');
  await box.ok('fill', 'input', 'password');
  expect(await box.ok('eval', 'document.querySelector("input").value.length')).toBe('6');

  const url = new URL('/recorded', site.url).href;
  const response = { status: 200, headers: [], content: { mimeType: 'text/plain', text: 'replayed' } };
  const entries = [{ request: { method: 'GET', url, headers: [] }, response }];
  await box.ok('route', url, '--har', box.write('a.har', utf16(JSON.stringify({ log: { entries } }))));
  expect(await box.ok('eval', `fetch('${url}').then((answer) => answer.text())`)).toBe('replayed');
});
