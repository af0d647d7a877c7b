import { stopSession } from '../client/control';
import type { SessionHandle } from '../client/session';
import { browserCommands } from '../../browser/features';
import { offeredTools } from '../../browser/features/server-tools/tools';
import { catalog, type AnnotatedTool } from '../../config/catalog';
import { flag } from '../../commands/params';
import type { Args, ToolInfo } from '../../commands/spec';
import { negated } from '../../config/option-table';
import { optionsFromEnvironment, startParams } from '../../config/start-options';
import { Failure, ignore } from '../../system/errors';
import { failed, NOTHING, type Outcome } from '../../protocol/outcome';
import { unlessAborted } from '../../system/time';
import type { CallScope, ToolProvider } from '../../mcp/serve';
import { toToolResult } from '../../mcp/served-results';
import { cliCommand, type Cli } from '../command-support/cli';
import { ensureStarted, givenOptions } from '../session/lifecycle';
import { ToolGuard, type GuardedCall } from './tool-guard';

const INSTRUCTIONS =
  "This browser is shared with the user's shell. Actions return no snapshot: call browser_snapshot for refs. " +
  'Where a message names an option such as --any-status, the parameter is anyStatus.';
/** Where the stock server's default is not the command's. */
const STOCK_DEFAULTS: Record<string, Args> = { browser_find: { context: 3 } };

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

function sessionTools(cli: Cli, handle: SessionHandle, guard?: ToolGuard): ToolProvider {
  const run = async (tool: string, given: Args, scope: CallScope): Promise<Outcome> => {
    if (tool === 'browser_close') return closeBrowser(handle);
    const {
      args,
      cwd = process.cwd(),
      ...limits
    }: GuardedCall = (await guard?.check(tool, given, scope)) ?? { args: given };
    const input = JSON.stringify({ ...STOCK_DEFAULTS[tool], ...args });
    return cli.send(handle, { command: 'call', args: { tool, input: '-', ...limits }, input, cwd }, scope.signal);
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
  details:
    "The first call starts the session if need be. It stays when the client leaves. Tools can use only the files under the client's roots, or else under the working folder, unless that is / or the home folder.",
  params: {
    confine: negated('let tools use any file that you can, and give `browser_run_code_unsafe` all your rights'),
    ...startParams,
    allowUnrestrictedFileAccess: flag("the Playwright MCP server's name for --no-confine"),
  },
  check(args) {
    if (args.confine && args.allowUnrestrictedFileAccess)
      throw new Failure('usage', 'Give either --confine or --allow-unrestricted-file-access.');
  },
  async run(cli, { confine, allowUnrestrictedFileAccess, ...args }) {
    const flags = givenOptions(args);
    const handle = cli.browserSession(undefined, flags);
    if (flags) await ensureStarted(cli, handle, true);
    const { serveTools } = await import('../../mcp/serve');
    // No file of a checkout has a say in this.
    const confined = confine ?? !(allowUnrestrictedFileAccess ?? optionsFromEnvironment().allowUnrestrictedFileAccess);
    const tools = sessionTools(cli, handle, confined ? new ToolGuard() : undefined);
    await unlessAborted(cli.signal, serveTools(tools, process.stdin, process.stdout));
    return NOTHING;
  },
});
