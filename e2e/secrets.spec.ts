import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import JSZip from 'jszip';
import { expect, test } from './support/fixtures';
import { freePort } from './support/free-port';

/** Each takes another way into the session. All of one's spellings hold its name, but for Base64. */
const ROUTES = `typed slow keyed prefilled variable flag column url header basic cookie setup token early stored api
  assigned app`.split(/\s+/);
const M = Object.fromEntries(ROUTES.map((name) => [name, `Zq${name}Mark7`]));
const PASSWORD = `${M.typed} "<&é/+?>`;

/** Gives the markers that a text holds, also in any run of Base64, wherever that begins. */
function markersIn(content) {
  const runs =
    content
      .replace(/%2B/gi, '+')
      .replace(/%2F/gi, '/')
      .match(/[\w+/-]{12,}/g) ?? [];
  const decoded = runs.flatMap((run) => [0, 1, 2, 3].map((at) => Buffer.from(run.slice(at), 'base64').toString()));
  const all = [content, ...decoded].join('\n');
  return ROUTES.filter((name) => all.includes(`Zq${name}`));
}

async function unpacked(path) {
  if (statSync(path).isDirectory())
    return (await Promise.all(readdirSync(path).map((name) => unpacked(join(path, name))))).flat();
  if (!statSync(path).isFile()) return [];
  if (!path.endsWith('.zip')) return [[path, readFileSync(path, 'latin1')]];
  const { files } = await JSZip.loadAsync(readFileSync(path), { checkCRC32: true });
  return Promise.all(
    Object.values(files).map(async (file) => [`${path}/${file.name}`, await file.async('binarystring')]),
  );
}

const leaksIn = (files) => files.flatMap(([name, content]) => markersIn(content).map((route) => `${route} in ${name}`));

function loginSite(site) {
  site.page(async (request, response) => {
    const isRight = JSON.parse(await text(request)).entered === PASSWORD;
    response.setHeader('set-cookie', [`sid=${M.cookie}; HttpOnly; Path=/`, 'theme=dark; Path=/', 'n=1; Path=/']);
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ said: isRight ? 'Welcome' : 'Wrong', accessToken: M.token, csrf_token: M.early }));
  }, '/s/session');
  site.page((request, response) => response.end(`Hello ${request.headers.cookie}`), '/s/me');
  site.page(`{"api_key":"${M.api}","id":"${M.assigned}"}`, '/s/key.json');
  return site.page(
    `<h1>A dark night, 1 star</h1><i>${M.early}</i><input id=pw type=password><input id=slow><input id=keys type=password>
    <input type=password value=${M.prefilled}><input id=plain><button>Go</button><output></output><p></p>
    <script>
      document.querySelector('button').onclick = async () => {
        const body = JSON.stringify({ entered: pw.value });
        const answer = await (await fetch(origin + '/s/session?v=' + encodeURIComponent(pw.value), { method: 'POST', body })).json();
        const encoded = ['', 'a', 'ab'].map((start) => btoa(start + pw.value));
        console.log(answer, pw.value, keys.value, slow.value, localStorage.authToken, ...encoded);
        const headers = { authorization: 'Bearer ' + answer.accessToken };
        const me = await fetch(origin + '/s/me?t=' + encodeURIComponent(answer.accessToken), { headers });
        document.querySelector('p').textContent = await me.text();
        await fetch(origin + '/s/missing/' + answer.accessToken).catch(() => {});
        document.querySelector('output').textContent = answer.said + (document.cookie.includes('theme=dark') ? '!' : '');
      };
    </script>`,
    '/s/login',
  );
}

