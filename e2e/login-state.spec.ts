import { request } from '@playwright/test';
import { expect, test } from './support/fixtures';

const APP = `<h1 id=who></h1><button onclick="sessionStorage.clear(); location.reload()">Log out</button>
  <script>who.textContent = sessionStorage.getItem('user') ?? 'nobody'</script>`;

test('a login in sessionStorage is saved, and given once to each tab', async ({ box, site }) => {
  const url = site.page(APP);
  const run = (...lines) => box.ok('run', box.write('steps.flow', lines.join('\n')));
  const logOut = ['expect text h1 Ada', 'click button', 'expect text h1 nobody'];
  const comeBack = ['navigate about:blank', `navigate ${url}`, 'expect text h1 nobody'];
  await run(`navigate ${url}`, 'sessionstorage-set user Ada', 'state save login.json');
  expect(JSON.parse(box.read('login.json')).origins).toMatchObject([
    { origin: site.url, localStorage: [], sessionStorage: [{ name: 'user', value: 'Ada' }] },
  ]);
  await (await request.newContext({ storageState: box.path('login.json') })).dispose();
  box.write('nobody.json', '{"cookies":[]}');
  await run('state load nobody.json', 'reload', 'expect text h1 nobody', 'state load login.json', 'reload', ...logOut);
  await run(...comeBack, `tabs new ${url}`, ...logOut, ...comeBack);
  await box.ok('stop');

  await box.ok('start', '--storage-state', 'login.json');
  await run('state save again.json', `navigate ${url}`, ...logOut, ...comeBack);
  expect(box.read('again.json')).toContain('Ada');
  await box.ok('stop');

  for (const name of ['a', 'b']) box.write(`suite/${name}.flow`, [`navigate ${url}`, ...logOut].join('\n'));
  await box.ok('test', 'suite', '--storage-state', 'login.json');
});
