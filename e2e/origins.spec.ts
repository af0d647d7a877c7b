import { needs } from './support/browser';
import { expect, test as base } from './support/fixtures';
import { replay } from './support/replay';
import { Site } from './support/site';

const BASIC = `Basic ${btoa('ada:lovelace')}`;
const CREDENTIALS = ['--header', 'X-Key: k3y-value', '--http-credentials', 'ada:lovelace'];

/** Notes each request as "path" or "path +key +login". `/moved?URL` redirects, and `/private…` wants the login. */
function spied(site, host) {
  const seen = new Set<string>();
  const note = ({ url, headers }) =>
    seen.add(`${url.split('?')[0]}${headers['x-key'] ? ' +key' : ''}${headers.authorization ? ' +login' : ''}`);
  site.server.prependListener('request', (request, response) => {
    note(request);
    response.setHeader('access-control-allow-origin', '*');
  });
  site.server.on('upgrade', (request, socket) => (note(request), socket.end('HTTP/1.1 403 Forbidden\r\n\r\n')));
  site.page(({ url }, response) => response.writeHead(307, { location: url.replace(/.*?\?/, '') }).end(), '/moved');
  site.page(({ headers }, response) => {
    if (headers.authorization !== BASIC) response.writeHead(401, { 'www-authenticate': 'Basic realm="a"' });
    response.end('private');
  }, '/private');
  site.page('home', '/');
  const url = site.url.replace('127.0.0.1', host);
  return { url, seen, page: site.page.bind(site), leaks: () => [...seen].filter((line) => line.includes('+')) };
}

// The two differ in their host, so that a frame of the other has a process of its own.
const test = base.extend({
  own: ({ site }, use) => use(spied(site, '127.0.0.1')),
  // eslint-disable-next-line no-empty-pattern
  async other({}, use) {
    const site = await new Site().start();
    await use(spied(site, 'localhost'));
    site.stop();
  },
});

/** A page that asks both sites for something in each way that there is. Gives the paths that both should see. */
function everyWay(own, other): string[] {
  const both = (path) =>
    `for (const to of ['${own.url}', '${own.url}/moved?${own.url}/moved?${other.url}']) fetch(to + '${path}');`;
  const kinds = ['worker', 'shared', 'service'];
  for (const kind of kinds) own.page(both(`/from-${kind}`), `/${kind}.js`);
  other.page(`<script>fetch('/from-frame'); fetch('${own.url}/from-frame', { mode: 'no-cors' })</script>`, '/frame');
  for (const site of [own, other])
    site.page((_, response) => response.writeHead(200, { 'content-disposition': 'attachment' }).end('x'), '/file');
  own.page(
    `<iframe src="${other.url}/frame"></iframe><img src=/image><img src="${other.url}/image">
    <a id=file href=/file download>a</a> <a id=far-file href="/moved?${other.url}/file">b</a>
    <a id=out href="${other.url}/private">c</a>
    <button onclick="window.open('/popup'); window.open('${other.url}/popup')">d</button>
    <script type=speculationrules>{"prefetch": [{"urls": ["/ahead", "${other.url}/ahead"]}]}</script>
    <script>${both('/from-page')} new WebSocket('${other.url}/socket');
    document.head.append(Object.assign(document.createElement('script'), { type: 'speculationrules', text: '{"prefetch": [{"urls": ["/ahead?2"]}]}' }));
    new Worker('/worker.js'); new SharedWorker('/shared.js'); navigator.serviceWorker.register('/service.js')</script>`,
    '/every-way',
  );
  return ['/image', '/popup', ...['page', ...kinds].map((kind) => `/from-${kind}`)];
}

