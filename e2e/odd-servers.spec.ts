import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { root } from './support/box';
import { expect, test } from './support/fixtures';
import { answer, REFUSAL } from './support/raw-server.js';

const raw = { command: 'node', args: [join(root, 'e2e/support/raw-server.js')] };
const configure = (box, servers) => box.write('browsecli.yaml', JSON.stringify({ servers }));
const EXACT = '{"id":-9007199254740993,"s":"9007199254740993"}';

test('free-form input arrives, and odd tools work beside each other', async ({ box }) => {
  configure(box, { raw });
  const object = { a: [1, { b: null }] };
  expect(await box.json('raw', 'free', { input: JSON.stringify(object) })).toEqual(object);
  expect(await box.json('raw', 'no-schema', JSON.stringify(object))).toEqual(object);
  expect(await box.json('raw', 'labels', '--arg', 'tier=1')).toEqual({ tier: '1' });
  await box.fails(2, 'usage', 'raw', 'labels', '{"tier":1}');
  expect(await box.json('raw', 'nothing', { input: 'a line for the loop' })).toEqual({});
  expect(await box.ok('raw', 'task')).toBe('the result of t1');
  const loose = ['--any', '[1]', '--broken', 'x', '--lost', '2', '--day', 'today'];
  expect(await box.json('raw', 'loose', ...loose)).toEqual({ any: [1], broken: 'x', lost: 2, day: 'today' });
  const clashing = ['--no-cache', '--cache=false', '--arg', 'no_json=1', '--constructor', 'c'];
  expect(await box.json('raw', '_clash', ...clashing)).toEqual({
    no_cache: true,
    cache: false,
    no_json: 1,
    constructor: 'c',
  });
});

test('integers stay exact, a large reply arrives whole, and a list ends at the timeout', async ({ box }) => {
  configure(box, { raw });
  expect(await box.ok('raw', 'huge')).toBe(EXACT);
  expect(JSON.parse(await box.ok('raw', 'huge', '--json'))).toMatchObject({
    result: { id: '-9007199254740993' },
    notes: [expect.stringContaining('strings')],
  });
  expect(await box.fails(2, 'usage', 'raw', 'free', EXACT)).toContain('rounded');
  const large = await box.ok('raw', 'large', '{"lines":500000}');
  expect(large === '{"é":1234567890123456}\n'.repeat(500_000)).toBe(true);
  await box.ok('raw', 'stall');
  // Each page comes well within the time, and the pages never end.
  expect(await box.fails(3, 'timeout', 'raw', '--timeout', '400ms')).toContain('list its tools within 400ms');
  await box.fails(3, 'timeout', 'raw', 'unknown', '--timeout=400ms');
  await box.ok('raw', 'nothing');
});

test("an HTTP server's status is named, and an expired session is replaced", async ({ box, site }) => {
  const server = { status: 401, session: 0, calls: 0, events: false };
  const url = site.page(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    if (server.status) return response.writeHead(server.status).end();
    const message = await json(request);
    const session = request.headers['mcp-session-id'];
    if (message.method === 'initialize' && !session) server.session++;
    else if (session !== `s${server.session}`) return response.writeHead(404).end();
    if (message.method === 'tools/call') server.calls++;
    const reply = await answer(message);
    if (!reply) return response.writeHead(202).end();
    const type = server.events ? 'text/event-stream' : 'application/json';
    response.writeHead(200, { 'content-type': type, 'mcp-session-id': `s${server.session}` });
    if (message.params?.name === 'free') return response.write(': working\n\n', () => response.destroy());
    response.end(server.events ? `id: 12345678901234567890\r\ndata: ${reply}\r\n\r\n` : reply);
  });
  configure(box, { web: { url } });
  expect(await box.fails(4, 'start-failed', 'web')).toMatch(/HTTP 401 Unauthorized.*headers/);
  server.status = 0;
  expect(await box.ok('web', 'huge')).toBe(EXACT);
  Object.assign(server, { session: 10, calls: 0, events: true });
  expect(await box.run('web', 'huge')).toMatchObject({
    code: 0,
    stdout: `${EXACT}\n`,
    stderr: expect.stringContaining('ended its session (HTTP 404)'),
  });
  expect(server).toMatchObject({ session: 11, calls: 1 });
  expect(await box.fails(4, 'crashed', 'web', 'free')).toContain('broke off');
  await box.ok('web', 'nothing');
  server.status = 429;
  expect(await box.fails(3, 'tool-error', 'web', 'nothing')).toContain('HTTP 429');
  server.status = 404;
  expect(await box.fails(4, 'crashed', 'web', 'nothing')).toContain('HTTP 404');
});

test('a server that speaks only a newer protocol is named as such', async ({ box, site }) => {
  const url = site.page((_, response) => response.writeHead(400, { 'content-type': 'application/json' }).end(REFUSAL));
  configure(box, { piped: { ...raw, args: [...raw.args, 'newer'] }, web: { url } });
  for (const name of ['piped', 'web'])
    expect(await box.fails(4, 'start-failed', name)).toMatch(/speaks only MCP 2026-07-28, and browsecli speaks 2025/);
});
