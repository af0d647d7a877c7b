import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  CallToolResultSchema,
  ErrorCode,
  ListToolsResultSchema,
  McpError,
  ToolListChangedNotificationSchema,
  type CallToolResult,
} from '@modelcontextprotocol/sdk/types.js';
import type { Args, ToolInfo } from '../commands/spec';
import { VERSION } from '../system/build';
import { formatDuration } from '../system/duration';
import { Failure, ignore, messageOf } from '../system/errors';
import type { ServerEndpoint } from '../protocol/launch';
import { deferred, within } from '../system/time';

const LARGEST_REPLY = 256 * 1024 * 1024;
const STDERR_LINES_KEPT = 20;
const MOST_PAGES = 1000;

export type ToolResult = CallToolResult;

export interface CallOptions {
  timeoutMs: number;
  signal?: AbortSignal;
  onProgress?: (text: string) => void;
}

/** One MCP server, over stdio or Streamable HTTP. */
export class Connection {
  pid?: number;
  readonly stderr: string[] = [];
  private readonly client = new Client({ name: 'browsecli', version: VERSION });
  private readonly closing = deferred();
  private transport?: Transport & { terminateSession?: () => Promise<void> };
  private known?: ToolInfo[];

  constructor(
    private readonly endpoint: ServerEndpoint,
    private readonly log: (line: string) => void,
  ) {
    this.client.onclose = this.closing.resolve;
    this.client.setNotificationHandler(ToolListChangedNotificationSchema, () => void (this.known = undefined));
  }

  get closed(): Promise<void> {
    return this.closing.promise;
  }

  /** `onSpawn` comes as soon as `pid` is known, so that even a server that never answers can be cleaned up. */
  async open(timeoutMs: number, onSpawn: () => void): Promise<void> {
    const transport = (this.transport = await this.makeTransport());
    const connected = this.client.connect(transport, { timeout: timeoutMs });
    if (transport instanceof StdioClientTransport) this.pid = transport.pid ?? undefined;
    onSpawn();
    await connected.catch((error: unknown) => Promise.reject(this.explain(error, timeoutMs)));
  }

  /** The list as last heard, unless the server has said that it changed. */
  async tools(options: CallOptions): Promise<ToolInfo[]> {
    return this.known ?? this.listTools(options);
  }

  async listTools({ timeoutMs, signal }: CallOptions): Promise<ToolInfo[]> {
    const tools: ToolInfo[] = [];
    let cursor: string | undefined;
    for (let page = 0; page === 0 || cursor; page++) {
      if (page === MOST_PAGES) throw new Failure('tool-error', "The server's list of tools does not end.");
      const listed = await this.client
        .request({ method: 'tools/list', params: { cursor } }, ListToolsResultSchema, { timeout: timeoutMs, signal })
        .catch((error: unknown) => Promise.reject(signal?.reason ?? this.explain(error, timeoutMs)));
      tools.push(...(listed.tools as ToolInfo[]));
      cursor = listed.nextCursor;
    }
    return (this.known = tools);
  }

  call(name: string, args: Args, { timeoutMs, signal, onProgress }: CallOptions): Promise<ToolResult> {
    const onprogress = ({ progress, total, message }: { progress: number; total?: number; message?: string }): void =>
      onProgress?.([total ? `${progress}/${total}` : progress, message].filter((part) => part !== undefined).join(' '));
    return this.client
      .request({ method: 'tools/call', params: { name, arguments: args } }, CallToolResultSchema, {
        timeout: timeoutMs,
        signal,
        onprogress,
      })
      .catch((error: unknown) => Promise.reject(signal?.reason ?? this.explain(error, timeoutMs)));
  }

  /** Asks the server to leave. Making sure of it is the caller's job. */
  async close(): Promise<void> {
    await within(1000, Promise.resolve(this.transport?.terminateSession?.()).catch(ignore));
    this.client.close().catch(ignore);
  }

  private async makeTransport(): Promise<Transport> {
    if ('url' in this.endpoint) {
      const { StreamableHTTPClientTransport } = await import('@modelcontextprotocol/sdk/client/streamableHttp.js');
      return new StreamableHTTPClientTransport(new URL(this.endpoint.url), {
        requestInit: { headers: this.endpoint.headers },
      });
    }
    const transport = new StdioClientTransport({ ...this.endpoint, stderr: 'pipe', maxBufferSize: LARGEST_REPLY });
    createInterface({ input: transport.stderr as Readable }).on('line', (line) => {
      if (this.stderr.push(line) > STDERR_LINES_KEPT) this.stderr.shift();
      this.log(`server: ${line}`);
    });
    return transport;
  }

  private explain(error: unknown, timeoutMs: number): Failure {
    const code = error instanceof McpError ? error.code : undefined;
    if (code === ErrorCode.RequestTimeout)
      return new Failure('timeout', `The server did not answer within ${formatDuration(timeoutMs)}.`);
    const cause = (error as Error).cause;
    const why = `${messageOf(error).replace(/^(MCP error -?\d+: )+/, '')}${cause ? ` (${messageOf(cause)})` : ''}`;
    // A server may use the code for a closed connection in an error of its own.
    const answered = code !== undefined && (code !== ErrorCode.ConnectionClosed || this.client.transport);
    return answered || (error as Error).name.endsWith('ZodError')
      ? new Failure('tool-error', why)
      : new Failure('crashed', why);
  }
}
