import { readFile, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { stopSession } from './client/control';
import type { SessionHandle } from './client/session';
import { catalog } from '../config/catalog';
import type { Args, ToolInfo } from '../commands/spec';
import { startParams } from '../config/start-options';
import { ignore } from '../system/errors';
import { failed, NOTHING, type FileResult, type Outcome } from '../protocol/outcome';
import { isObject } from '../system/text-file';
import { unlessAborted } from '../system/time';
import type { ToolResult } from '../mcp/connection';
import { cliCommand, type Cli } from './cli';
import { ensureStarted, givenOptions } from './lifecycle';

const LARGEST_INLINE_IMAGE = 5 * 1024 * 1024;
const INSTRUCTIONS =
  "This browser is shared with the user's shell. Actions return no snapshot: call browser_snapshot for refs.";

async function listTools(cli: Cli, { id }: SessionHandle): Promise<ToolInfo[]> {
  const outcome = await cli.send({ id }, { command: 'tools', args: {}, timeoutMs: 2000 }).catch(ignore);
  const tools = outcome?.ok ? (outcome.result as ToolInfo[]) : catalog.tools;
  return tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
}

async function callTool(
  cli: Cli,
  handle: SessionHandle,
  name: string,
  args: Args,
  signal: AbortSignal,
): Promise<Outcome> {
  if (name !== 'browser_close')
    return cli.send(handle, { command: 'call', args: { tool: name, input: '-' }, input: JSON.stringify(args) }, signal);
  const { files, notes } = await stopSession(handle.id);
  return {
    ok: true,
    result: null,
    text: ['The session is stopped.', ...files.map(({ path }) => path)].join('\n'),
    notes,
  };
}

async function inlineImage({ path }: FileResult): Promise<ToolResult['content']> {
  if ((await stat(path)).size > LARGEST_INLINE_IMAGE) return [];
  const format = extname(path).slice(1).toLowerCase().replace('jpg', 'jpeg') || 'png';
  return [{ type: 'image', mimeType: `image/${format}`, data: await readFile(path, 'base64') }];
}

async function toResult(outcome: Outcome, earlier: string[]): Promise<ToolResult> {
  const main = outcome.ok ? (outcome.text ?? 'Done.') : outcome.error.message;
  const texts = [main, ...[...earlier, ...outcome.notes].map((note) => `Note: ${note}`)].map(
    (text) => ({ type: 'text', text }) as const,
  );
  const images = await Promise.all((outcome.files ?? []).filter((file) => file.width).map(inlineImage));
  return {
    content: [...texts, ...images.flat()],
    isError: !outcome.ok,
    ...(isObject(outcome.result) && outcome.files && { structuredContent: outcome.result }),
  };
}

export const mcp = cliCommand({
  name: 'mcp',
  group: 'MCP',
  summary: 'Serve a session over stdio, so that an MCP client and the shell share one browser',
  details: 'The first call starts the session if need be. It stays when the client leaves.',
  params: startParams,
  async run(cli, args) {
    const flags = givenOptions(args);
    const handle = cli.browserSession(undefined, flags);
    if (flags) await ensureStarted(cli, handle, true);
    const { serveTools } = await import('../mcp/serve');
    const call = async (name: string, input: Args, signal: AbortSignal): Promise<ToolResult> =>
      toResult(await callTool(cli, handle, name, input, signal).catch(failed), cli.notes.splice(0));
    await unlessAborted(
      cli.signal,
      serveTools({ instructions: INSTRUCTIONS, list: () => listTools(cli, handle), call }),
    );
    return NOTHING;
  },
});