test('credentials reach the origin that was named in every way, and no other in any', async ({ box, own, other }) => {
  needs('worker-requests');
  const paths = [...everyWay(own, other), '/from-frame', '/file'];
  await box.ok('start', ...CREDENTIALS);
  await box.ok('navigate', `${own.url}/every-way`);
  await box.ok('download', '#file', 'a.txt');
  await box.ok('download', '#far-file', 'b.txt');
  await box.ok('click', 'button');
  await expect.poll(() => [...own.seen]).toEqual(expect.arrayContaining(paths.map((path) => `${path} +key`)));
  await expect.poll(() => [...other.seen]).toEqual(expect.arrayContaining([...paths, '/socket']));
  expect(await box.notes('eval', "new Promise((done) => (new WebSocket('/live').onclose = () => done()))")).toContain(
    "--credentials-origin '*'",
  );

  const advice = `--credentials-origin ${other.url}`;
  expect((await box.run('click', '#out')).stderr).toContain(advice);
  expect((await box.run('request', 'GET', '/private')).code).not.toBe(0);
  expect(await box.ok('request', 'GET', `${own.url}/private`)).toBe('private');
  for (const command of [['navigate'], ['request', 'GET']]) {
    const { code, stderr } = await box.run(...command, `${own.url}/moved?${other.url}/private`);
    expect({ failed: code !== 0, stderr }).toEqual({ failed: true, stderr: expect.stringContaining(advice) });
  }

  await box.ok('navigate', own.url);
  await box.ok('route', '/mocked', '--body', 'mock');
  await box.ok('route', '/bare', '--remove-headers', 'X-Key', '--times', '1');
  // In turn, as the browser sends the login unasked once the origin has wanted it.
  for (const [path, text] of Object.entries({ mocked: 'mock', bare: 'Not found', private: 'private' }))
    expect(await box.ok('eval', `fetch('/${path}').then((r) => r.text())`)).toBe(text);
  expect([...own.seen].filter((line) => /mocked|bare/.test(line))).toEqual(['/bare']);
  expect(own.seen).not.toContain('/ahead');
  expect(other.leaks()).toEqual([]);

  await box.ok('tabs', 'new', `${other.url}/private`, '--isolated-context', 'second');
  expect(other.seen).toContain('/private +key +login');
});

test('origin rules hold at each hop, in every way', async ({ box, own, other }) => {
  const paths = everyWay(own, other);
  await box.ok('start', '--allowed-origins', own.url);
  await box.ok('eval', `fetch('${other.url}/from-blank').catch(String)`);
  await box.ok('navigate', `${own.url}/every-way`);
  await box.ok('click', 'button');
  await expect.poll(() => [...own.seen]).toEqual(expect.arrayContaining(paths));
  await box.ok('route', `${other.url}/mocked`, '--body', 'mock');
  expect(await box.ok('eval', `fetch('${other.url}/mocked').then((r) => r.text())`)).toBe('mock');
  for (const command of [['navigate'], ['request', 'GET']])
    expect(await box.fails(3, 'network', ...command, `${own.url}/moved?${other.url}/`)).toContain(
      `${other.url} is not among the session's --allowed-origins`,
    );
  expect([...other.seen]).toEqual([]);
});

test("each flow names its own origins, whether the credentials are its own or a file's", async ({
  box,
  own,
  other,
}) => {
  const contextOptions = {
    extraHTTPHeaders: { 'X-Key': 'k3y-value' },
    httpCredentials: { username: 'ada', password: 'lovelace' },
  };
  box.write('server.json', JSON.stringify({ browser: { contextOptions } }));
  const asks = (url) => `eval "fetch('${url}', { mode: 'no-cors' }).then(() => 1, () => 0)"`;
  box.write('flows/1.flow', `navigate ${other.url}/private\n${asks(`${own.url}/base`)}`);
  box.write(
    'flows/2.flow',
    `navigate /private\n${asks(`${other.url}/later`)}\nrequest GET /moved?${other.url}/private --status 401`,
  );
  box.write('flows/3.flow', `@options --credentials-origin ${other.url}\nnavigate /\n${asks(`${other.url}/listed`)}`);
  box.write(
    'flows/4.flow',
    `@options --blocked-origins ${other.url}\nnavigate /\n${asks(`/moved?${other.url}/blocked`)}`,
  );
  box.write('flows/5.flow', `@options --credentials-origin '*'\nnavigate /\n${asks(`/moved?${other.url}/every`)}`);
  await box.ok('test', 'flows', '--config', 'server.json', '--base-url', own.url, '--workers', '1');
  expect(own.seen).toContain('/base +key');
  expect([...other.seen].filter((line) => !line.includes('favicon'))).toEqual([
    '/private +key',
    '/private +key +login',
    '/later',
    '/private',
    '/listed +key',
    '/every +key',
  ]);
});

test("a call's own headers stay with its origin, also in an exported test", async ({ box, own, other }) => {
  other.page((request, response) => request.pipe(response), '/echo');
  const flow = `request POST ${own.url}/moved?/moved?${other.url}/echo --header 'X-Key: k3y-value' --body '{"a":1}' --pick a
    request GET ${own.url}/moved?/ --header 'X-Key: k3y-value'`;
  const { run } = await replay(box, flow);
  const seen = () => [[...own.seen], [...other.seen]];
  const expected = [['/moved +key', '/ +key'], ['/echo']];
  expect(seen()).toEqual(expected);
  for (const site of [own, other]) site.seen.clear();
  expect(await run({ X_KEY: 'k3y-value' })).toContain('1 passed');
  expect(seen()).toEqual(expected);
});
