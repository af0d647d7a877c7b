import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { onFirefox } from './support/browser';
import { expect, test } from './support/fixtures';
import { connect } from './support/mcp-client';

test("mcp has the server's annotations and our parameters, gives images, and cancels", async ({ warm, site }) => {
  const { client, call, ok } = await connect(warm, ['--tools', 'all']);
  const tools = Object.fromEntries((await client.listTools()).tools.map((tool) => [tool.name, tool]));
  expect(tools.browser_snapshot.annotations).toMatchObject({ title: 'Page snapshot', readOnlyHint: true });
  expect(tools.browser_click.annotations).toMatchObject({ readOnlyHint: false, destructiveHint: true });
  expect(tools.browser_tabs.inputSchema.properties).toHaveProperty('anyStatus');
  expect(tools.browser_type.inputSchema.properties).not.toHaveProperty('fromEnv');

  const missing = new URL('/missing', site.page('')).href;
  expect(await call('navigate', { url: missing })).toMatchObject({ isError: true });
  await ok('navigate', { url: missing, anyStatus: true });

  const items = Array.from({ length: 20 }, (_, at) => `<li>item ${at}.</li>`).join('');
  await ok('navigate', { url: site.page(`<ul style="width: 99px; height: 9000px">${items}</ul>`) });
  const found = async (input) => (await ok('find', input)).match(/…|\d+(?=\.)/g).join(' ');
  expect(await found({ text: 'item 9.' })).toBe('… 6 7 8 9 10 11 12');
  expect(await found({ regex: 'item (5|6|15)\\.', context: 1 })).toBe('… 4 5 6 7 … 14 15 16');

  expect(await call('take_screenshot', { filename: 'shot', type: 'jpeg' })).toEqual({
    isError: false,
    content: [
      { type: 'text', text: warm.path('shot') },
      { type: 'image', mimeType: 'image/jpeg', data: warm.read('shot', 'base64') },
    ],
  });
  expect((await call('take_screenshot', { target: 'ul' })).content.slice(-2)).toMatchObject([
    { text: expect.stringMatching(/copy of \d+x8000/) },
    { type: 'image', mimeType: 'image/jpeg' },
  ]);

  const cancel = new AbortController();
  const waiting = call('wait_for', { time: 600 }, { signal: cancel.signal }).catch(() => {});
  await warm.untilBusy();
  cancel.abort('The user changed their mind.');
  await waiting;
  expect(await ok('evaluate', { function: '() => 1 + 1' })).toBe('2');
  expect(await call('evaluate', { function: '-' })).toMatchObject({ isError: true });
  await client.close();
});

