import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  ErrorCode,
  McpError,
  ResultSchema,
  ToolListChangedNotificationSchema,
  type CallToolResult,
  type ClientRequest,
  type Result,
} from '@modelcontextprotocol/sdk/types.js';
import type { Args, ToolInfo } from '../commands/spec';
import { VERSION } from '../system/build';
import { formatDuration } from '../system/duration';
import { Failure, ignore, messageOf } from '../system/errors';
import type { ServerEndpoint } from '../protocol/launch';
import { deferred, TIMED_OUT, within } from '../system/time';
import { versionFailure } from './protocol-versions';
import { readToolResult, readTools } from './replies';
import { StdioTransport } from './stdio-transport';

const STDERR_LINES_KEPT = 20;
const MOST_PAGES = 1000;

export type ToolResult = CallToolResult;

export interface CallOptions {
  timeoutMs: number;
  signal?: AbortSignal;
  onProgress?: (text: string) => void;
  /** For a tool that runs only as a task of the protocol. The call still waits for its result. */
  asTask?: boolean;
}

/** One session of the protocol. A server behind HTTP may end one, and then gets another. */
interface Session {
  client: Client;
  transport: Transport & { terminateSession?: () => Promise<void>; fault?: string };
  requests: Set<Promise<unknown>>;
  successor?: Promise<void>;
}

/** One MCP server, over stdio or Streamable HTTP. */
export class Connection {
  pid?: number;
  readonly stderr: string[] = [];
  /** What the user has yet to be told. The reader empties it. */
  readonly notes: string[] = [];
  /** The list as last heard, unless the server has said that it changed. */
  knownTools?: ToolInfo[];
  private readonly closing = deferred();
  private session?: Session;
  private listChanges = 0;

  constructor(
    private readonly endpoint: ServerEndpoint,
    private readonly log: (line: string) => void,
  ) {}

  get closed(): Promise<void> {
    return this.closing.promise;
  }

  /** Why this side gave up on the server, if it did. */
  get fault(): string | undefined {
    return this.session?.transport.fault;
  }

  /** `onSpawn` comes as soon as `pid` is known, so that even a server that never answers can be cleaned up. */
  async open(timeoutMs: number, onSpawn: () => void): Promise<void> {
    const session = (this.session = await this.makeSession());
    const connected = connect(session, timeoutMs);
    if (session.transport instanceof StdioTransport) this.pid = session.transport.pid;
    onSpawn();
    await connected.catch((error: unknown) => Promise.reject(versionFailure(error) ?? this.explain(error, timeoutMs)));
  }

  /** The time limit is for all the pages together. */
  async listTools({ timeoutMs, signal }: CallOptions): Promise<ToolInfo[]> {
    const until = performance.now() + timeoutMs;
    const changes = this.listChanges;
    const pages: ToolInfo[][] = [];
    let cursor: string | undefined;
    do {
      if (pages.length === MOST_PAGES) throw new Failure('tool-error', "The server's list of tools does not end.");
      const listed = await this.request({ method: 'tools/list', params: { cursor } }, until, { signal }).catch(
        (error: unknown) => Promise.reject(signal?.reason ?? this.explain(error, timeoutMs, 'list its tools')),
      );
      pages.push(readTools(listed, this.log));
      cursor = listed.nextCursor as string | undefined;
    } while (cursor);
    const tools = [...new Map(pages.flat().map((tool) => [tool.name, tool])).values()];
    if (changes === this.listChanges) this.knownTools = tools;
    return tools;
  }

  /** Huge integers in the result are marked, as `exact-integers.ts` has it. */
  async call(name: string, args: Args, { timeoutMs, signal, onProgress, asTask }: CallOptions): Promise<ToolResult> {
    const onprogress = ({ progress, total, message }: { progress: number; total?: number; message?: string }): void =>
      onProgress?.([total ? `${progress}/${total}` : progress, message].filter((part) => part !== undefined).join(' '));
    const until = performance.now() + timeoutMs;
    const params = { name, arguments: args, ...(asTask && { task: {} }) };
    let taskId: string | undefined;
    try {
      const result = await this.request({ method: 'tools/call', params }, until, { signal, onprogress });
      taskId = asTask ? (result.task as { taskId?: string } | undefined)?.taskId : undefined;
      if (taskId === undefined) return readToolResult(result);
      return readToolResult(await this.request({ method: 'tasks/result', params: { taskId } }, until, { signal }));
    } catch (error) {
      if (taskId !== undefined)
        this.session!.client.request({ method: 'tasks/cancel', params: { taskId } }, ResultSchema).catch(ignore);
      throw signal?.reason ?? this.explain(error, timeoutMs);
    }
  }

