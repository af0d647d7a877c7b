import { text } from 'node:stream/consumers';
import { expect, test } from './support/fixtures';
import { replay } from './support/replay';

const json = (response, value, status = 200) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));

/** A page at `/`, whose `call` gives a request's status and body, and an API that tells what it was sent. */
function serveApi(site) {
  site.page(async (request, response) => {
    const { cookie, authorization, 'content-type': type } = request.headers;
    json(response, { method: request.method, cookie, authorization, type, body: await text(request) });
  }, '/api/echo');
  site.page((_, response) => json(response, { items: [{ id: 7, tags: ['a'] }] }, 201), '/api/orders');
  site.page((_, response) => response.writeHead(302, { 'set-cookie': 'who=ada', location: '/' }).end(), '/login');
  site.page(() => {}, '/api/never');
  return site.page(
    `<button id=once onclick="order()">Once</button><button id=quiet>Quiet</button>
    <button id=twice onclick="order(); setTimeout(order, 400)">Twice</button>
    <script>
      const call = (url, method, body) => fetch(url, { method, body }).then(async (r) => r.status + ' ' + (await r.text()), () => 'failed');
      const order = () => call('/api/orders', 'POST', '{"item":7}');
    </script>`,
    '/',
  );
}

/** Each line of a flow is a check, so many cases cost one process. */
const flow = (box, site, input) => box.ok('run', '-', '--base-url', site.url, { input });
const gives = (call, answer) => `expect js "call(${call}).then((got) => got === '${answer}')" --timeout 0`;

