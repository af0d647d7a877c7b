import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { program, root } from './support/box';
import { expect, test } from './support/fixtures';

const fromNpm = (name) => join(root, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);
const odd = { command: 'node', args: [join(root, 'e2e/support/odd-server.js')] };
const configure = (box, servers, folder = '.') =>
  box.write(`${folder}/browsecli.yaml`, JSON.stringify({ servers }, null, 2));

test('server-everything: arguments, data, files and help come from the live server', async ({ box }) => {
  configure(box, { all: { command: 'node', args: [fromNpm('everything')] } });
  expect(await box.ok('all')).toMatch(/^get-sum +/m);
  expect(await box.ok('all', 'get-sum', '2', '-7')).toContain('-5');
  expect(await box.ok('server', 'all', 'echo', '--message', '007')).toBe('Echo: 007');
  expect(await box.ok('all', 'echo', { input: '{"message":"piped"}' })).toBe('Echo: piped');
  expect(await box.json('all', 'get-structured-content', 'Chicago')).toMatchObject({ temperature: expect.any(Number) });
  const image = (await box.json('all', 'get-tiny-image')).find((part) => part.path);
  expect(box.read(image.path).slice(1, 4)).toBe('PNG');
  expect(image.path).toMatch(/\.png$/);
  expect(await box.ok('all', 'get-sum', '--help')).toContain('browsecli all get-sum A B');
  await box.fails(2, 'usage', 'all', 'get-sum', 'two', '1');
  expect(await box.fails(2, 'usage', 'all', 'ecoh')).toContain('echo');
  expect(await box.ok('ping', 'all')).toMatch(/^all: ok \(\d+ tools/);
});

test('server-memory through npx keeps its daemon, and leaves no grandchild', async ({ box }) => {
  symlinkSync(join(root, 'node_modules'), box.path('node_modules'));
  box.write('package.json', '{}');
  box.write(
    'browsecli.yaml',
    'servers:\r\n  memory:\r\n    command: npx\r\n    args: [--no, --offline, mcp-server-memory]\r\n    env: { MEMORY_FILE_PATH: "${TMPDIR}/memory.json" }\r\n',
  );
  mkdirSync(box.path('below'));
  await box.ok('memory', 'create-entities', '[{"name":"Ada","entityType":"person","observations":[]}]');
  const { serverPid } = await box.json('status', 'memory');
  expect(await box.json('memory', 'read-graph', { cwd: box.path('below') })).toMatchObject({
    entities: [{ name: 'Ada' }],
  });
  expect(await box.json('status', '--all')).toMatchObject([{ session: 'memory', serverPid }]);
  await box.ok('stop', 'memory');
  expect(box.processes()).toEqual([]);
});

test('paged and changing lists, unions, nested objects and errors', async ({ box }) => {
  configure(box, { odd });
  expect(await box.json('odd')).toHaveLength(6);
  const given = [
    '7',
    '--filter',
    '{"depth":2}',
    '--tags',
    'a',
    '--tags',
    '1',
    '--dry-run',
    '--arg',
    'timeout=5',
    '--timeout',
    '20s',
  ];
  expect(await box.json('odd', 'mirror-args', ...given)).toEqual({
    id: 7,
    filter: { depth: 2 },
    tags: ['a', '1'],
    dry_run: true,
    timeout: 5,
  });
  expect(await box.json('odd', 'mirror_args', 'null')).toEqual({ id: null });
  expect(await box.fails(2, 'usage', 'odd', 'mirror-args', '1', '--filter', '{}')).toContain('depth');
  await box.fails(2, 'usage', 'odd', 'mirror-args');
  await box.fails(2, 'usage', 'odd', 'grown');
  await box.ok('odd', 'grow');
  await box.ok('odd', 'grown', { input: null });
  await box.fails(3, 'tool-error', 'odd', 'fail');
  await box.fails(3, 'timeout', 'odd', 'hang', '--timeout', '500ms');
});

test('a crash, an idle time and a killed daemon each end in a fresh server, with nothing left', async ({ box }) => {
  configure(box, { odd, brief: { ...odd, idleTimeout: '1s' }, once: { ...odd, daemon: false } });
  await box.fails(4, 'crashed', 'odd', 'crash');
  expect(await box.notes('odd', 'pid')).toContain('afresh');
  process.kill((await box.json('status', 'odd')).pid, 'SIGKILL');
  await box.ok('brief', 'pid');
  await box.expectNothingLeft();
  expect(await box.ok('logs', 'brief')).toContain('idle');
  expect(await box.ok('once', 'pid')).not.toBe(await box.ok('once', 'pid'));
  expect(box.processes()).toEqual([]);
});

test('two projects get two daemons, a change is noticed, and variables stay private', async ({ box }) => {
  const env = { SECRET: 's3cr3t-value' };
  const entry = { ...odd, args: [...odd.args, '${SECRET}'], env: { TOKEN: '${SECRET}' } };
  for (const folder of ['one', 'two']) configure(box, { odd: entry, click: odd }, folder);
  const [one, two] = ['one', 'two'].map((folder) => ({ cwd: box.path(folder), env }));
  expect(await box.ok('odd', 'pid', one)).not.toBe(await box.ok('odd', 'pid', two));
  const shown = (await box.ok('logs', 'odd', one)) + (await box.ok('status', 'odd', one));
  expect(shown).toContain('server: started with');
  expect(shown).not.toContain(env.SECRET);
  expect(await box.notes('server', 'click', 'pid', one)).toContain('browsecli server click');
  expect(await box.fails(2, 'config', 'odd', 'pid', { cwd: one.cwd })).toMatch(
    /browsecli.yaml:\d+: servers.odd.args.1: .*SECRET/,
  );
  configure(box, { odd }, 'one');
  expect(await box.fails(2, 'config', 'odd', 'pid', one)).toContain('restart odd');
  await box.ok('restart', 'odd', one);
  await box.ok('odd', 'pid', one);
});

test('a server that cannot start says why', async ({ box }) => {
  configure(box, {
    none: { command: 'no-such-program' },
    ends: { command: 'sh', args: ['-c', 'echo no key >&2'] },
    mute: { command: 'sleep', args: [1000], startupTimeout: '1s' },
  });
  for (const [name, cause] of Object.entries({ none: 'no-such-program', ends: 'no key', mute: '1s' }))
    expect(await box.fails(4, 'start-failed', name)).toContain(cause);
});

test('a Streamable HTTP server is called with its headers, and its loss is exit 4', async ({ box, site }) => {
  const { StreamableHTTPServerTransport } = await import('@modelcontextprotocol/sdk/server/streamableHttp.js');
  const { McpServer } = await import('@modelcontextprotocol/sdk/server/mcp.js');
  let up = true;
  const url = site.page(async (request, response) => {
    if (!up) return request.socket.destroy();
    const [server, transport] = [new McpServer({ name: 'web', version: '0' }), new StreamableHTTPServerTransport({})];
    server.registerTool('who', {}, () => ({ content: [{ type: 'text', text: request.headers['x-user'] }] }));
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
  configure(box, { web: { url, headers: { 'X-User': 'ada' } } });
  expect(await box.ok('web', 'who')).toBe('ada');
  up = false;
  await box.fails(4, 'crashed', 'web', 'who');
  up = true;
  expect(await box.notes('web', 'who')).toContain('afresh');
});

test('browser: gives defaults that variables and flags override', async ({ box }) => {
  box.write('browsecli.yaml', 'browser:\n  viewport-size: 500x400\n  userAgent: from-file\n  outputDir: shots\n');
  mkdirSync(box.path('below'));
  const options = { cwd: box.path('below'), env: { PLAYWRIGHT_MCP_USER_AGENT: 'from-env' } };
  expect(await box.json('eval', '[innerWidth, navigator.userAgent]', options)).toEqual([500, 'from-env']);
  expect(await box.ok('screenshot')).toContain(box.path('shots/'));
  await box.ok('restart', '--user-agent', 'from-flag', options);
  expect(await box.json('eval', '[innerWidth, navigator.userAgent]')).toEqual([500, 'from-flag']);
});

test("init imports .mcp.json, and the search stops at the project's root and at open folders", async ({ box }) => {
  box.write('.mcp.json', JSON.stringify({ mcpServers: { odd, old: { type: 'sse', url: 'http://127.0.0.1/sse' } } }));
  expect(await box.notes('init')).toMatch(/Imported odd[^]*Left out old/);
  await box.fails(2, 'usage', 'init');
  for (const folder of ['plain', 'open', 'repository/.git']) mkdirSync(box.path(folder), { recursive: true });
  chmodSync(box.path('open'), 0o777);
  const seenFrom = (folder) => box.json('server', { cwd: box.path(folder) });
  expect([await seenFrom('plain'), await seenFrom('open'), await seenFrom('repository')]).toEqual([['odd'], [], []]);
});

test('an MCP client and the shell share one browser, which outlives the client', async ({ box, site }) => {
  const client = new Client({ name: 'editor', version: '0' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [program, 'mcp'], env: box.env, cwd: box.cwd }),
  );
  const call = (name, args = {}) => client.callTool({ name: `browser_${name}`, arguments: args });
  expect((await client.listTools()).tools).toHaveLength(25);
  await call('navigate', { url: site.page('<input aria-label=Name>') });
  await box.ok('fill', 'input', 'from the shell');
  const [, ref] = /ref=(\w+)\]: from the shell/.exec((await call('snapshot')).content[0].text);
  expect(await call('type', { target: ref, text: 'from the editor', element: 'Name' })).toMatchObject({
    isError: false,
  });
  expect((await call('take_screenshot')).content).toContainEqual(
    expect.objectContaining({ type: 'image', mimeType: 'image/png' }),
  );
  expect(await call('click', { target: 'e999' })).toMatchObject({ isError: true });
  await client.close();
  expect(await box.ok('get', 'value', 'input')).toBe('from the editor');
});
