// One test for each file named bidi-*, on the Firefox that is installed.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { firefoxPreferences } from '../../src/browser/launch/firefox-preferences';
import { callIn } from '../../src/companion/page-calls/page-code';
import { mendFirefox } from '../../src/companion/playwright/bidi-launch';
import { wasMocked } from '../../src/companion/playwright/bidi-network';
import { BidiTab, firefoxPid, wireOf } from '../../src/companion/playwright/bidi-tab';
import { Wire, type Transport } from '../../src/companion/playwright/bidi-wire';
import { watchWorkers } from '../../src/companion/playwright/bidi-workers';
import { ignore } from '../../src/system/errors';
import { findFirefox } from '../../src/system/installed';
import { pidExists } from '../../src/system/processes';

const core = createRequire(import.meta.url)('playwright-core/lib/coreBundle');
const executablePath = findFirefox();

test('bidi-wire: an event that is held back keeps its place, and the reply to our own command is not passed on', async () => {
  const browser: Transport = {
    close() {},
    send: ({ id }) => setTimeout(() => browser.onmessage!({ id, result: 'late' })),
  };
  const wire = new Wire(browser);
  const heard: unknown[] = [];
  wire.onmessage = ({ method, params }) => heard.push([method, params]);
  wire.on('first', async (params: { added?: unknown }) => (params.added = await wire.ask('more', {})));
  wire.on('hidden', () => false);
  for (const method of ['first', 'hidden', 'last']) browser.onmessage!({ method, params: {} });
  await expect
    .poll(() => heard)
    .toEqual([
      ['first', { added: 'late' }],
      ['last', {}],
    ]);
});

test('bidi-launch: Playwright has the launcher that is mended', () => {
  expect(() => mendFirefox(core)).not.toThrow();
});

