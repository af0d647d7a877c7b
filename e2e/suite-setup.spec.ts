import { spawnSync } from 'node:child_process';
import { expect, test } from './support/fixtures';

const LOGIN = `<input type=password><button onclick="document.cookie = 'sid=c00kie' + 'value'; localStorage.a = 1; sessionStorage.b = 2">In</button>`;
const SETUP = 'navigate /login\nfill input ${PW}\nclick button\nTOKEN = get value input\nORDER = eval "${ORDER} * 7"';

/** `/seen` notes what a page and its request show, under the name in its query. */
function watch(site) {
  const seen = {};
  site.page(LOGIN, '/login');
  site.page(
    `<meta name=viewport content="width=device-width"><script>fetch('/note' + location.search, { method: 'POST', body: JSON.stringify({
      storage: [localStorage.a, sessionStorage.b].join(), width: innerWidth, touch: navigator.maxTouchPoints > 0, script: window.early,
      language: navigator.language, zone: Intl.DateTimeFormat().resolvedOptions().timeZone }) })</script>`,
    '/seen',
  );
  site.page(async (request, response) => {
    const { cookie, 'x-suite': suite, 'x-flow': flow, 'user-agent': agent } = request.headers;
    const page = JSON.parse(Buffer.concat(await request.toArray()).toString());
    seen[request.url.split('?')[1]] = { ...page, cookie, suite, flow, agent };
    response.end();
  }, '/note');
  return seen;
}

test('flows begin with what the setup left, and with options of their own that do not last', async ({ box, site }) => {
  const seen = watch(site);
  const other = site.url.replace('127.0.0.1', 'localhost');
  box.write('setup.flow', `navigate /login\neval "document.cookie = 'sid=other'"\nstate save other.json\n${SETUP}`);
  box.write('down.flow', 'navigate /seen?down${ORDER}\nexpect title never --timeout 0');
  box.write('early.js', 'window.early = true');
  box.write(
    'a.flow',
    `@options --device 'iPhone 15' --locale de-DE --timezone Asia/Tokyo --geolocation 1,2 --header 'X-Flow: a'
    @options --init-script early.js --blocked-origins ${other}
    navigate /seen?a
    eval "new Promise((done) => navigator.geolocation.getCurrentPosition((at) => done(at.coords.longitude)))"
    eval "fetch('${other}/login', { mode: 'no-cors' }).then(() => 'reached', () => 'blocked')"`,
  );
  box.write('b.flow', '@options --logged-out --viewport-size 500x400\nnavigate /seen?b');
  box.write('c.flow', '@options --storage-state other.json --user-agent Robot\nnavigate /seen?c');
  box.write('d.flow', 'navigate /seen?d${ORDER}\neval "document.title = \'${TOKEN}\'"');
  const hooks = ['--setup', 'setup.flow', '--teardown', 'down.flow', '--header', 'X-Suite: s', '--workers', '2'];
  const { code, stdout } = await box.run('test', '--json', '--base-url', site.url, ...hooks, {
    env: { PW: 'hunter22', ORDER: '6' },
  });
  const { result, error } = JSON.parse(stdout);
  expect([code, result.passed, error.message], stdout).toEqual([1, 4, 'The teardown down.flow failed.']);
  const loggedIn = { cookie: 'sid=c00kievalue', storage: '1,2', suite: 's' };
  expect(seen.a).toMatchObject({
    ...loggedIn,
    width: 393,
    touch: true,
    language: 'de-DE',
    zone: 'Asia/Tokyo',
    flow: 'a',
    script: true,
  });
  expect(result.flows[0].attempts[0].steps.slice(1).map((step) => step.result)).toEqual([2, 'blocked']);
  expect(seen.b).toMatchObject({ cookie: undefined, storage: ',', width: 500 });
  expect(seen.c).toMatchObject({ cookie: 'sid=other', storage: ',', agent: 'Robot' });
  expect(seen.d42).toMatchObject({ ...loggedIn, width: 1280, touch: false, flow: undefined });
  expect(seen.d42.script ?? seen.d42.language).toMatch(/^en/);
  expect(seen.down42).toEqual(seen.d42);
  expect(site.hits.filter((path) => path === '/login')).toHaveLength(2);
  expect(stdout).not.toMatch(/hunter22|c00kievalue/);
  expect(spawnSync('grep', ['-rlE', 'hunter22|c00kievalue', box.base], { encoding: 'utf8' }).stdout).toBe('');
});

test('if the setup fails, no test runs, the teardown does, and an app that was running is left alone', async ({
  box,
  site,
}) => {
  const seen = watch(site);
  box.write('setup.flow', `${SETUP}\nclick #none --timeout 0\nLATE = get title`);
  box.write('down.flow', 'navigate /seen?down${ORDER}\nnavigate /seen?late${LATE}');
  box.write('a.flow', 'navigate /seen?a');
  const hooks = [
    '--setup',
    'setup.flow',
    '--teardown',
    'down.flow',
    '--var',
    'PW=hunter22',
    '--var',
    'ORDER=6',
    '--app',
    'exit 9',
  ];
  const { code, stdout, stderr } = await box.run('test', '--base-url', site.url, ...hooks);
  expect([code, stderr]).toEqual([1, expect.stringContaining('The setup setup.flow failed, so no test ran.')]);
  expect(stdout).toMatch(/setup.flow:6[^]*screenshot: [^]*passed +teardown: down.flow/);
  expect(stderr).toMatch(/already, so it is used and left running[^]*down.flow:2: .*LATE/);
  expect(seen).toEqual({ down42: expect.objectContaining({ cookie: 'sid=c00kievalue' }) });
});

test('options that cannot work are refused before anything runs', async ({ box, site }) => {
  const wrong = [
    '--device Nokia',
    '--logged-out --storage-state a.json',
    '--init-page a.js',
    '--grant-permissions all',
  ];
  wrong.forEach((options, at) => box.write(`${at}.flow`, `@options ${options}\nget title`));
  expect(await box.fails(2, 'usage', 'test', '--base-url', site.url)).toMatch(
    /0.flow:1.*Nokia.*\n1.flow:1.*not both.*\n2.flow:1.*--init-page.*\n3.flow:1.*"all"/,
  );
  box.write('late.flow', '@options --storage-state none.json\nget title');
  expect(await box.fails(2, 'usage', 'test', 'late.flow')).toMatch(/late.flow.*none.json/);
});
