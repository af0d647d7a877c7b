import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { needs } from './support/browser';
import { expect, test } from './support/fixtures';
import { Site } from './support/site';

const PAGE = `<script>
  const call = (url, options) => fetch(url, options).then((r) => r.text(), () => 'failed');
  const early = WebSocket;
  const connect = (url, Socket = WebSocket) =>
    new Promise((done) => Object.assign(new Socket(url), { onopen: () => done('open'), onerror: () => done('refused') }));
</script>`;

/** `/moved?URL` redirects, `/echo` tells the credentials that it was sent, and any path takes a WebSocket. */
function serve(site) {
  site.server.prependListener('request', (_, response) => {
    response.setHeader('access-control-allow-origin', '*');
    response.setHeader('access-control-allow-headers', '*, authorization');
  });
  site.server.on('upgrade', ({ url, headers }, socket) => {
    site.hits.push(url);
    const key = `${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    const accept = `sec-websocket-accept: ${createHash('sha1').update(key).digest('base64')}`;
    socket
      .on('error', () => {})
      .unref()
      .write(`HTTP/1.1 101 OK\r\nupgrade: websocket\r\nconnection: upgrade\r\n${accept}\r\n\r\n`);
  });
  site.page(({ url }, response) => response.writeHead(307, { location: url.replace(/.*?\?/, '') }).end(), '/moved');
  site.page(({ headers }, response) => response.end(`${headers['x-key']} ${headers.authorization}`), '/echo');
  site.page(PAGE, '/');
  return site;
}

const flow = (box, site, ...lines) => box.ok('run', '-', '--base-url', site.url, { input: lines.join('\n') });
const gives = (code, answer) => `GOT = eval "${code}"\nexpect equal \${GOT} '${answer}'`;
/** A redirect whose own URL does not match the pattern of the last hop. */
const via = (site, url) => site.page((_, response) => response.writeHead(302, { location: url }).end());

test.afterEach(({ warm }) => warm.ok('unroute'));

test('every kind of route holds at a later hop of a redirect', async ({ warm, site }) => {
  const other = serve(await new Site().start());
  serve(site);
  warm.write('page.html', '<h1>From a file</h1>');
  const [request, response] = [
    { method: 'GET', url: `${site.url}/har/one`, headers: [] },
    { status: 200, headers: [], content: { text: 'recorded' } },
  ];
  warm.write('api.har', JSON.stringify({ log: { entries: [{ request, response }] } }));
  await flow(
    warm,
    site,
    'navigate /',
    "route /hop/api --body mock --headers 'Set-Cookie: a=1; Path=/' --headers 'Set-Cookie: b=2; Path=/'",
    'route /hop/api --body once --times 1',
    'route /hop/down --abort',
    'route /hop/page --file page.html',
    "route '/har/*' --har api.har",
    "route /hop/mocked --status 302 --headers 'Location: /hop/api' --headers 'Set-Cookie: c=3; Path=/' --headers 'Set-Cookie: d=4; Path=/'",
    gives(`call('${via(site, '/hop/api')}')`, 'once'),
    gives(`call('${via(site, via(site, '/hop/api'))}')`, 'mock'),
    gives("call('/hop/mocked')", 'mock'),
    gives('document.cookie.match(/[a-d]=[1-4]/g).sort().join()', 'a=1,b=2,c=3,d=4'),
    gives(`call('${via(site, `${other.url}/hop/api`)}')`, 'mock'),
    gives(`call('${via(site, '/hop/down')}')`, 'failed'),
    gives(`call('${via(site, '/har/one')}')`, 'recorded'),
    gives(`call('${via(site, '/har/two')}')`, 'failed'),
    `navigate ${via(site, '/hop/page')}`,
    "expect text h1 'From a file'",
    'cookie-clear',
    'expect no-errors --ignore . --clear',
  );
  other.stop();
  expect([...site.hits, ...other.hits].filter((path) => /^\/(hop|har)\//.test(path))).toEqual([]);
});

test("a route's headers follow a redirect only within their origin", async ({ warm, site }) => {
  const other = serve(await new Site().start());
  serve(site);
  const away = `/moved?${other.url}/echo`;
  await flow(
    warm,
    site,
    'navigate /',
    "route /moved --headers 'X-Key: k'",
    gives("call('/moved?/echo')", 'k undefined'),
    gives(`call('${away}', { headers: { authorization: 'own' } })`, 'undefined undefined'),
    gives(`call('/moved?${other.url}/moved?/echo')`, 'undefined undefined'),
    'unroute',
    "route '**' --headers 'X-Key: k' --headers 'Authorization: a'",
    `navigate ${away}`,
    "expect text body 'undefined undefined'",
    'unroute',
    'navigate /',
    "route /echo --headers 'X-Key: late'",
    gives(`call('${via(site, '/echo')}')`, 'late undefined'),
  );
  other.stop();
  for (const header of ['Cookie', 'Origin', 'Referer', 'Sec-Fetch-Site'])
    expect(await warm.fails(2, 'usage', 'route', '/x', '--headers', `${header}: a`)).toContain(header.toLowerCase());
  await warm.fails(2, 'usage', 'route', '/x', '--remove-headers', 'cookie');
});

test('a WebSocket is seen and refused, and a route that did not hold fails a command', async ({ warm, site }) => {
  serve(site);
  const live = `${site.url.replace('http', 'ws')}/live`;
  await flow(
    warm,
    site,
    'navigate /',
    gives("connect('/live')", 'open'),
    `expect response ${live} --status 101 --count 1`,
    'route /live --abort',
    'route /once --abort --times 1',
    gives("connect('/live?room=1')", 'refused'),
    `expect request ${live} --count 2`,
    `expect request ${live} --body x --not`,
    gives("connect('/once')", 'refused'),
    'reload',
    gives("connect('/once')", 'open'),
    gives("connect('/live')", 'refused'),
    'unroute',
    gives("connect('/live')", 'open'),
  );
  expect(site.hits.filter((path) => /live|once/.test(path))).toEqual(['/live', '/once', '/live']);
  await warm.fails(2, 'usage', 'route', live, '--delay', '1s');

  await flow(warm, site, 'navigate /', 'route /live --abort');
  expect(await warm.fails(3, 'network', 'eval', "connect('/live', early)")).toContain('got past the route');
  await warm.ok('route', '/gone', '--file', warm.write('gone.json', '1'));
  rmSync(warm.path('gone.json'));
  expect(await warm.fails(3, 'network', 'eval', "call('/gone')")).toContain('could not answer');
  await warm.ok('expect', 'no-errors', '--ignore', '.', '--clear');
});

test('a request that a service worker passes on counts once, and its own ones count too', async ({ warm, site }) => {
  needs('worker-requests');
  serve(site);
  site.page(
    `onactivate = (event) => event.waitUntil(clients.claim());
    const again = (request) => fetch(request.clone()).then(() => fetch(request));
    onfetch = (event) => event.respondWith((event.request.url.endsWith('twice') ? again : fetch)(event.request));`,
    '/worker.js',
  );
  const post = (path) => `call('${path}', { method: 'POST', body: 'order' })`;
  const counts = (path, count) =>
    ['request', 'response', 'request --body order'].map(
      (side) => `expect ${side} ${site.url}${path} --count ${count} --new`,
    );
  const steps = [
    `eval "${post('/pay')}"`,
    ...counts('/pay', 1),
    `eval "Promise.all([${post('/pay')}, ${post('/pay')}])"`,
    ...counts('/pay', 2),
    `eval "${post('/twice')}"`,
    `expect request ${site.url}/twice --count 2 --new`,
  ];
  await flow(
    warm,
    site,
    'navigate /',
    `eval "void navigator.serviceWorker.register('/worker.js')"`,
    'expect js navigator.serviceWorker.controller!==null',
    ...steps,
    'route /pay --body paid',
    ...steps,
    'eval "navigator.serviceWorker.ready.then((each) => each.unregister())"',
    'expect no-errors --ignore . --clear',
  );
});