describe.skipIf(!executablePath)('in Firefox', () => {
  let browser, page, url;
  const server = createServer((request, response) => {
    if (request.url === '/hop') response.writeHead(302, { location: '/headers' }).end();
    else if (request.url === '/headers') response.end(JSON.stringify(request.headers));
    else if (request.url === '/worker.js') response.writeHead(200, { 'content-type': 'text/javascript' }).end();
    else if (request.url === '/dropped') response.destroy();
    else response.writeHead(request.url === '/gone' ? 404 : 200, { 'content-type': 'text/html' }).end('<p>');
  }).on('upgrade', ({ headers }, socket) => {
    const key = createHash('sha1').update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`);
    const fields = `Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${key.digest('base64')}`;
    socket.on('error', () => {}).end(`HTTP/1.1 101 Switching Protocols\r\n${fields}\r\n\r\n`);
  });
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    browser = await core.inprocess.playwright.firefox.launch({
      channel: 'moz-firefox',
      executablePath,
      firefoxUserPrefs: firefoxPreferences({}),
    });
    page = await browser.newPage();
    await page.goto(url);
  }, 120_000);
  afterAll(async () => {
    await browser?.close();
    server.close();
  }, 60_000);
  const next = async (event, script) => (await Promise.all([page.waitForEvent(event), page.evaluate(script)]))[0];

  test("bidi-tab: the browser's pid is known, page code has a world of its own, and any character has a key", async () => {
    expect(pidExists(firefoxPid(browser)!)).toBe(true);
    await page.setContent('<input onkeydown="document.title = event.key"><script>document.mark = 1</script>');
    await page.focus('input');
    await BidiTab.of(page)!.press('ß');
    expect(await callIn(page.mainFrame(), 'documentTitle')).toBe('ß');
  });

  test('bidi-downloads: a file that the page made is saved, each time under its own name', async () => {
    for (const text of ['one', 'two']) {
      const link = `{ href: URL.createObjectURL(new Blob(['${text}'])), download: 'made.csv' }`;
      const file = await next('download', `Object.assign(document.createElement('a'), ${link}).click()`);
      expect([file.suggestedFilename(), readFileSync(await file.path(), 'utf8')]).toEqual(['made.csv', text]);
    }
  });

  test('bidi-input: text is typed in, two clicks make a double one, and what is in view is not scrolled', async () => {
    await page.setContent(`<div style="height:600px"></div><input oninput="title = event.isTrusted + value"
      ondblclick="title += '!'"><div style="height:3000px"></div>`);
    await page.fill('input', 'a');
    await page.dblclick('input');
    expect(await page.getAttribute('input', 'title')).toBe('truea!');
    expect(await page.evaluate("[scrollY, '__pw_bidiInsertText' in window]")).toEqual([0, false]);
  });

  test('bidi-drag: what a drag carries is dropped', async () => {
    await page.goto(url);
    await page.evaluate(
      (html) => (document.body.innerHTML = html),
      `<p id=a draggable=true
      ondragstart="event.dataTransfer.setData('text', 'load')">A</p><p id=b ondragover="return false"
      ondrop="textContent = event.dataTransfer.getData('text')">B</p>`,
    );
    await page.dragAndDrop('#a', '#b', { steps: 5 });
    expect(await page.textContent('#b')).toBe('load');
  });

  test('bidi-network: a request has its body and its kind, and a failure its common name', async () => {
    const sent = await next('request', "void navigator.sendBeacon('/', 'é')");
    expect([sent.postData(), sent.resourceType()]).toEqual(['é', 'ping']);
    const failed = await next('requestfailed', "void fetch('/dropped').catch(() => {})");
    expect(failed.failure().errorText).toMatch(/^net::ERR_/);
  });

  test("bidi-network: a route's answer is told from the server's", async () => {
    await page.route('**/mocked', (route) => route.fulfill({ status: 500 }));
    const answers = [await next('response', "void fetch('/mocked')"), await next('response', "void fetch('/real')")];
    await page.unrouteAll();
    expect(await Promise.all(answers.map(wasMocked))).toEqual([true, false]);
  });

  test('bidi-cookies: a mocked redirect sets its cookie', async () => {
    const headers = { location: '/headers', 'set-cookie': 'mocked=1; Path=/' };
    await page.route('**/login', (route) => route.fulfill({ status: 302, headers }));
    await page.evaluate("fetch('/login').then(() => {})");
    await page.unrouteAll();
    expect(await page.evaluate('document.cookie')).toBe('mocked=1');
  });

  test('bidi-focus: a tab is known to have the focus only after it was brought to the front', async () => {
    const other = await browser.newPage();
    expect(BidiTab.of(page)!.mayLackFocus).toBe(true);
    await page.bringToFront();
    expect(BidiTab.of(page)!.mayLackFocus).toBe(false);
    await expect.poll(() => page.evaluate('document.hasFocus()'), { timeout: 20_000 }).toBe(true);
    await other.close();
  });

  test('bidi-workers: a shared worker is told of', async () => {
    const started: string[] = [];
    watchWorkers(browser, (_, script) => started.push(script), ignore);
    await page.evaluate("void (window.kept = new SharedWorker('/worker.js'))");
    await expect.poll(() => started, { timeout: 20_000 }).toEqual([`${url}/worker.js`]);
  });

  test('bidi-gate: each hop is judged, and the header of one does not reach the next', async () => {
    const gate = await wireOf(browser)!.gate.open(async (hop) => ({
      headers: { [`x-${hop.url.split('/')[3]}`]: '1' },
    }));
    const headers = await page.evaluate("fetch('/hop').then((answer) => answer.json())");
    await gate.detach();
    expect(Object.keys(headers).filter((name) => name.startsWith('x-'))).toEqual(['x-headers']);
  });

  test("bidi-documents: a document's request ends after the document has come", async () => {
    const order: string[] = [];
    page.once('framenavigated', () => order.push('document'));
    const isDocument = (request) => request.isNavigationRequest();
    await Promise.all([page.waitForEvent('requestfinished', isDocument).then(() => order.push('end')), page.goto(url)]);
    expect(order).toEqual(['document', 'end']);
  });

  test('bidi-sockets: a handshake is a WebSocket', async () => {
    expect((await next('websocket', "void new WebSocket('/live')")).url()).toBe(`${url.replace('http', 'ws')}/live`);
  });

  test('bidi-console: an error is logged with its message, and a missing file is logged at all', async () => {
    const logged = await next('console', "console.log('at last', new RangeError('too far'), 1)");
    expect(logged.text()).toBe('at last RangeError: too far 1');
    expect((await next('console', "void fetch('/gone')")).text()).toContain('status of 404');
  });

  test('bidi-console: an error of any name is uncaught, and no preloaded script is on its stack', async () => {
    await page.addInitScript('window.preloaded = (work) => work()');
    await page.goto(url);
    const fail = "function own() { throw Object.assign(new Error('late'), { name: 'Not found' }) }";
    const { stack } = await next('pageerror', `void setTimeout(() => preloaded(${fail}))`);
    expect(stack).toMatch(/^Not found: late\n +at own /);
    expect(stack).not.toContain('preloaded');
  });
});
