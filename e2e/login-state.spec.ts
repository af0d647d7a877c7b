import { request } from '@playwright/test';
import { needs } from './support/browser';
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

const DATABASE = `<script>
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const opening = indexedDB.open('app');
  opening.onupgradeneeded = () => opening.result.createObjectStore('s');
  const opened = done(opening);
  const store = async () => (await opened).transaction('s', 'readwrite').objectStore('s');
  const put = async (value, key) => void (await done((await store()).put(value, key)));
  const newKey = (extractable) => crypto.subtle.generateKey({ name: 'ECDSA', namedCurve: 'P-256' }, extractable, ['sign']);
  async function keep() {
    await put(new Blob(['blob'], { type: 'text/x' }), [1, new Date(5)]);
    const files = new Map([['a', new Set([new File(['file'], 'a.txt')])]]);
    await put({ files, bytes: new Uint16Array([7]), key: (await newKey(true)).privateKey }, 'all');
  }
  async function tell() {
    const [all, blob] = await done((await store()).getAll());
    const [file] = all.files.get('a');
    return [await blob.text(), blob.type, await file.text(), file.name, all.bytes[0], all.key.algorithm.namedCurve].join();
  }
</script>`;

test('IndexedDB is saved whole or not at all, and loads while a page holds it open', async ({ box, site }) => {
  needs('open-database');
  const url = site.page(DATABASE);
  const run = (...lines) => box.ok('run', '-', { input: lines.join('\n') });
  const isWhole = `expect js "tell().then((all) => all === 'blob,text/x,file,a.txt,7,P-256')" --timeout 0`;
  await run(`navigate ${url}`, 'eval keep()', 'navigate about:blank', 'state save login.json', `navigate ${url}`);
  await run(`eval "put('other', 'all')"`, 'state load login.json', 'reload', isWhole);
  await (await request.newContext({ storageState: box.path('login.json') })).dispose();

  await box.ok('eval', "newKey(false).then((pair) => put({ pair }, 'device'))");
  expect(await box.fails(3, 'cannot-tell', 'state', 'save', 'part.json')).toMatch(
    /CryptoKey that is not extractable at app > s > "device" > pair > privateKey/,
  );
  box.write('nobody.json', '{"cookies":[]}');
  await run(
    'state save part.json --force',
    'state load nobody.json',
    'localstorage-set who Ada',
    'state save next.json',
  );
  expect(box.read('next.json')).toContain('Ada');
  await box.ok('stop');

  box.write('login.flow', `navigate ${url}\neval keep()`);
  box.write('suite/a.flow', `navigate ${url}\n${isWhole}`);
  await box.ok('test', 'suite', '--setup', 'login.flow');
});