test('a failing suite leaves no secret in any output', async ({ box, site }) => {
  loginSite(site);
  box.write('setup.flow', `navigate /s/login\ncookie-set remember ${M.setup}\nlocalstorage-set authToken ${M.stored}`);
  box.write('flows/rows.csv', `USER,PIN_CODE\nada,${M.column}`);
  box.write(
    'flows/login.flow',
    `@data rows.csv
    har start ../out/all.har
    navigate /s/login
    fill #pw \${ENTERED}
    fill #slow ${M.slow} --secret --slowly
    click #keys
    ${[...M.keyed].map((key) => `press ${key}`).join('\n')}
    fill #plain "\${API_TOKEN} \${DB_PASSWORD} \${PIN_CODE}"
    request GET /s/key.json --pick api_key
    SESSION_ID = request GET /s/key.json --pick id
    click button
    expect text output Welcome
    expect text body "\${API_TOKEN}" --timeout 100ms`,
  );
  box.write('flows/fill.flow', 'navigate /status/200\nfill h1 ${DB_PASSWORD} --timeout 100ms');
  const { code, stdout, stderr } = await box.run(
    ...'test flows --workers 1 --setup setup.flow --report out/report --junit out/junit.xml --shard 1/1'.split(' '),
    ...['--base-url', site.url.replace('//', `//ada:${M.url}@`), '--var', `DB_PASSWORD=${M.flag}`],
    ...['--header', `X-Api-Key: ${M.header}`, '--http-credentials', `ada:${M.basic}`],
    { env: { API_TOKEN: M.variable, ENTERED: PASSWORD } },
  );
  expect([code, stdout + stderr]).toEqual([1, expect.stringContaining('expect text body')]);
  await box.run('merge-reports', 'out/report', '--report', 'out/merged', '--junit', 'out/merged.xml');
  const files = (await Promise.all([box.path('out'), box.temp, box.runtime].map(unpacked))).flat();
  expect(leaksIn([...files, ['the terminal', stdout + stderr]])).toEqual([]);
  const contentOf = (pattern) => files.flatMap(([name, content]) => (pattern.test(name) ? content : [])).join('\n');
  for (const pattern of [/merged.*\.trace$/, /\.har$/, /snapshot\.txt$/, /junit\.xml$/])
    expect(contentOf(pattern)).toContain('A dark night, 1 star');
  // Nor do the single keys spell one.
  expect(contentOf(/\.(trace|json|html)$/)).not.toMatch(/press [Zq]\b|"(key|text)":"[Zq]"|value_":"Z/);
});

test('what a dying app prints has its secrets hidden', async ({ box }) => {
  box.write('a.flow', 'navigate /');
  const { code, stdout, stderr } = await box.run(
    ...['test', 'a.flow', '--app', 'echo "key $STRIPE_KEY at $DATABASE"; exit 1', '--report', 'out'],
    ...['--base-url', `http://127.0.0.1:${await freePort()}`, '--junit', 'out/junit.xml'],
    { env: { STRIPE_KEY: `sk_live_${M.app}`, DATABASE: `postgres://shop:${M.url}@db/shop` } },
  );
  expect([code, stderr]).toEqual([4, expect.stringContaining('key [secret:STRIPE_KEY] at postgres://shop:[secret:')]);
  expect(leaksIn([...(await unpacked(box.path('out'))), ['the terminal', stdout + stderr]])).toEqual([]);
});

// Its lines name nothing as a secret. The page of one test and the request of the other wait for each other.
const SHARED_APP = `
const [seen, held] = [[], {}];
require('node:http').createServer(({ url }, response) => {
  const [path, value] = url.split('?v=');
  if (path === '/die') console.log('It had', ...seen), process.exit(1);
  if (value) seen.push(value), console.log('It saw', value);
  held[path] = () => response.end('<!doctype html><form action=/saw><input type=password name=v>');
  for (const each of ['/', '/saw', '/favicon.ico', held['/fail'] && '/form', held['/saw'] && '/fail']) held[each]?.(), (held[each] &&= () => {});
}).listen(process.argv[2]);`;

test("the app's output holds no secret of another test, under a failure or as the app dies", async ({ box }) => {
  const port = await freePort();
  box.write('flows/a.flow', `navigate /form\nfill input ${M.typed} --submit`);
  box.write('flows/b.flow', 'request GET /fail\nexpect equal 1 2');
  const { code, stdout, stderr } = await box.run(
    ...['test', 'flows', '--workers', '2', '--timeout', '60s', '--junit', 'junit.xml'],
    ...['--app', `node ${box.write('app.cjs', SHARED_APP)} ${port}`, '--base-url', `http://127.0.0.1:${port}`],
    ...['--teardown', box.write('die.flow', 'request GET /die')],
  );
  expect([code, stdout]).toEqual([4, expect.stringContaining('It saw [secret:PASSWORD]')]);
  expect(stderr).toContain('It had [secret:PASSWORD]');
  expect(markersIn(stdout + stderr + box.read('junit.xml'))).toEqual([]);
});

