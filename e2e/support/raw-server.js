// An MCP server written without the SDK, which would refuse to send some of this. It serves stdio when it is run.
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const taking = (name, properties, rest) => ({ name, inputSchema: { type: 'object', properties, ...rest } });
const tools = [
  null,
  { name: 'free', inputSchema: { type: 'object' } },
  { name: 'no_schema', description: null, annotations: 'none' },
  { ...taking('nothing', {}), outputSchema: { type: 'array', items: { $ref: '#/gone' } } },
  taking('labels', {}, { additionalProperties: { type: 'string' } }),
  taking('loose', { any: true, broken: null, lost: { $ref: '#/$defs/gone' }, day: { type: 'string', format: 'date' } }),
  taking('_clash', { cache: { type: 'boolean' }, no_cache: { type: 'boolean' }, no_json: {}, constructor: {} }),
  { ...taking('task', {}), execution: { taskSupport: 'required' } },
  ...['huge', 'large', 'stall'].map((name) => taking(name, {})),
];
let pauseMs = 0;

/** What @modelcontextprotocol/server 2.6.0 answers to `initialize` with `legacy: 'reject'`; over HTTP, with status 400. */
export const REFUSAL =
  '{"jsonrpc":"2.0","id":0,"error":{"code":-32022,"message":"Unsupported protocol version: 2025-11-25","data":{"supported":["2026-07-28"],"requested":"2025-11-25"}}}';

/** Gives the JSON of the reply, if the message asks for one. */
export async function answer({ id, method, params }) {
  if (id === undefined) return undefined;
  const reply = (json) => `{"jsonrpc":"2.0","id":${id},"result":${json}}`;
  const text = (said) => reply(JSON.stringify({ content: [{ type: 'text', text: said }], structuredContent: null }));
  if (method === 'initialize')
    return reply('{"protocolVersion":"2025-06-18","capabilities":{},"serverInfo":{"name":"raw","version":"0"}}');
  if (method === 'tools/list') {
    await delay(pauseMs);
    return reply(JSON.stringify(pauseMs ? { tools: [], nextCursor: 'more' } : { tools, nextCursor: null }));
  }
  if (method === 'tasks/result') return text(`the result of ${params.taskId}`);
  if (params.task) return reply('{"task":{"taskId":"t1","status":"working"}}');
  if (params.name === 'huge') return reply('{"structuredContent":{"id":-9007199254740993,"s":"9007199254740993"}}');
  if (params.name === 'large') return text('{"é":1234567890123456}\n'.repeat(params.arguments.lines));
  if (params.name === 'stall') pauseMs = 100;
  return text(JSON.stringify(params.arguments));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  console.log('A banner, which is no message.');
  createInterface({ input: process.stdin }).on('line', async (line) => {
    const reply = process.argv[2] === 'newer' ? REFUSAL : await answer(JSON.parse(line));
    if (reply) console.log(reply);
  });
}
