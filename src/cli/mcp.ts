import { stopSession } from './client/control';
import type { SessionHandle } from './client/session';
import { browserCommands } from '../browser/commands';
import { offeredTools } from '../browser/commands/tools';
import { catalog, type AnnotatedTool } from '../config/catalog';
import { flag } from '../commands/params';
import type { Args, ToolInfo } from '../commands/spec';
import { startParams } from '../config/start-options';
import { Failure, ignore } from '../system/errors';
import { failed, NOTHING, type Outcome } from '../protocol/outcome';
import { unlessAborted } from '../system/time';
import { Confinement } from '../mcp/confine';
import type { CallScope, ToolProvider } from '../mcp/serve';
import { toToolResult } from '../mcp/served-results';
import { cliCommand, type Cli } from './cli';
import { ensureStarted, givenOptions } from './lifecycle';

const INSTRUCTIONS =
  "This browser is shared with the user's shell. Actions return no snapshot: call browser_snapshot for refs. " +
  'Where a message names an option such as --any-status, the parameter is anyStatus.';
/** Where the stock server's default is not the command's. */
const STOCK_DEFAULTS: Record<string, Args> = { browser_find: { context: 3 } };
/** Other tools have a `url` too, but only to filter by. */
const URL_LOADERS = ['browser_navigate', 'browser_tabs'];

const isPageTool = (name: string): boolean => name.startsWith('webmcp_');

/** A page's word that its tool is harmless is not passed on. */
function asPageTool({ name, description, inputSchema }: ToolInfo): AnnotatedTool {
  const annotations = { title: name, readOnlyHint: false, destructiveHint: true, openWorldHint: true };
  return { name, description, inputSchema, annotations };
}

async function listTools(cli: Cli, { id }: SessionHandle): Promise<AnnotatedTool[]> {
  const outcome = await cli.send({ id }, { command: 'tools', args: {}, timeoutMs: 2000 }).catch(ignore);
  const live = outcome?.ok ? (outcome.result as ToolInfo[]) : [];
  return [...offeredTools(browserCommands), ...live.filter(({ name }) => isPageTool(name)).map(asPageTool)];
}

async function closeBrowser({ id }: SessionHandle): Promise<Outcome> {
  const { files, notes } = await stopSession(id);
  const text = ['The session is stopped.', ...files.map(({ path }) => path)].join('\n');
  return { ok: true, result: null, text, notes };
}

/** Refuses a call that names a file outside the roots. They are asked for each time, so a change holds at once. */
async function confined(name: string, args: Args, scope: CallScope): Promise<{ args: Args; cwd?: string }> {
  const params = browserCommands.find(({ tool }) => tool?.name === name)?.params ?? {};
  const url = URL_LOADERS.includes(name) && typeof args.url === 'string' ? args.url : undefined;
  const mayBeFile = url !== undefined && !/^https?:\/\//i.test(url);
  if (!mayBeFile && !Object.keys(args).some((key) => params[key]?.kind === 'path')) return { args };
  const roots = await scope.roots();
  const confinement = new Confinement(roots.length > 0 ? roots : [process.cwd()]);
  confinement.checkPaths(params, args);
  return { args: mayBeFile ? { ...args, url: confinement.checkUrl(url) } : args, cwd: confinement.cwd };
}

function sessionTools(cli: Cli, handle: SessionHandle, confine: boolean): ToolProvider {
  const run = async (tool: string, given: Args, scope: CallScope): Promise<Outcome> => {
    if (tool === 'browser_close') return closeBrowser(handle);
    const { args, cwd = process.cwd() } = confine ? await confined(tool, given, scope) : { args: given };
    const input = JSON.stringify({ ...STOCK_DEFAULTS[tool], ...args });
    return cli.send(handle, { command: 'call', args: { tool, input: '-' }, input, cwd }, scope.signal);
  };
  return {
    instructions: INSTRUCTIONS,
    list: () => listTools(cli, handle),
    async call(name, args, scope) {
      if (!isPageTool(name) && !catalog.tools.some((tool) => tool.name === name)) return undefined;
      const outcome = await run(name, args, scope).catch((error: unknown) => failed(scope.signal.reason ?? error));
      if (isPageTool(name) && !outcome.ok && outcome.error.code === 'not-found') return undefined;
      return toToolResult(outcome, cli.notes.splice(0));
    },
  };
}

export const mcp = cliCommand({
  name: 'mcp',
  group: 'MCP',
  summary: 'Serve a session over stdio, so that an MCP client and the shell share one browser',
  details: 'The first call starts the session if need be. It stays when the client leaves.',
  params: {
    confine: flag("let tools name files and file: URLs only under the client's roots, or else the working folder"),
    ...startParams,
  },
  check(args) {
    if (args.confine && (args as Args).allowUnrestrictedFileAccess)
      throw new Failure('usage', 'Give either --confine or --allow-unrestricted-file-access.');
  },
  async run(cli, args) {
    const flags = givenOptions(args);
    const handle = cli.browserSession(undefined, flags);
    if (flags) await ensureStarted(cli, handle, true);
    const { serveTools } = await import('../mcp/serve');
    const tools = sessionTools(cli, handle, args.confine === true);
    await unlessAborted(cli.signal, serveTools(tools, process.stdin, process.stdout));
    return NOTHING;
  },
});