test("the site's tokens stay out of an action's effects, a failure of run, and an export", async ({ warm, site }) => {
  const [token, cookie, assigned] = [M.token, M.cookie, M.assigned].map((marker) => `${marker}0123456789`);
  const url = site.page(`<p>${cookie}</p><button onclick="fetch('/status/401?access_token=${token}');
    console.error('bad token ${token}')">Go</button>`);
  const id = site.page(`{"id":"${assigned}"}`);
  await warm.run('navigate', `${url}#id_token=${M.url}0123456789`);
  await warm.run('navigate', url);
  const { effects } = JSON.parse((await warm.run('click', 'button', '--json')).stdout);
  expect(JSON.stringify(effects)).toMatch(/(?=.*access_token=\[secret:).*bad token \[secret:/);
  const lines = [`API_TOKEN = request GET ${id} --pick id`, `request GET ${url}?a=\${API_TOKEN} --filename page.html`];
  const last = [`cookie-set sid ${cookie}`, 'cookie-set flavour lemon-and-ginger-2', 'expect text p No --timeout 0'];
  const ran = await warm.run('run', warm.write('a.flow', [...lines, ...last].join('\n')), '--json');
  expect(JSON.parse(ran.stdout).error.actual).toContain('[secret:COOKIE_SID]');
  const { stdout: flow } = await warm.run('export');
  await warm.run('cookie-clear');
  expect(flow).toMatch(/\${ID_TOKEN}[^]*\${API_TOKEN}[^]*sid \${COOKIE_SID}[^]*lemon-and-ginger-2/);
  expect(markersIn(JSON.stringify(effects) + ran.stdout + flow)).toEqual([]);
});

test('what a failing program prints as a credential is hidden', async ({ warm }) => {
  warm.write(
    'seed.cjs',
    `console.error('No way to postgres://shop:${M.url}@db', { apiKey: '${M.api}' }); process.exit(1)`,
  );
  const { stderr } = await warm.run('run', warm.write('seed.flow', 'spawn node seed.cjs'));
  expect([stderr, markersIn(stderr)]).toEqual([expect.stringContaining('No way to postgres://shop:[secret:'), []]);
});

test('a run that is refused does not quote a secret', async ({ box }) => {
  box.write('a.flow', 'click a --timeout ${API_TOKEN}');
  const said = [
    await box.fails(2, 'usage', 'test', 'a.flow', '--var', `API_TOKEN=${M.flag}`),
    await box.fails(2, 'usage', 'test', 'a.flow', '--base-url', `http://ada:${M.url}@bad host`),
  ];
  expect(said).toEqual([expect.stringContaining('"[secret:API_TOKEN]"'), expect.stringContaining('ada:***@bad')]);
});

test('a HAR replays with its secrets hidden, also as a zip, and --keep-secrets keeps them', async ({ box, site }) => {
  box.write(
    'login.flow',
    `navigate ${loginSite(site)}
    fill #pw wrong-pass-1\nclick button\nexpect text output Wrong!
    fill #pw \${ENTERED}\nclick button\nexpect text output Welcome!`,
  );
  const login = () => box.ok('run', 'login.flow', { env: { ENTERED: PASSWORD } });
  await box.ok('har', 'start');
  await box.ok('trace', 'start', '--keep-secrets');
  await login();
  await box.ok('trace', 'stop', 'kept.zip');
  await box.ok('har', 'stop', 'h.zip');
  expect(markersIn((await unpacked(box.path('kept.zip'))).join())).toEqual(
    expect.arrayContaining(['typed', 'prefilled', 'cookie', 'token']),
  );
  const files = await unpacked(box.path('h.zip'));
  expect([files.length, leaksIn(files)]).toEqual([1, []]);
  expect(await box.ok('cookie-get', 'sid')).toContain(M.cookie);
  box.write('h.har', Buffer.from(files[0][1], 'latin1'));
  const hits = site.hits.length;
  for (const har of ['h.zip', 'h.har']) {
    await box.sh(`browsecli cookie-clear; browsecli unroute; browsecli route '**' --har ${har}`);
    await login();
  }
  expect(site.hits.slice(hits)).toEqual([]);
});
