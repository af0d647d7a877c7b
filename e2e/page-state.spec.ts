import { join } from 'node:path';
import { root } from './support/box';
import { expect, test } from './support/fixtures';

const flow = (box, input) => box.ok('run', '-', { input });

test('media, routes and being offline last into a new tab, a popup and another context', async ({ box, site }) => {
  const home = site.page('<a href=/home target=_blank>Open</a>', '/home');
  const holds = `expect js "matchMedia('(prefers-color-scheme: dark)').matches && matchMedia('print').matches"
    expect js "fetch('/api').then((answer) => answer.text()).then((text) => text === 'mocked')"`;
  await flow(
    box,
    `tabs new ${home} --isolated-context early
    tabs select 0
    emulate-media --color-scheme dark
    emulate-media --media print
    route /api --body mocked
    tabs new ${home}\n${holds}
    click a
    run-code 'async (page) => { while (page.context().pages().length < 3) await page.waitForTimeout(20); }'
    tabs select 3\n${holds}
    tabs new ${home} --isolated-context late\n${holds}
    tabs select 1\n${holds}
    network-state-set offline
    tabs select 4
    expect js '!navigator.onLine'
    tabs new data:,last --isolated-context last
    expect js '!navigator.onLine'
    network-state-set online
    unroute --pattern /api
    emulate-media --media null
    tabs select 4
    expect js "!matchMedia('print').matches && fetch('/api').then((answer) => answer.status === 404)"
    cookie-set only late
    tabs new ${home} --isolated-context late
    expect js "document.cookie === 'only=late'"
    highlight a
    tabs new ${home} --isolated-context default
    expect js "document.cookie === ''"`,
  );
});

test('a trace and a HAR cover every context, and the viewer opens the trace', async ({ box, site }) => {
  const urls = ['first', 'early', 'late'].map((name) => site.page(`<h1>${name}</h1>`, `/${name}`));
  await flow(
    box,
    `tabs new --isolated-context early\ntrace start\nhar start\nnavigate ${urls[1]}\ntabs select 0\nnavigate ${urls[0]}
    tabs new ${urls[2]} --isolated-context late\ntrace stop all.zip\nhar stop all.har`,
  );
  const requested = JSON.parse(box.read('all.har')).log.entries.map(({ request }) => request.url);
  expect(requested.filter((url) => urls.includes(url))).toEqual([urls[1], urls[0], urls[2]]);
  const cli = join(root, 'node_modules/playwright-core/cli.js');
  const viewer = box.spawn(process.execPath, [cli, 'show-trace', '--host', '127.0.0.1', '--port', '0', 'all.zip'], {
    env: { BROWSER: 'none' },
  });
  try {
    const address = () => /http:\/\/\S+/.exec(viewer.said.stdout)?.[0];
    await expect.poll(address, { timeout: 30_000 }).toBeTruthy();
    await box.ok('navigate', address());
    for (const name of ['first', 'early', 'late'])
      await box.ok('expect', 'text', 'body', `/${name}`, '--timeout', '30s');
  } finally {
    viewer.ctrlC();
    await viewer;
  }
});

test('route and expect response take the same patterns', async ({ warm, site }) => {
  const patterns = [
    '/api/cart.json',
    'cart.json',
    '**/api/**/cart.json',
    '**/{*.json,*.xml}',
    `${site.url.toUpperCase()}/api/*`,
  ];
  const steps = patterns.map(
    (pattern, at) => `route '${pattern}' --status ${210 + at}
    eval "fetch('/api/cart.json?page=1').then(() => {})"
    expect response '${pattern}' --status ${210 + at}
    unroute --pattern '${pattern}'`,
  );
  await flow(warm, `navigate ${site.page('<p>Shop')}\n${steps.join('\n')}`);
  expect(site.hits).not.toContain('/api/cart.json');
});

test('a route without an answer changes the headers of the request', async ({ warm, site }) => {
  const url = site.page(({ headers }, response) => response.end(`<p>${headers['x-added']} ${headers['x-dropped']}`));
  await flow(
    warm,
    `route ${url} --remove-headers X-Dropped\nroute ${url} --headers 'X-Added: a:b' --headers 'X-Dropped: 1'
    navigate ${url}\nexpect text p 'a:b undefined'\nunroute`,
  );
  await warm.fails(3, 'tool-error', 'route', url, '--headers', 'no colon');
  expect(await warm.json('route-list')).toEqual([]);
});

test('under test, nothing passes from one flow to the next', async ({ box, site }) => {
  site.page('<input id=text><input id=password type=password><p>swordfish-77 from-the-start</p>', '/home');
  // While the first flow runs, the context of the second is ready beside it.
  const steps = `navigate /home
    expect js "!matchMedia('(prefers-color-scheme: dark)').matches && !document.cookie"
    expect js "navigator.permissions.query({ name: 'geolocation' }).then(({ state }) => state !== 'granted')"
    CONTEXTS = run-code 'page.context().browser().contexts().length'
    expect js "\${CONTEXTS} <= ('NAME' === 'a' ? 3 : 2)"
    focus '#text'
    press ControlOrMeta+v
    expect js "document.querySelector('#text').value === ''"
    eval "document.querySelector('p').textContent" --filename NAME.txt
    export --format flow --filename NAME.history
    tabs new /home --isolated-context admin
    expect js '!document.cookie'
    cookie-set admin 1
    tabs new /home --isolated-context default
    cookie-set user 1
    fill '#password' swordfish-77
    fill '#text' copied
    press ControlOrMeta+a
    press ControlOrMeta+c
    press End
    press ControlOrMeta+v
    expect value '#text' copiedcopied
    run-code "page.context().grantPermissions(['geolocation'])"
    emulate-media --color-scheme dark
    route /home --status 500
    network-state-set offline`;
  for (const name of ['a', 'b']) box.write(`${name}.flow`, steps.replaceAll('NAME', name));
  box.write('secrets.env', 'TOKEN=from-the-start');
  await box.ok('test', 'a.flow', 'b.flow', '--workers', '1', '--base-url', site.url, '--secrets', 'secrets.env');
  expect(box.read('b.txt')).toContain('swordfish-77 [secret:TOKEN]');
  expect(box.read('b.history')).toContain('navigate');
  expect(box.read('b.history')).not.toContain('cookie-set');
});

test('under test, a long poll that one flow has learned is new to the next', async ({ box, site }) => {
  // A load learns of /never, and a read of /data, which hangs for the first flow only.
  let asked = 0;
  site.page(() => {}, '/never');
  site.page((_, response) => asked++ > 0 && setTimeout(() => response.end(), 500), '/data');
  site.page(`<script>fetch('/never')</script>`, '/home');
  site.page(`<script>setTimeout(() => fetch('/data').then(() => (document.title = 'Done')), 400)</script>`, '/late');
  const loads = 'navigate /home\nnavigate /home';
  box.write('a.flow', `${loads}\nnavigate /late\nget title`);
  box.write('b.flow', `${loads}\nnavigate /late --timeout 30s\nget title`);
  const { flows } = await box.json('test', '.', '--workers', '1', '--base-url', site.url, '--timeout-action', '1000');
  const [first, second] = flows.map(({ attempts }) => attempts[0].steps);
  // A note names a request that was waited for in vain.
  for (const steps of [first, second])
    expect(steps.slice(0, 2).map(({ notes }) => notes.join().includes('/never has no answer'))).toEqual([true, false]);
  expect(second.at(-1).result).toBe('Done');
});
