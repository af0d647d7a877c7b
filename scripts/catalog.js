import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const manifest = new URL('../node_modules/@playwright/mcp/package.json', import.meta.url);
const server = fileURLToPath(new URL('cli.js', manifest));

async function tools(capabilities) {
  const client = new Client({ name: 'catalog', version: '0' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [server, '--caps', capabilities] }));
  const listed = await client.listTools();
  await client.close();
  return listed.tools.map(({ name, description, inputSchema, annotations }) => ({
    name,
    description,
    inputSchema,
    annotations,
  }));
}

function options() {
  const help = execFileSync(process.execPath, [server, '--help'], { encoding: 'utf8' });
  return help.split(/\n {2}(?=-)/).flatMap((entry) => {
    const [, flag, value, dots, description] = /^--([\w-]+)(?: <([^>.]+)(\.\.\.)?>)?\s+(.*)/s.exec(entry) ?? [];
    return flag ? { flag, value, list: dots && true, description: description.replace(/\s+/g, ' ').trim() } : [];
  });
}

/** What the installed server says of itself. */
export async function askServer(capabilities) {
  return {
    server: JSON.parse(readFileSync(manifest, 'utf8')).version,
    tools: await tools(capabilities),
    options: options(),
  };
}
