import { createHash } from 'node:crypto';
// One test for each file of src/companion/playwright/, under its name, so that an upgrade shows what has moved.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { obstacleOf, wasDelivered } from '../../src/companion/playwright/call-log';
import { UNPAUSED_GLOBALS } from '../../src/companion/playwright/clock-builtins';
import { optionsOf } from '../../src/companion/playwright/context-options';
import { markCutValues } from '../../src/companion/playwright/cut-values';
import { applyDevice } from '../../src/companion/playwright/device';
import { runInOrigins } from '../../src/companion/playwright/each-origin';
import { isBetweenDocuments, isTimeout, plainMessage } from '../../src/companion/playwright/errors';
import { lookUpInHar } from '../../src/companion/playwright/har-lookup';
import { forgetObject, innerHalfOf } from '../../src/companion/playwright/inner-half';
import { asTheBrowser } from '../../src/companion/playwright/request-hosts';
import { answerNextCall } from '../../src/companion/playwright/server-calls';
import { withSnapshotter } from '../../src/companion/playwright/snapshot-hook';
import { onHandshakeAnswer } from '../../src/companion/playwright/socket-answers';
import { KnownRefs } from '../../src/companion/session/known-refs';
import { treeOf } from '../../src/companion/targets/refs';
import { pagesForThisFile } from '../page/on-html';
import { scratchFolder } from '../scratch';

const open = pagesForThisFile();
const tree = (page, refs = new KnownRefs()) =>
  treeOf({ session: { highestRefs: new Map() }, tab: { page, refs }, limits: () => ({}) }, page);
const caught = (error) => error;

async function inOwnContext(options, work) {
  const context = await (await open('')).page.context().browser().newContext(options);
  await work(await context.newPage()).finally(() => context.close());
}

test('every reach past the API has a test of its name', () => {
  const tests = readdirSync('test/playwright').map((name) => readFileSync(`test/playwright/${name}`, 'utf8'));
  const names = readdirSync('src/companion/playwright').map((file) => file.replace(/(\.page)?\.ts$/, ''));
  expect(names.filter((name) => !tests.some((text) => new RegExp(`test\\(\\s*['"]${name}: `).test(text)))).toEqual([]);
});

test('inner-half: an object has one until it is forgotten', async () => {
  const handle = await (await open('')).page.evaluateHandle('({})');
  expect(innerHalfOf(handle)).toBeDefined();
  forgetObject(handle);
  expect(innerHalfOf(handle)).toBeUndefined();
});

test('moved: a Playwright that has changed is an error, and no slower path', () => {
  expect(() => innerHalfOf({ _connection: { isRemote: () => false } })).toThrow(/internals have changed.*inner-half/);
  expect(() => optionsOf({})).toThrow(/context-options/);
});

test('own-world: a selector is followed into a frame, where the page code does not see the globals', async () => {
  const { on } = await open(`<iframe srcdoc="<p>Inside</p><script>JSON.parse=null</script>"></iframe>`);
  expect(await on('iframe >> internal:control=enter-frame >> text=Inside', 'innerHtml')).toBe('Inside');
});

test('engine: it matches a role, and makes a selector', async () => {
  const { on } = await open('<button>Pay</button>');
  expect(await on('role=button', 'lastingSelector')).toBe('internal:role=button[name="Pay"i]');
  expect(await on('role=button', 'mutedSelector', '')).toBe('internal:role=button');
});

