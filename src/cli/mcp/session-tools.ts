import { toMilliseconds, type BrowserTool } from '../../browser/features/server-tools/tool-table';
import { suggestion } from '../../commands/registry';
import type { Args, ToolInfo } from '../../commands/spec';
import { schemaFault } from '../../commands/values';
import type { CallScope, ToolProvider } from '../../mcp/serve';
import { toToolResult } from '../../mcp/served-results';
import { failed, valueOutput, type Outcome } from '../../protocol/outcome';
import { Failure, ignore } from '../../system/errors';
import { stopSession } from '../client/control';
import type { SessionHandle } from '../client/session';
import type { Cli } from '../command-support/cli';
import { unsavedFailure } from '../command-support/unsaved';
import { toAnswer } from './answers';
import type { GuardedCall, ToolGuard } from './tool-guard';
import { CALL, HELP, INSTRUCTIONS, type ListedTool, type ToolList } from './tool-list';

/** Where the stock server's default is not the command's. */
const STOCK_DEFAULTS: Record<string, Args> = { browser_find: { context: 3 } };

const isPageTool = (name: string): boolean => name.startsWith('webmcp_');

/** A page's word that its tool is harmless is not passed on. */
function asPageTool({ name, description, inputSchema }: ToolInfo): ListedTool {
  const annotations = { title: name, readOnlyHint: false, destructiveHint: true, openWorldHint: true };
  return { name, description, inputSchema, annotations };
}

async function closeBrowser({ id }: SessionHandle): Promise<Outcome> {
  const { files, notes, unsaved } = await stopSession(id);
  const text = ['The session is stopped.', ...files.map(({ path }) => path)].join('\n');
  return unsaved.length > 0
    ? failed(unsavedFailure(unsaved), [text, ...notes])
    : { ok: true, result: null, text, notes };
}

function checkInput({ name, inputSchema }: ListedTool, args: Args): void {
  const other = Object.keys(args).find((key) => !Object.hasOwn(inputSchema.properties!, key));
  const known = Object.keys(inputSchema.properties!).join(', ');
  const fault = other
    ? `It has no parameter ${JSON.stringify(other)}. It takes: ${known}.`
    : schemaFault(inputSchema, args);
  if (fault) throw new Failure('usage', `The input does not fit ${name}. ${fault}`);
}

/** Serves a session's commands as tools. */
export function sessionTools(cli: Cli, handle: SessionHandle, tools: ToolList, guard?: ToolGuard): ToolProvider {
  const named = (name: string): BrowserTool => {
    const tool = tools.find(name) ?? tools.find(`browser_${name}`);
    if (tool) return tool;
    const names = tools.all.map((each) => each.name);
    throw new Failure(
      'usage',
      `There is no tool ${JSON.stringify(name)}.${suggestion(name, names)} ${HELP.name} lists them.`,
    );
  };

  const send = async (name: string, given: Args, scope: CallScope, timeoutMs?: number): Promise<Outcome> => {
    const guarded: GuardedCall = (await guard?.check(name, tools.find(name), given, scope)) ?? { args: given };
    const { args, cwd = process.cwd(), ...limits } = guarded;
    const input = JSON.stringify({ ...STOCK_DEFAULTS[name], ...args });
    const request = { command: 'call', args: { tool: name, input: '-', ...limits }, input, cwd, timeoutMs };
    const outcome = await cli.send(handle, { ...request, wantsEffects: true }, scope.signal);
    guard?.noteResults(tools.find(name), given, outcome.files);
    return outcome;
  };

  const run = async (tool: BrowserTool, { timeout, ...args }: Args, scope: CallScope): Promise<Outcome> => {
    if (tool.commands.length === 0) return closeBrowser(handle);
    return send(tool.name, args, scope, timeout === undefined ? undefined : toMilliseconds(timeout, 'timeout'));
  };

  const help = (args: Args): Outcome => {
    checkInput(HELP, args);
    const said = args.tool === undefined ? tools.overview() : tools.describe(named(args.tool as string));
    return { ok: true, ...valueOutput(said), notes: [] };
  };

  /** A listed tool is refused, or this would be a way round what the user allows and denies by name. */
  const unwrapped = (args: Args): [BrowserTool, Args] => {
    checkInput(CALL, args);
    const tool = named(args.tool as string);
    if (!tools.unlisted.includes(tool)) throw new Failure('usage', `${tool.name} is in the list, so call it directly.`);
    return [tool, (args.arguments ?? {}) as Args];
  };

  return {
    instructions: INSTRUCTIONS,
    async list() {
      const outcome = await cli
        .send({ id: handle.id }, { command: ':page-tools', args: {}, timeoutMs: 2000 })
        .catch(ignore);
      const live = outcome?.ok ? (outcome.result as ToolInfo[]) : [];
      return [...tools.listed, ...live.map(asPageTool)];
    },
    async call(name, input, scope) {
      let [tool, args] = [tools.find(name), input];
      if (!tool && !isPageTool(name) && name !== HELP.name && name !== CALL.name) return undefined;
      let outcome: Outcome;
      try {
        if (name === CALL.name) [tool, args] = unwrapped(input);
        outcome = tool ? await run(tool, args, scope) : name === HELP.name ? help(args) : await send(name, args, scope);
      } catch (error) {
        outcome = failed(scope.signal.reason ?? error);
      }
      if (isPageTool(name) && !outcome.ok && outcome.error.code === 'not-found') return undefined;
      outcome.notes.unshift(...cli.notes.splice(0));
      return toToolResult(toAnswer(tools.all, outcome, tool, args));
    },
  };
}
