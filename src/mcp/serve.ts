import type { Readable, Writable } from 'node:stream';
import { setImmediate as turn } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  RequestSchema,
  ToolSchema,
  type CallToolResult,
  type JSONRPCMessage,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import type { Args, ToolInfo } from '../commands/spec';
import { VERSION } from '../system/build';
import { Failure, ignore, messageOf } from '../system/errors';
import { within } from '../system/time';

const ROOTS_LIMIT_MS = 5000;
/** How long calls may go on after the end of stdin. */
const LAST_ANSWERS_MS = 10_000;

export interface CallScope {
  signal: AbortSignal;
  /** Asks the client for its root folders. It may have none. */
  roots(): Promise<string[]>;
}

export interface ToolProvider {
  instructions: string;
  list(): Promise<ToolInfo[]>;
  /** Gives nothing if there is no such tool. */
  call(name: string, args: Args, scope: CallScope): Promise<CallToolResult | undefined>;
}

/** The SDK calls a request that fails the handler's schema an internal error. Its own later check has the right code. */
const ANY_CALL = RequestSchema.extend({
  method: CallToolRequestSchema.shape.method,
}) as unknown as typeof CallToolRequestSchema;

function invalidParams(message: string): Error {
  return Object.assign(new Error(message), { code: ErrorCode.InvalidParams });
}

/** A client refuses the whole list for one schema that it cannot read, and a page can write any. */
function listable(tool: ToolInfo): Tool {
  if (ToolSchema.safeParse(tool).success) return tool as Tool;
  const description = `${tool.description} Its input: ${JSON.stringify(tool.inputSchema)}`;
  return { ...tool, description, inputSchema: { type: 'object' } };
}

async function rootsOf(server: Server, signal: AbortSignal): Promise<string[]> {
  if (!server.getClientCapabilities()?.roots) return [];
  try {
    const { roots } = await server.listRoots(undefined, { signal, timeout: ROOTS_LIMIT_MS });
    return roots.map(({ uri }) => fileURLToPath(uri));
  } catch (error) {
    throw new Failure('tool-error', `The client did not give its roots, so no file can be used: ${messageOf(error)}`);
  }
}

/** The SDK drops a line that is no message, and the client would wait for ever. */
function answerToBadLine({ name }: Error): JSONRPCMessage | undefined {
  if (!/(Syntax|Zod)Error$/.test(name)) return undefined;
  const error =
    name === 'SyntaxError'
      ? { code: ErrorCode.ParseError, message: 'The line is not JSON.' }
      : { code: ErrorCode.InvalidRequest, message: 'The line is not one JSON-RPC 2.0 message.' };
  return { jsonrpc: '2.0', id: null as never, error };
}

/** Serves until the client leaves. */
export async function serveTools(provider: ToolProvider, input: Readable, output: Writable): Promise<void> {
  const { instructions } = provider;
  const server = new Server(
    { name: 'browsecli', version: VERSION },
    { capabilities: { tools: { listChanged: true } }, instructions },
  );
  const leaving = new AbortController();
  let announced: string | undefined;
  let answered: Promise<void> = Promise.resolve();
  const tracked = <Value>(work: Promise<Value>): Promise<Value> => {
    answered = Promise.allSettled([answered, work]).then(ignore);
    return work;
  };
  const announceChange = async (): Promise<void> => {
    if (announced === undefined) return;
    const tools = JSON.stringify(await provider.list());
    if (tools === announced) return;
    announced = tools;
    await server.sendToolListChanged();
  };
  // One look at a time, and one more behind it, serve any number of calls.
  let looking: Promise<void> = Promise.resolve();
  let lookQueued = false;
  const lookForChange = (): void => {
    if (lookQueued) return;
    lookQueued = true;
    looking = looking.then(() => {
      lookQueued = false;
      return announceChange().catch(ignore);
    });
  };
  server.setRequestHandler(ListToolsRequestSchema, async ({ params }) => {
    if (params?.cursor) throw invalidParams('The list of tools is one page, so there is no such cursor.');
    const tools = await tracked(provider.list());
    announced = JSON.stringify(tools);
    return { tools: tools.map(listable) };
  });
  server.setRequestHandler(ANY_CALL, async ({ params }, extra) => {
    const signal = AbortSignal.any([extra.signal, leaving.signal]);
    const scope = { signal, roots: () => rootsOf(server, signal) };
    const result = await tracked(provider.call(params.name, params.arguments ?? {}, scope));
    lookForChange();
    if (!result) throw invalidParams(`Unknown tool: ${params.name}. tools/list has the names.`);
    return result;
  });

  const transport = new StdioServerTransport(input, output);
  let fault: Error | undefined;
  transport.onerror = (error): void => {
    fault = error;
    const answer = answerToBadLine(error);
    if (answer) void transport.send(answer);
  };
  const ended = new Promise<'asked-all' | 'gone' | 'unreadable'>((end) => {
    input.once('end', () => end('asked-all')).once('error', () => end('gone'));
    output.on('error', () => end('gone'));
    transport.onclose = (): void => end('unreadable');
  });
  await server.connect(transport);
  const how = await ended;
  if (how === 'unreadable') throw new Failure('usage', `Cannot read the client's message: ${messageOf(fault)}.`);
  await turn();
  // A client may close its end as soon as it has asked, and still wait for the answers.
  if (how === 'asked-all') await within(LAST_ANSWERS_MS, answered);
  leaving.abort(new Failure('interrupted', 'The call was cancelled, because the client closed stdin.'));
  await answered;
  await turn();
  await new Promise((flushed) => output.write('', flushed));
}
