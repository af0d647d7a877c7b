import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect } from '@playwright/test';
import { program } from './box';

/** Connects to `browsecli mcp` as an editor does. Tools are named without `browser_`. */
export async function connect(box, flags = [], roots?) {
  const client = new Client({ name: 'editor', version: '0' }, { capabilities: roots ? { roots: {} } : {} });
  if (roots)
    client.setRequestHandler(ListRootsRequestSchema, () => ({
      roots: roots().map((path) => ({ uri: pathToFileURL(path).href })),
    }));
  const args = [program, 'mcp', ...flags];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: box.env, cwd: box.cwd }));
  const call = (name, input = {}, options?) =>
    client.callTool({ name: `browser_${name}`, arguments: input }, undefined, options);
  const ok = async (name, input?) => {
    const { content, isError } = await call(name, input);
    expect(isError, content[0].text).toBe(false);
    return content[0].text;
  };
  /** Gives all that the answer says. */
  const says = async (isError, name, input?) => {
    const result = await call(name, input);
    const text = result.content.map((part) => part.text).join('\n');
    expect(result.isError, `${name} ${JSON.stringify(input)}\n${text}`).toBe(isError);
    return text;
  };
  return { client, call, ok, says };
}
