import { setImmediate as turn } from 'node:timers/promises';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema, type Tool } from '@modelcontextprotocol/sdk/types.js';
import type { Args, ToolInfo } from '../commands/spec';
import { VERSION } from '../system/build';
import { ignore } from '../system/errors';
import type { ToolResult } from './connection';

export interface ToolProvider {
  instructions: string;
  list(): Promise<ToolInfo[]>;
  call(name: string, args: Args, signal: AbortSignal): Promise<ToolResult>;
}

/** Serves on stdio until the client leaves. */
export async function serveTools(provider: ToolProvider): Promise<void> {
  const { instructions } = provider;
  const server = new Server(
    { name: 'browsecli', version: VERSION },
    { capabilities: { tools: { listChanged: true } }, instructions },
  );
  const namesOf = (tools: ToolInfo[]): string => tools.map(({ name }) => name).join();
  let announced: string | undefined;
  let answered: Promise<void> = Promise.resolve();
  const tracked = <Value>(work: Promise<Value>): Promise<Value> => {
    answered = Promise.allSettled([answered, work]).then(ignore);
    return work;
  };
  const announceChange = async (): Promise<void> => {
    if (announced === undefined) return;
    const names = namesOf(await provider.list());
    if (names === announced) return;
    announced = names;
    await server.sendToolListChanged();
  };
  server.setRequestHandler(ListToolsRequestSchema, async () => {
    const tools = await tracked(provider.list());
    announced = namesOf(tools);
    return { tools: tools as Tool[] };
  });
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal }) =>
    tracked(provider.call(params.name, params.arguments ?? {}, signal)).finally(
      () => void announceChange().catch(ignore),
    ),
  );
  await server.connect(new StdioServerTransport());
  await new Promise((left) => {
    process.stdin.once('end', left);
    process.stdout.on('error', left);
  });
  // A client may close its end as soon as it has asked, and still wait for the answers.
  await turn();
  await answered;
  await turn();
  await new Promise((flushed) => process.stdout.write('', flushed));
}
