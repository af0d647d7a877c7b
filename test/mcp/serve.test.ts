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
