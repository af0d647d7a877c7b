import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './support/box';
import { baselineFile, onFirefox } from './support/browser';
import { expect, test } from './support/fixtures';

const path = (name) => join(root, 'e2e/fixtures/format-1', name);
const read = (name) => readFileSync(path(name), 'utf8');

/** The files were written on a port that may be taken now. */
const onSite = (name, site) => read(name).replaceAll('http://127.0.0.1:38417', site.url);

const SENT = 'JSON.parse(out.textContent).map((value, at) => (at === 1 ? value.length : value))';

test('a released exported flow runs', async ({ warm, site }) => {
  site.page(read('shop.html'), '/shop');
  await warm.ok('run', warm.write('exported.flow', onSite('exported.flow', site)), { env: { PASSWORD: 'hunter22' } });
  expect(await warm.json('eval', SENT)).toEqual(["Ada O'Neil $5", 8, 'one\ntwo', 'on', 'Large']);
  expect(await warm.ok('get', 'text', '#cancel')).toBe('Cancelled');
});

test('every form of the released flow syntax keeps its meaning', async ({ warm, site }) => {
  expect(read('syntax.flow')).toMatch(/^\uFEFF#!.*\r\n/);
  site.page(read('shop.html'), '/shop');
  const env = { PASSWORD: 'hunter22', SIZE: 'Large' };
  const { steps } = await warm.json('run', path('syntax.flow'), '--base-url', site.url, '--var', 'WHO=Ada', { env });
  expect(steps.map(({ line }) => line)).toEqual([5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 16]);
  expect(await warm.json('eval', SENT)).toEqual(['Shop "Ada" $1 ${plain} a b3', 8, "tab\there\né'", 'Large']);
});

test('the released starter browsecli.yaml is valid, and has no servers', async ({ box }) => {
  box.write('browsecli.yaml', read('starter/browsecli.yaml'));
  expect(await box.json('server')).toEqual([]);
});

test('a released browsecli.yaml sets up the browser and the servers', async ({ box, site }) => {
  box.write('browsecli.yaml', read('configured/browsecli.yaml'));
  Object.assign(box.env, { SUPPORT: join(root, 'e2e/support'), TOKEN: 't0k', PORT: new URL(site.url).port });
  await box.ok(
    'navigate',
    site.page((request, response) => response.end(request.headers['x-shop'])),
  );
  const seen = await box.json('eval', '[innerWidth, innerHeight, navigator.userAgent, document.body.innerText]');
  expect(seen).toEqual([640, 480, 'Fixture/1', 'tea']);
  expect((await box.json('status')).args.join(' ')).toContain('--idle-timeout 10m');
  expect(await box.json('server')).toEqual(['odd', 'remote']);
  expect(await box.json('odd', 'mirror-args', '7')).toEqual({ id: 7 });
  expect(await box.ok('logs', 'odd')).toContain('started with t0k');
  const authorizations = [];
  site.page((request, response) => {
    authorizations.push(request.headers.authorization);
    response.writeHead(503).end();
  }, '/mcp');
  await box.fails(4, 'start-failed', 'remote');
  expect(authorizations).toContain('Bearer t0k');
});

test('a released login state gives its cookies, localStorage and IndexedDB', async ({ box, site }) => {
  const file = box.write('login.json', onSite('login.json', site));
  const url = site.page((request, response) => response.end(request.headers.cookie));
  const stored = `new Promise((resolve) => {
    indexedDB.open('shop').onsuccess = ({ target: { result: db } }) => {
      db.transaction('carts').objectStore('carts').get(1).onsuccess = ({ target: { result: cart } }) => {
        db.close();
        const sent = document.body.innerText.split('; ').sort();
        resolve([sent, document.cookie, localStorage.token, db.version, cart.items, cart.at.getTime()]);
      };
    };
  })`;
  const expectLogin = async () => {
    await box.ok('navigate', url);
    const cookies = ['sid=s3cr3t', 'theme=dark'];
    expect(await box.json('eval', stored)).toEqual([cookies, 'theme=dark', '007', 2, ['tea'], 86_400_000]);
  };
  await box.ok('start', '--storage-state', file);
  await expectLogin();
  await box.ok('state', 'load', box.write('nobody.json', '{"cookies":[]}'));
  expect(await box.json('cookie-list')).toEqual([]);
  await box.ok('state', 'load', file);
  await expectLogin();
});

test('a released baseline matches its page, and not a changed one', async ({ box, site }) => {
  const baseline = box.write(baselineFile('shapes.png'), readFileSync(path('shapes.png')));
  await box.ok('start', '--viewport-size', '200x100');
  await box.ok('navigate', site.page(read('shapes.html')));
  await box.ok('expect', 'screenshot', baseline);
  await box.ok('eval', 'bar.style.width = "70px"');
  await box.ok('expect', 'screenshot', baseline, '--not');
});

test.describe('files of the second release', () => {
  const folder = join(root, 'e2e/fixtures/format-2');
  const shop = readFileSync(join(folder, 'shop.html'), 'utf8');

  test('a suite keeps its settings, its hooks and its @ lines', async ({ box, site }) => {
    cpSync(join(folder, 'suite'), box.cwd, { recursive: true });
    site.page(shop, '/shop');
    const { flows, hooks } = await box.json('test', '--base-url', site.url);
    expect([...hooks, ...flows].map(({ name, status, tags }) => [status, name, ...tags].join(' '))).toEqual([
      'passed setup: log-in.flow',
      'passed teardown: clean-up.flow',
      'passed flows/guest.flow',
      'passed flows/items.flow [cups] smoke',
      'passed flows/items.flow [pots] smoke',
      'skipped flows/returns.flow',
    ]);
    expect(flows[1].attempts[0].steps.map(({ line }) => line)).toEqual([2, 4, 5, 7]);
  });

  test('the reports of shards merge, with their failure and its evidence', async ({ box }) => {
    const shards = ['shard-1', 'shard-2'].map((name) => join(folder, name));
    const { code, stdout } = await box.run('merge-reports', ...shards, '--report', 'all', '--json');
    const { flows, hooks } = JSON.parse(stdout).result;
    expect([code, hooks.length, ...flows.map(({ status }) => status)]).toEqual([1, 4, 'passed', 'passed', 'failed']);
    const [{ failure, evidence }] = flows[2].attempts;
    expect(failure.actual).toContain('who=ada tea orders');
    expect(box.read(evidence.snapshot.path)).toContain('button "Log in"');
    const picture = join(shards[0], 'browsecli-evidence/1-screenshot.png');
    expect(readFileSync(evidence.screenshot.path)).toEqual(readFileSync(picture));
    expect(box.read('all/index.html')).toContain('flows/welcome.flow');
  });

  test('a profile gives its cookie and localStorage, and a login its sessionStorage too', async ({ box }) => {
    test.skip(onFirefox, "the profile is Chromium's");
    test.skip(process.platform !== 'linux', 'each system encrypts cookies in its own way');
    cpSync(join(folder, 'profile'), box.path('profile'), { recursive: true });
    await box.ok('start', '--user-data-dir', 'profile');
    // The storage belongs to a port that may be taken now, so a mock answers for it.
    await box.ok('route', '**', '--body', shop, '--content-type', 'text/html');
    const greeting = async () => {
      await box.ok('navigate', 'http://127.0.0.1:38417/shop');
      return box.ok('get', 'text', 'h1');
    };
    expect(await greeting()).toBe('who=ada tea');
    await box.ok('eval', 'localStorage.clear(), document.cookie = "who=; max-age=0"');
    await box.ok('state', 'load', join(folder, 'login.json'));
    expect(await greeting()).toBe('who=ada tea orders');
  });
});
