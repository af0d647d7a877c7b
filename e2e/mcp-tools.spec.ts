import { mkdirSync, readdirSync } from 'node:fs';
import { onFirefox } from './support/browser';
import { expect, test } from './support/fixtures';
import { connect } from './support/mcp-client';

const SHOP = `<title>Shop</title><h1>Orders</h1><p>${'Tea is dear. '.repeat(40)}</p>
  <input aria-label=Name><input type=password><input id=digits oninput="value = value.replace('-', '')">
  <button id=save onclick="fetch('/status/500', { method: 'POST' }); console.error('No luck, ' + document.querySelector('[type=password]').value); null.x">Save</button>
  <button id=ask onclick="confirm('Sure?')">Ask</button><a id=csv href=/orders.csv download>CSV</a>
  <pre>Run \`browsecli reload\` with --force</pre>`;

test('a whole task goes through the default list, and an action says what it set off', async ({ warm, site }) => {
  site.page('id,item\n17,tea', '/orders.csv');
  const { client, ok, says } = await connect(warm);
  await ok('navigate', { url: site.page(SHOP) });
  expect(await ok('read')).toContain('# Orders');
  expect(await ok('read', { maxChars: 100 })).toMatch(/Add `from: \d+` to go on, .* browser_read {"outline":true}/);
  await ok('type', { target: '[type=password]', text: 'zq-hunter22' });
  const setOff = await says(false, 'click', { target: '#save' });
  expect(setOff).toContain('Failed request: POST /status/500 500');
  // The session is shared, so this may not be its first password.
  expect(setOff).toMatch(/Console error: No luck, \[secret:PASSWORD(_\d+)?]/);
  expect(setOff).toMatch(/Uncaught: .*null/);
  expect(await ok('get', { what: 'value', target: '[type=password]' })).toMatch(/^\[secret:PASSWORD(_\d+)?]$/);
  expect(await says(true, 'expect', { what: 'no-errors' })).not.toContain('zq-hunter22');
  expect(await says(true, 'navigate', { url: 'http://ada:zq-in-url@bad host/' })).not.toContain('zq-in-url');

  // The file is outside the roots, but it was handed to this client.
  const path = await ok('download', { target: '#csv' });
  expect(await ok('expect', { what: 'file', path, text: '17,tea' })).toBe('It holds.');
  expect(await says(true, 'expect', { what: 'file', path: `${path}.other` })).toContain('File access denied');

  expect(await ok('help')).toContain('browser_reload: ');
  expect(JSON.parse(await ok('help', { tool: 'browser_clock' })).inputSchema.properties).toHaveProperty('jump');
  await ok('call', { tool: 'browser_localstorage_set', arguments: { key: 'a', value: 'b' } });
  expect(await ok('localstorage_get', { key: 'a' })).toBe('b');
  expect(await says(true, 'call', { tool: 'run_code_unsafe', arguments: { code: '1' } })).toContain('directly');
  await client.close();
});

test('errors and notes name tools and parameters, and leave data alone', async ({ warm, site }) => {
  const { client, ok, says } = await connect(warm);
  await ok('navigate', { url: site.page(SHOP) });
  const cases = [
    ['click', { target: '#none', timeout: 0 }, 'browser_snapshot shows'],
    ['click', { target: 'e9999' }, 'browser_snapshot gives'],
    ['click', {}, 'needs `target`'],
    ['click', { target: 'h1', forse: true }, 'Did you mean force?'],
    ['click', { target: 'h1', timeout: 'soon' }, '`timeout` needs a unit'],
    ['type', { target: '#digits', text: '-5' }, '`force`'],
    ['type', { target: 'input', fromEnv: 'HOME' }, 'no parameter "fromEnv"'],
    ['select_option', { target: 'h1' }, '`values` or `index`'],
    ['find', {}, 'either `text` or `regex`'],
    ['read', { from: 99_999 }, '`from` 99999'],
    ['get', { what: 'value', target: 'h1' }, 'browser_get {"what":"text"}'],
    ['get', { what: 'colour' }, 'one of: text, value'],
    ['get', { what: 'url', target: 'h1' }, 'no parameter "target"'],
    ['expect', { what: 'text', target: 'h1', text: '' }, 'add `exact`'],
    ['expect', { what: 'count', target: 'p', count: 1, atLeast: true, atMost: true }, '`atLeast` or `atMost`'],
    ['expect', { what: 'screenshot', baseline: 'none.png' }, '`update` writes it'],
    ['take_screenshot', { target: 'h1', fullPage: true }, '`target` or `fullPage`'],
    ['drag', { startTarget: 'h1' }, '`endTarget` or `by`'],
    ['tabs', { action: 'select', index: 9 }, 'browser_tabs lists'],
    ['tap', { target: 'h1' }, onFirefox ? 'browser_tap is refused' : 'browser_emulate {"device":"Pixel 7"}'],
    ['file_upload', {}, 'browser_upload opens'],
    ['har', { action: 'stop' }, 'browser_har {"action":"start"}'],
    ['stop_tracing', {}, 'browser_start_tracing begins'],
    ['network_request', { index: 99_999 }, 'browser_network_requests lists'],
    ['navigate', { url: `${site.url}/status/404` }, '`anyStatus` accepts'],
  ];
  for (const [tool, input, wanted] of cases) {
    const said = await says(true, tool, input);
    expect.soft(said).toContain(wanted);
    expect.soft(said.replace(/`browsecli [^`]*` \(in the user's shell\)/, '')).not.toMatch(/--[a-z]|browsecli /);
  }
  await ok('navigate', { url: site.page(SHOP) });
  const data = await says(true, 'expect', { what: 'text', target: 'pre', text: '--exact TEXT', timeout: 0 });
  expect(data).toContain('"--exact TEXT"');
  expect(data).toContain('"Run `browsecli reload` with --force"');
  expect(await says(false, 'click', { target: '#ask' })).toContain('browser_handle_dialog {"accept":true}');
  await ok('handle_dialog', { accept: false });
  await client.close();
});

test("an editor joins the shell's session, whatever it would take for the default of headless", async ({
  box,
  site,
}) => {
  await box.ok('start', '--locale', 'de-DE');
  await box.ok('navigate', site.page('<h1>From the shell</h1>'));
  const editor = { cwd: box.cwd, env: { BROWSECLI_RUNTIME_DIR: box.runtime, DISPLAY: 'unused' } };
  const { client, ok } = await connect(editor, ['--locale', 'de-DE', ...(onFirefox ? ['--browser', 'firefox'] : [])]);
  expect(await ok('get', { what: 'text', target: 'h1' })).toBe('From the shell');
  await client.close();
});

test('stop ends a session that runs where the last release kept it', async ({ box }) => {
  const former = box.path('xdg/browsecli');
  mkdirSync(former, { recursive: true });
  const session = `e2e-${process.pid}`;
  await box.ok('start', session, { env: { BROWSECLI_RUNTIME_DIR: former } });
  const env = { BROWSECLI_RUNTIME_DIR: '', XDG_RUNTIME_DIR: box.path('xdg') };
  expect(await box.json('stop', session, { env })).toMatchObject({ wasRunning: true });
  expect(readdirSync(former)).toEqual([`${session}.log`]);
});