  /** Asks the server to leave. Making sure of it is the caller's job. */
  async close(): Promise<void> {
    await within(1000, Promise.resolve(this.session?.transport.terminateSession?.()).catch(ignore));
    this.session?.client.close().catch(ignore);
  }

  private async request(request: ClientRequest, until: number, options: RequestOptions): Promise<Result> {
    const left = (): number => Math.max(1, until - performance.now());
    const sendIn = ({ client, requests }: Session): Promise<Result> => {
      // The SDK never takes its listener off a signal, and would cancel requests that were answered long ago.
      const inFlight = new AbortController();
      const cancel = (): void => inFlight.abort(options.signal!.reason);
      options.signal?.throwIfAborted();
      options.signal?.addEventListener('abort', cancel);
      const sent = client.request(request, ResultSchema, { ...options, signal: inFlight.signal, timeout: left() });
      requests.add(sent);
      return sent.finally(() => {
        requests.delete(sent);
        options.signal?.removeEventListener('abort', cancel);
      });
    };
    const session = this.session!;
    try {
      return await sendIn(session);
    } catch (error) {
      if (!(error as { expired?: boolean }).expired) throw error;
    }
    await (session.successor ??= this.replace(session, left()));
    return sendIn(this.session!);
  }

  private async replace(expired: Session, timeoutMs: number): Promise<void> {
    const fresh = await this.makeSession();
    await connect(fresh, timeoutMs).catch((error: unknown) => {
      expired.successor = undefined;
      fresh.client.close().catch(ignore);
      throw error;
    });
    this.session = fresh;
    this.forgetTools();
    this.log('The server had ended its session (HTTP 404), and a new one was started.');
    this.notes.push(
      'The server had ended its session (HTTP 404), so this ran in a new one. What the old one held is gone.',
    );
    // Its other requests are about to get their own 404, and be sent again.
    void Promise.allSettled(expired.requests).then(() => expired.client.close().catch(ignore));
  }

  private forgetTools(): void {
    this.knownTools = undefined;
    this.listChanges++;
  }

  private async makeSession(): Promise<Session> {
    const client = new Client({ name: 'browsecli', version: VERSION });
    client.onclose = () => void (this.session?.client === client && this.closing.resolve());
    client.setNotificationHandler(ToolListChangedNotificationSchema, () => this.forgetTools());
    const transport =
      'url' in this.endpoint
        ? new (await import('./http-transport')).HttpTransport(this.endpoint)
        : new StdioTransport(this.endpoint, (line) => {
            if (this.stderr.push(line) > STDERR_LINES_KEPT) this.stderr.shift();
            this.log(`server: ${line}`);
          });
    return { client, transport, requests: new Set() };
  }

  private explain(error: unknown, timeoutMs: number, awaited = 'answer'): Failure {
    if (error instanceof Failure) return error;
    const code = error instanceof McpError ? error.code : undefined;
    if (code === ErrorCode.RequestTimeout)
      return new Failure('timeout', `The server did not ${awaited} within ${formatDuration(timeoutMs)}.`);
    const broken = error instanceof McpError && (error.data as { streamFault?: string } | undefined)?.streamFault;
    if (broken) return new Failure('crashed', broken);
    const cause = (error as Error).cause;
    const why = `${messageOf(error).replace(/^(MCP error -?\d+: )+/, '')}${cause ? ` (${messageOf(cause)})` : ''}`;
    // A server may use the code for a closed connection in an error of its own.
    const answered = code !== undefined && (code !== ErrorCode.ConnectionClosed || this.session?.client.transport);
    return answered || (error as Error).name.endsWith('ZodError')
      ? new Failure('tool-error', why)
      : new Failure('crashed', this.fault ?? why);
  }
}

/** The SDK's own time limit leaves out the notification that ends the handshake. */
async function connect({ client, transport }: Session, timeoutMs: number): Promise<void> {
  if ((await within(timeoutMs, client.connect(transport, { timeout: timeoutMs }))) === TIMED_OUT)
    throw new McpError(ErrorCode.RequestTimeout, 'Request timed out');
}
