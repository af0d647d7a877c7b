// An MCP server with the habits that real ones have now and then: paged and changing lists, unions, crashes.
import { spawn } from 'node:child_process';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';

const properties = {
  id: { anyOf: [{ type: 'integer' }, { type: 'null' }] },
  filter: { $ref: '#/$defs/filter' },
  tags: { type: 'array', items: { type: 'string' } },
  timeout: { type: 'number' },
  dry_run: { type: 'boolean' },
};
const $defs = { filter: { type: 'object', properties: { depth: { type: 'integer' } }, required: ['depth'] } };
const tool = (name, schema) => ({ name, inputSchema: { type: 'object', ...schema } });
const tools = [
  tool('mirror_args', { properties, required: ['id'], $defs }),
  ...['grow', 'fail', 'crash', 'hang', 'pid'].map((name) => tool(name)),
];

const server = new Server({ name: 'odd', version: '0' }, { capabilities: { tools: { listChanged: true } } });
server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
  const at = Number(params?.cursor ?? 0);
  return { tools: tools.slice(at, at + 2), nextCursor: at + 2 < tools.length ? String(at + 2) : undefined };
});
server.setRequestHandler(CallToolRequestSchema, async ({ params: { name, arguments: args } }) => {
  if (name === 'crash') process.exit(1);
  if (name === 'hang') await new Promise(() => {});
  if (name === 'grow') await server.sendToolListChanged(tools.push(tool('grown')));
  return {
    content: [{ type: 'text', text: name === 'pid' ? String(process.pid) : JSON.stringify(args) }],
    isError: name === 'fail',
  };
});

console.error(`started with ${process.env.TOKEN}`);
// It stays when its stdin ends, and so does its child.
spawn('sleep', ['1000']);
await server.connect(new StdioServerTransport());
