import { readFileSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { ListToolsResultSchema, SUPPORTED_PROTOCOL_VERSIONS } from '@modelcontextprotocol/sdk/types.js';
import { afterEach, expect, test, vi } from 'vitest';
import { serveTools } from '../../src/mcp/serve';

afterEach(() => vi.useRealTimers());

function ask(provider, method, params) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  input.end(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })}\n`);
  return serveTools(provider, input, output).then(() => JSON.parse(output.read()).result);
}

test('a call that never ends is cancelled some time after the end of stdin', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const call = (_, __, { signal }) =>
    new Promise((done) => (signal.onabort = () => done({ content: [], isError: true })));
  const answer = ask({ call }, 'tools/call', { name: 'slow' });
  while (vi.getTimerCount() === 0) await new Promise(setImmediate);
  vi.runAllTimers();
  expect(await answer).toMatchObject({ isError: true });
});

test("a page's odd schema does not spoil the list", async () => {
  const list = async () => [{ name: 'odd', description: 'Odd.', inputSchema: { type: 'object', required: 'a' } }];
  const { tools } = ListToolsResultSchema.parse(await ask({ list }, 'tools/list', {}));
  expect(tools[0].description).toContain('"required":"a"');
});

test('the docs name the protocol versions of the SDK', () => {
  const [, section] = readFileSync('docs/mcp.md', 'utf8').split('## Protocol versions');
  expect([...new Set(section.match(/\d{4}-\d\d-\d\d/g))]).toEqual(SUPPORTED_PROTOCOL_VERSIONS);
});

test('a burst of calls shares its looks at the list, and a change is announced once', async () => {
  const [input, output] = [new PassThrough(), new PassThrough()];
  let [said, looks] = ['', 0];
  output.on('data', (chunk) => (said += chunk));
  const list = async () => (looks++ === 0 ? [] : [{ name: 'new', inputSchema: { type: 'object' } }]);
  const served = serveTools({ list, call: async () => ({ content: [] }) }, input, output);
  const line = (id, method) => `${JSON.stringify({ jsonrpc: '2.0', id, method, params: { name: 'any' } })}\n`;
  input.write(line(1, 'tools/list'));
  await vi.waitUntil(() => said);
  input.end(Array.from({ length: 20 }, (_, at) => line(at + 2, 'tools/call')).join(''));
  await served;
  expect(said.match(/list_changed/g)).toHaveLength(1);
  expect(looks).toBeLessThanOrEqual(3);
});