test('request shares cookies with the page, and its answer fills a variable', async ({ warm, site }) => {
  serveApi(site);
  warm.write('order.json', '{"item": 7}');
  const printed = await flow(
    warm,
    site,
    `request POST /login --status 302
    navigate /
    expect js "document.cookie.includes('who=ada')"
    eval "void (document.cookie = 'who=bob')"
    request GET /api/echo --pick cookie
    ID = request post /api/orders --status 2xx --pick items.0.id
    request PUT /api/echo --body id=\${ID} --pick body
    request PUT /api/echo --body a=b --pick type
    request PUT /api/echo --body-file order.json --pick type
    request PUT /api/echo --body '{oops' --header 'content-type: application/json' --pick body
    request GET /status/404 --status 404
    cookie-delete who`,
  );
  expect(printed).toMatch(
    /who=bob[^]*\nid=7\n[^]*x-www-form-urlencoded\n[^]*application\/json\n[^]*\{oops\n[^]*Status 404/,
  );
  expect(await warm.json('request', 'GET', '/api/orders')).toEqual({ items: [{ id: 7, tags: ['a'] }] });
  expect(await warm.fails(1, 'http-status', 'request', 'GET', '/status/500')).toMatch(/500[^]*<h1>Status 500/);
  expect(await warm.fails(1, 'http-status', 'request', 'GET', '/api/orders', '--status', '200')).toContain('not 200');
  expect(await warm.fails(3, 'not-found', 'request', 'GET', '/api/orders', '--pick', 'items.1')).toContain('0 to 0');
  expect(await warm.fails(3, 'not-found', 'request', 'GET', '/', '--pick', 'id')).toContain('not JSON');
  await warm.fails(3, 'timeout', 'request', 'GET', '/api/never', '--timeout', '500ms');
  site.page(Buffer.from([0, 255, 128]), '/bytes');
  expect(warm.read(await warm.ok('request', 'GET', '/bytes'), 'hex')).toBe('00ff80');
});

test('routes choose by method, run out, hold back, fail, and answer from files', async ({ warm, site }) => {
  serveApi(site);
  warm.write('list.json', '[1]');
  const request = { method: 'GET', url: `${site.url}/har/one`, headers: [] };
  const response = { status: 200, headers: [], content: { text: 'recorded' } };
  warm.write('api.har', JSON.stringify({ log: { entries: [{ request, response }] } }));
  await flow(
    warm,
    site,
    `navigate /
    route /mock --body usual
    route /mock --method post --status 503 --body down --times 1
    ${gives("'/mock'", '200 usual')}
    ${gives("'/mock', 'POST'", '503 down')}
    ${gives("'/mock', 'POST'", '200 usual')}
    route /mock --delay 300ms
    expect js "Promise.race([call('/mock'), new Promise((r) => setTimeout(r, 150, 'held'))]).then((got) => got === 'held')" --timeout 0
    route /api/orders --abort
    ${gives("'/api/orders'", 'failed')}
    route /list --file list.json
    ${gives("'/list'", '200 [1]')}
    expect js "fetch('/list').then((r) => r.headers.get('content-type') === 'application/json')"
    route '/har/*' --har api.har
    ${gives("'/har/one'", '200 recorded')}`,
  );
  const missed = JSON.parse(await warm.ok('--json', 'eval', "call('/har/two')"));
  expect(missed.result).toBe('failed');
  expect(missed.notes.join() + (await warm.notes('get', 'url'))).toContain('api.har has no answer');
  expect(site.hits.filter((path) => /mock|orders|list|har/.test(path))).toEqual([]);
  expect((await warm.json('route-list'))[1]).toMatchObject({ times: 1, left: 0 });
  await warm.ok('unroute');
  expect(await warm.ok('eval', "call('/har/one')")).toBe('404 Not found');
  await warm.ok('expect', 'no-errors', '--ignore', '.', '--clear');
});

test('checks on traffic count and filter, and do not pass by being early', async ({ warm, site }) => {
  serveApi(site);
  const orders = `${site.url}/api/orders`;
  await flow(
    warm,
    site,
    `navigate /
    click '#once'
    expect request ${orders} --method post --body '"item":7' --count 1
    expect response ${orders} --status 201 --body '"id":7' --new
    expect request ${orders} --method GET --not
    expect request ${orders} --body '"item":8' --count 0
    click '#quiet'
    expect request ${orders} --new --not
    expect response ${orders}
    click '#twice'`,
  );
  const failing = (...args) => warm.fails(1, 'check-failed', 'expect', ...args, '--timeout', '300ms');
  await warm.ok('expect', 'response', orders, '--count', '3');
  await warm.ok('click', '#twice');
  expect(await failing('request', orders, '--count', '1', '--new')).toContain(`POST ${orders} (2 times)`);
  expect(await failing('request', orders, '--body', 'pears')).toContain('{"item":7}');
  await warm.ok('click', '#quiet');
  expect(await failing('response', orders, '--new')).toContain('before the last action');

  // The action gives up on this request, so only the check itself can wait for its answer.
  let held;
  const slow = site.page((_, response) => (held = response), '/api/slow');
  await warm.ok('eval', "void call('/api/slow')", '--timeout', '300ms');
  await warm.ok('expect', 'request', slow);
  await expect.poll(() => held).toBeDefined();
  await warm.ok('expect', 'response', slow, '--not', '--now');
  const doubt = (...args) => warm.fails(3, 'cannot-tell', 'expect', 'response', slow, ...args, '--timeout', '200ms');
  expect(await doubt('--not')).toContain('/api/slow');
  expect(await doubt('--count', '0')).toContain('/api/slow');
  await warm.ok('click', '#quiet');
  expect(await doubt('--not')).toContain('/api/slow');
  const check = warm.fails(1, 'check-failed', 'expect', 'response', slow, '--not', '--timeout', '30s');
  await warm.untilBusy();
  held.end();
  await check;
});

test('options that conflict, and bad files, are usage errors', async ({ warm }) => {
  warm.write('not.har', '{}');
  for (const [line, cause] of [
    ['route /a --abort --status 500', '--abort does not go with --status'],
    ['route /a --file not.har --body x', '--file does not go with --body'],
    ['route /a --har not.har --times 1', '--har does not go with --times'],
    ['route /a --har not.har', 'not a HAR file'],
    ['route /a --file gone.json', 'no such file'],
    ['route /a --method GET,POST', 'one HTTP method'],
    ['expect request /a --not --count 1', '--not does not go with --count'],
    ['request POST /a --body x --body-file not.har', 'not both'],
    ['request GET /a --pick a..b', 'items.0.id'],
    ['request GET /a --header X:€', 'cannot carry'],
    ['request GET about:blank', 'http or https'],
  ])
    expect(await warm.fails(2, 'usage', ...line.split(' '))).toContain(cause);
  expect(await warm.json('route-list')).toEqual([]);
});

test('an exported test mocks, calls and counts as the session did, without its secrets', async ({ box, site }) => {
  const url = serveApi(site);
  box.write('list.json', '[1]');
  const { run } = await replay(
    box,
    `navigate ${url}
    request POST /login --status 302
    request POST /api/echo --header 'Authorization: Bearer t0ken-value' --body '{"password":"hunter-two"}' --pick cookie
    route /list --file list.json --delay 50ms
    route /list --method POST --abort --times 1
    ${gives("'/list', 'POST'", 'failed').replace('--timeout 0', '')}
    ${gives("'/list', 'POST'", '200 [1]').replace('--timeout 0', '')}
    click '#once'
    click '#twice'
    expect request /api/orders --method POST --body item --count 2 --new
    expect response /api/orders --status 201 --body '"id":7' --count 3`,
  );
  const echoed = await box.ok('request', 'POST', '/api/echo', '--body', 'a=t0ken-value&b=hunter-two');
  await box.ok('export', 'out.flow');
  expect(echoed + box.read('out/a.spec.ts') + box.read('out.flow')).not.toMatch(/t0ken-value|hunter-two/);
  const env = { AUTHORIZATION: 'Bearer other', PASSWORD: 'other' };
  expect(await run(env), box.read('out/a.spec.ts')).toContain('1 passed');
});