test('mcp keeps files under the roots, else under the working folder', async ({ warm }) => {
  const [first, second] = [warm.path('first'), warm.path('second')];
  warm.write('first/page.html', '<input type=file>');
  warm.write('second/..dots.txt', 'inside');
  const outside = warm.write('first-not/private.html', 'zq-outside');
  mkdirSync(`${first}/folder`);
  symlinkSync(warm.path('first-not'), `${first}/folder/link`);
  symlinkSync(warm.path('first-not/new.txt'), `${first}/dangling`);
  let roots = [first, second];
  const { client, call, ok } = await connect(warm, ['--tools', 'all'], () => roots);
  const refused = async (name, input, why = /File access denied/) => {
    const { isError, content } = await call(name, input);
    expect([isError, content[0].text], `${name} ${JSON.stringify(input)}`).toEqual([true, expect.stringMatching(why)]);
    expect(JSON.stringify(content)).not.toContain('zq-outside');
  };

  await ok('navigate', { url: './page.html' });
  expect(await ok('snapshot', { filename: 'new/tree.yaml' })).toBe(`${first}/new/tree.yaml`);
  await ok('click', { target: 'input' });
  await ok('file_upload', { paths: [`${second}/..dots.txt`] });

  const withFiles = (await client.listTools()).tools.flatMap(({ name, inputSchema }) =>
    ['filename', 'paths', 'baseline', 'bodyFile', 'file', 'har']
      .filter((key) => key in inputSchema.properties)
      .map((key) => [name.slice(8), key]),
  );
  expect(withFiles.length).toBeGreaterThan(12);
  for (const [name, key] of withFiles)
    await refused(name, { [key]: key === 'paths' ? ['page.html', outside] : outside });
  await refused('expect', { what: 'file', path: outside, text: 'other' });
  for (const filename of ['../first-not/new.txt', 'folder/link/new.txt', 'dangling'])
    await refused('snapshot', { filename });
  expect(existsSync(warm.path('first-not/new.txt'))).toBe(false);
  await refused('file_upload', { paths: ['folder'] });
  const urls = [outside, ` FILE://${outside}`, `file://${first}/%2e%2e/first-not/`, './folder/link/private.html'];
  for (const url of [...urls, '../first-not/none.html']) await refused('navigate', { url });
  await refused('tabs', { action: 'new', url: outside });
  await refused('navigate', { url: `view-source:file://${outside}` }, /does not open view-source:/);

  // What a local page leads to by itself.
  warm.write('first/links.html', '<a href="../first-not/private.html">Go</a><script src="../first-not/a.js"></script>');
  warm.write('first-not/a.js', '// zq-outside');
  await ok('navigate', { url: 'links.html' });
  // Firefox tells of no request for a file.
  if (!onFirefox) {
    const [, index] = /^\W*(\d+).*a\.js/m.exec(await ok('network_requests', { static: true }));
    await refused('network_request', { index: Number(index), part: 'response-body' });
    await refused('expect', { what: 'response', glob: '**/a.js', body: 'other', timeout: 0 });
  }
  await refused('click', { target: 'a', diff: true });
  await refused('snapshot', {});
  await refused('read', {});
  await refused('get', { what: 'text', target: 'body' });
  await refused('expect', { what: 'text', target: 'body', text: 'other', timeout: 0 });
  warm.write('first-not/a.zip', 'PK\x03\x04\0 zq-outside');
  warm.write('first/saves.html', '<a href="../first-not/a.zip">Save</a>');
  await ok('navigate', { url: 'saves.html' });
  await refused('download', { target: 'a', filename: 'copy.zip' });
  expect(existsSync(`${first}/copy.zip`)).toBe(false);
  warm.write('first/framed.html', '<iframe src="../first-not/private.html"></iframe>');
  await refused('navigate', { url: 'framed.html' });
  await ok('navigate', { url: 'page.html' });

  const code = `async (page) => {
    await page.route('**/never', (route) => route.abort());
    await page.unroute('**/never');
    await page.setInputFiles('input', 'page.html');
    const image = await page.screenshot({ path: 'own.png' });
    const late = await page.getByText(/absent/).click({ timeout: 1 }).catch((error) => error.name);
    await new Promise((done) => setTimeout(done, 1));
    const data = await page.evaluate((data) => ({ ...data, name: document.querySelector('input').files[0].name }), { path: '/a' });
    return [data, image.subarray(1, 4).toString(), late, new URL(page.url()).protocol, typeof process];
  }`;
  const results = [{ path: '/a', name: 'page.html' }, 'PNG', 'TimeoutError', 'file:', 'undefined'];
  expect(JSON.parse(await ok('run_code_unsafe', { code }))).toEqual(results);
  expect(existsSync(`${first}/own.png`)).toBe(true);
  for (const line of [
    `page.goto('file://${outside}')`,
    `page.screenshot({ path: '${outside}' })`,
    `page.locator('input').setInputFiles(['folder'])`,
    `page.context().pages()[0].addScriptTag({ path: '${outside}' })`,
    `page.context().newCDPSession(page)`,
    `page.evaluate(() => void (location = 'file://${outside}')).then(() => page.waitForURL(/private/)).then(() => page.content())`,
  ])
    await refused('run_code_unsafe', { code: `(page) => ${line}` });
  await ok('navigate', { url: 'page.html' });
  for (const way of ['import("node:fs")', 'page.url.constructor("return process")()', 'page._channel.goto'])
    await refused('run_code_unsafe', { code: `async (page) => ${way}` }, /threw/);
  await refused('run_code_unsafe', { code: '1', roots: ['/'] }, /roots/);
  expect(warm.read(outside)).toBe('zq-outside');

  roots = undefined;
  await refused('snapshot', { filename: 'tree.yaml' }, /did not give its roots/);
  roots = [];
  await ok('navigate', { url: outside });
  await refused('snapshot', { filename: '../tree.yaml' });
  await client.close();
});

test('mcp in / or the home folder allows no file, and --no-confine allows all', async ({ warm }) => {
  const url = warm.write('page.html', 'Hello');
  const home = { cwd: warm.cwd, env: { ...warm.env, HOME: warm.cwd } };
  const navigate = async (place, flags) => {
    const { client, call } = await connect(place, flags);
    return (await call('navigate', { url }).finally(() => client.close())).isError;
  };
  expect(await Promise.all([navigate(home, []), navigate({ env: warm.env, cwd: '/' }, ['--confine'])])).toEqual([
    true,
    true,
  ]);
  for (const flag of ['--no-confine', '--allow-unrestricted-file-access'])
    expect(await navigate(home, [flag])).toBe(false);
});

test('mcp answers each bad message as JSON-RPC has it, also after the end of stdin', async ({ box }) => {
  const request = (id, method, params) => JSON.stringify({ jsonrpc: '2.0', id, method, params });
  const lines = [
    '{"jsonrpc":',
    '[]',
    request(1, 'tools/call', { name: 'browser_clack' }),
    request(2, 'tools/call', { name: 'browser_click', arguments: 'e1' }),
    request(3, 'tools/list', { cursor: 'next' }),
    request(4, 'resources/list', {}),
    request(5, 'tools/call', { name: 'browser_snapshot', arguments: { filename: '../tree.yaml' } }),
  ];
  const answers = (await box.ok('mcp', '--confine', { input: `${lines.join('\n')}\n` }))
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(answers.map(({ id, error, result }) => `${id} ${error?.code ?? result.isError}`).sort()).toEqual([
    '1 -32602',
    '2 -32602',
    '3 -32602',
    '4 -32601',
    '5 true',
    'null -32600',
    'null -32700',
  ]);
  expect(await box.run('mcp', { input: 'x'.repeat(11 * 1024 * 1024) })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('maximum size'),
  });
});
