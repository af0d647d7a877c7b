import { needs, onFirefox } from './support/browser';
import { expect, test } from './support/fixtures';
import { Site } from './support/site';

/** What a flow can see of the browser's state, in this document and in a frame of another origin. */
const LOOK = `async function look() {
  const text = (url) => fetch(url).then((response) => response.text());
  const files = await (await navigator.storage.getDirectory()).keys().next();
  return [document.cookie, localStorage, sessionStorage, await indexedDB.databases(), await caches.keys(), files.value,
    (await navigator.serviceWorker.getRegistrations()).length, (await navigator.locks.query()).held, name, history.length,
    document.referrer, innerWidth, new Date().getFullYear() > 2001, !!document.querySelector(':hover'), await text('/sent'),
    await text('/cached'), await text('/moved'), await text('/private/x'), navigator.onLine];
}
async function write() {
  document.cookie = 'left=1';
  localStorage.left = sessionStorage.left = name = 'left';
  await new Promise((done) => (indexedDB.open('left').onsuccess = done));
  await (await caches.open('left')).put('/left', new Response('left'));
  await (await navigator.storage.getDirectory()).getFileHandle('left', { create: true });
  navigator.locks.request('left', () => new Promise(() => {}));
  history.pushState(1, '');
  for (const url of ['/cached', '/moved', '/login']) await fetch(url, { headers: { 'x-writes': 1 } });
  onbeforeunload = (event) => event.preventDefault();
  onpagehide = () => ((localStorage.late = sessionStorage.late = 1), navigator.sendBeacon('/login'));
}`;

const IN_FRAME = `eval --target "frameLocator('iframe').locator('body')"`;
const READ = [
  'navigate /',
  'OWN = eval look()',
  `OTHER = ${IN_FRAME} '() => look()'`,
  'CLIPBOARD = clipboard get',
  'REFS = snapshot',
  'request POST /seen --body "${OWN} ${OTHER} ${CLIPBOARD} ${REFS}"',
];
const WIPED = ['eval write()', `${IN_FRAME} '() => write()'`, 'click button', 'clipboard set left'];
const LASTING = {
  popup: `eval 'open("/").sessionStorage.left = 1'`,
  'service worker': `eval 'navigator.serviceWorker.register("/worker.js").then(() => navigator.serviceWorker.ready).then(() => 1)'`,
  'Basic login': `eval 'const x = new XMLHttpRequest(); x.open("GET", "/private/in", false, "ada", "pw"); x.send()'`,
  'late cookie': `eval 'navigator.sendBeacon("/login?late")'`,
  'deferred request': `eval 'globalThis.fetchLater?.("/login?late")'`,
  mock: 'route /cached --body mock',
  size: 'resize 400 400',
  clock: 'clock set 2000-01-01',
  script: `run-code 'page.addInitScript("name = 1")'`,
};

function serveApp(site, other) {
  const seen = [];
  const kept = { 'cache-control': 'max-age=600' };
  site.page(`<script src=/static.js></script><button>Go</button><iframe src="${other.url}/frame"></iframe>`, '/');
  site.page('<script src=/static.js></script>', '/frame');
  site.page((_, response) => response.writeHead(200, { 'cache-control': 'max-age=31536000' }).end(LOOK), '/static.js');
  site.page('onfetch = () => {}', '/worker.js');
  site.page(({ headers }, response) => response.end(String(headers.cookie)), '/sent');
  site.page(
    ({ headers }, response) => response.writeHead(200, headers['x-writes'] ? kept : {}).end(headers['x-writes']),
    '/cached',
  );
  site.page(
    ({ headers }, response) =>
      (headers['x-writes'] ? response.writeHead(301, { location: '/status/200' }) : response).end(),
    '/moved',
  );
  site.page(
    ({ url }, response) =>
      setTimeout(
        () => response.writeHead(200, { 'set-cookie': 'id=1; HttpOnly' }).end(),
        url.includes('late') ? 300 : 0,
      ),
    '/login',
  );
  site.page(
    ({ headers }, response) =>
      response.writeHead(headers.authorization ? 200 : 401, { 'www-authenticate': 'Basic realm=x' }).end(),
    '/private/in',
  );
  site.page(({ headers }, response) => response.end(String(headers.authorization)), '/private/x');
  site.page(
    (request, response) => request.toArray().then((body) => (seen.push(String(body)), response.end())),
    '/seen',
  );
  other.routes = site.routes;
  return seen;
}

async function runFlows(box, site, flows, ...flags) {
  flows.forEach((lines, at) => box.write(`${String(at).padStart(2, '0')}.flow`, lines.join('\n')));
  await box.ok('test', '--workers', '1', '--base-url', site.url, ...flags);
}

test('a flow sees nothing of what the one before it left, in a kept tab or a new context', async ({ box, site }) => {
  const other = await new Site().start();
  const seen = serveApp(site, other);
  // Only a kept context still has its connections.
  const [connections, kept] = [new Set(), []];
  site.server.keepAliveTimeout = 0;
  site.server.on('request', ({ url, socket }) => {
    if (url === '/') kept.push(connections.has(socket));
    connections.add(socket);
  });
  const writers = [WIPED, ...Object.values(LASTING).map((line) => [line])];
  await runFlows(box, site, [...writers.map((lines) => [...READ, ...lines]), READ]).finally(() => other.stop());
  const kinds = ['nothing', 'storage', ...Object.keys(LASTING)];
  expect(kinds.map((kind, at) => [kind, seen[at]])).toEqual(kinds.map((kind) => [kind, seen[0]]));
  expect(kept.slice(0, 2)).toEqual([false, !onFirefox]);
  expect(seen[0]).not.toMatch(/left|id=1/);
});

test('an error of the app fails a flow in a kept tab too', async ({ box, site }) => {
  site.page('<button onclick="oops()">Go</button>', '/');
  box.write('a.flow', 'navigate /');
  box.write('b.flow', 'navigate /\nclick button');
  const { code, stdout } = await box.run('test', '--workers', '1', '--base-url', site.url);
  expect([code, stdout]).toEqual([1, expect.stringContaining('oops is not defined')]);
});

test('static files stay cached in a kept tab, but not after a failure or with --fresh-contexts', async ({
  box,
  site,
}) => {
  needs('keep-tab');
  site.page(
    (_, response) => response.writeHead(200, { 'cache-control': 'max-age=600, immutable' }).end('p { color: red }'),
    '/a.css',
  );
  site.page('<link rel=stylesheet href=/a.css><p>Hi', '/');
  const loads = () => site.hits.splice(0).filter((path) => path === '/a.css').length;
  const passing = ['navigate /', 'expect text p Hi'];
  await runFlows(box, site, [passing, passing], '--fresh-contexts');
  expect(loads()).toBe(2);
  box.write('01.flow', 'navigate /\nexpect text p Bye --timeout 0');
  const args = ['test', '--workers', '1', '--base-url', site.url, '--retries', '1', '--report', 'report'];
  const { result } = JSON.parse((await box.run(...args, '--json')).stdout);
  expect([loads(), result.passed, result.failed]).toEqual([2, 1, 1]);
  // The trace of the kept tab is that of its own flow, and has the style sheet that came from the cache.
  const { default: JSZip } = await import('jszip');
  const zip = await JSZip.loadAsync(box.read(result.flows[1].attempts[0].evidence.trace.path, null));
  const texts = (await Promise.all(zip.file(/./).map((file) => file.async('string')))).join();
  expect(['01.flow:2', 'color: red', '00.flow'].map((text) => texts.includes(text))).toEqual([true, true, false]);
});