test('refs: their numbers go on in the next document, and they resolve', async () => {
  const refs = new KnownRefs();
  const refOfButton = async () =>
    /button "Pay" \[ref=(\w+)/.exec(await tree((await open('<button>Pay</button>')).page, refs))[1];
  const [first, second] = [await refOfButton(), await refOfButton()];
  expect(Number(second.slice(1))).toBeGreaterThan(Number(first.slice(1)));
  const { page } = await open('<button>Pay</button>');
  const [, ref] = /button "Pay" \[ref=(\w+)/.exec(await tree(page, refs));
  expect([await page.getByRef(ref).count(), await page.getByRef(first).count()]).toEqual([1, 0]);
});

test('labels: names come from the labels as they are now, and the page keeps its own getter', async () => {
  const { page } = await open('<label for=a>One</label><input id=a><label>Two<input></label><input id=b>');
  expect(await tree(page)).toMatch(/textbox "One".*textbox "Two".*textbox \[/s);
  await page.evaluate('document.querySelector("label").htmlFor = "b"');
  expect(await tree(page)).toMatch(/textbox \[.*textbox "Two".*textbox "One"/s);
  expect(await page.evaluate('b.labels instanceof NodeList')).toBe(true);
});

test("snapshot-hook: a frame's snapshot is ours to give", () =>
  inOwnContext({}, async (page) => {
    const ours = async () => ({ json: [{ role: 'button', name: 'Ours' }], iframeRefs: [], iframeDepths: {} });
    expect(await withSnapshotter(page, ours, () => page.ariaSnapshot({ mode: 'ai' }))).toBe('- button "Ours"');
  }));

test('cut-values: what the browser left out of a logged value is marked', async () => {
  const { page } = await open('');
  markCutValues(page);
  const [message] = await Promise.all([page.waitForEvent('console'), page.evaluate('console.log({ a: { b: 1 } })')]);
  expect(message.text()).toBe('{a: {…}}');
});

test('call-log: it says what kept a click waiting', async () => {
  const { page } = await open('<button id=a disabled>A</button><button id=b hidden>B</button>');
  const errors = await Promise.all(['#a', '#b'].map((id) => page.click(id, { timeout: 2000 }).catch(caught)));
  expect(errors.map(obstacleOf)).toEqual(['it is disabled', 'it is not visible']);
  expect(errors.map(wasDelivered)).toEqual([false, false]);
});

test('errors: a timeout, a lost document and a plain message can be told apart', async () => {
  const { page } = await open('');
  expect(isTimeout(await page.click('#none', { timeout: 1 }).catch(caught))).toBe(true);
  expect(plainMessage(await page.evaluate('throw new Error("Mine")').catch(caught))).toBe('Mine');
  const handle = await page.evaluateHandle('({})');
  await open('<p>');
  expect(isBetweenDocuments(await handle.evaluate(() => 0).catch(caught))).toBe(true);
});

test("clock-builtins: the browser's own timers go on while the clock is paused", () =>
  inOwnContext({}, async (page) => {
    await page.clock.pauseAt(Date.now() + 60_000);
    expect(await page.evaluate(`new Promise((done) => ${UNPAUSED_GLOBALS}.setTimeout(done, 1, 'ran'))`)).toBe('ran');
  }));

test('context-options: they can be read back', () =>
  inOwnContext({ permissions: ['geolocation'] }, async (page) => {
    expect(optionsOf(page.context()).permissions).toEqual(['geolocation']);
  }));

test('device: it changes under an open page, and changes back', () =>
  inOwnContext({ viewport: { width: 700, height: 500 } }, async (page) => {
    await applyDevice(page.context(), { viewport: { width: 300, height: 400 }, userAgent: 'Phone' });
    expect(await page.evaluate('[innerWidth, navigator.userAgent]')).toEqual([300, 'Phone']);
    await applyDevice(page.context(), undefined);
    expect(await page.evaluate('innerWidth')).toBe(700);
  }));

test('request-hosts: a call goes through the proxy that it is given', async () => {
  const server = createServer((request, response) => response.end(request.url));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const proxy = new URL(`http://127.0.0.1:${server.address().port}`);
  const [{ request }, url] = [(await open('')).page, new URL('/path', proxy)];
  const response = await asTheBrowser(request, { url, proxy }, () => request.get(url.href)).finally(() =>
    server.close(),
  );
  expect(await response.text()).toBe(url.href);
});

test('server-calls: a method of the API can be answered once', async () => {
  const browser = (await open('')).page.context().browser();
  answerNextCall(browser, 'version', () => 'ours');
  expect([browser.version(), browser.version()]).toEqual(['ours', expect.stringMatching(/^\d+\./)]);
});

test("preload: the server finds Playwright's bundles loaded", () => {
  const script = 'console.log(Object.keys(require.cache).join())';
  const args = [
    '--require',
    './dist/server-preload.cjs',
    '-e',
    script,
    `${process.cwd()}/node_modules/@playwright/mcp/cli.js`,
  ];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' }).stdout).toMatch(/utilsBundle\.js.*coreBundle\.js/);
});

test('each-origin: a script runs in an origin whose server is not asked', () =>
  inOwnContext({}, async (page) => {
    const origin = 'http://127.0.0.1:9999';
    expect(await runInOrigins(page.context(), new Map([[origin, 'location.origin']]))).toEqual(
      new Map([[origin, origin]]),
    );
  }));

test('har-lookup: a HAR file gives its answer, or none', async () => {
  const [url, file] = ['http://127.0.0.1/a', `${scratchFolder()}/a.har`];
  const response = { status: 201, headers: [], content: { text: 'Kept' } };
  writeFileSync(
    file,
    JSON.stringify({ log: { entries: [{ request: { url, method: 'GET', headers: [] }, response }] } }),
  );
  const context = (await open('')).page.context();
  const [found, missing] = await Promise.all(
    ['GET', 'PUT'].map((method) => lookUpInHar(context, file, { url, method, headers: [] })),
  );
  expect([found.status, String(found.body), missing]).toEqual([201, 'Kept', undefined]);
});

test('socket-answers: the status of a handshake is heard', () =>
  inOwnContext({}, async (page) => {
    const server = createServer((_, response) => response.end('page')).listen(0, '127.0.0.1');
    server.on('upgrade', ({ headers }, socket) => {
      const accept = createHash('sha1').update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`);
      const fields = ['Upgrade: websocket', 'Connection: Upgrade', `Sec-WebSocket-Accept: ${accept.digest('base64')}`];
      socket.end(['HTTP/1.1 101 Switching Protocols', ...fields, '', ''].join('\r\n'));
    });
    await once(server, 'listening');
    const heard = new Promise((done) => onHandshakeAnswer(page.context(), (_, status) => done(status)));
    await page.goto(`http://127.0.0.1:${server.address().port}`);
    await page.evaluate(`void new WebSocket('ws://127.0.0.1:${server.address().port}')`);
    expect(await heard.finally(() => server.close())).toBe(101);
  }));
