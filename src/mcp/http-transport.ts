import { STATUS_CODES } from 'node:http';
import { ReadableStream } from 'node:stream/web';
import { StreamableHTTPClientTransport, StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ErrorCode, type RequestId } from '@modelcontextprotocol/sdk/types.js';
import type { ServerEndpoint } from '../protocol/launch';
import { Failure, messageOf } from '../system/errors';
import { markIntegers } from './exact-integers';
import { versionFailure } from './protocol-versions';
import { replyLines } from './reply-lines';

const LONGEST_BODY_SHOWN = 1000;
/** These turn down one request, and say nothing against the session. */
const PASSING_STATUSES = [408, 413, 422, 429, 500];

/** The SDK's transport, with integers kept exact and statuses named. */
export class HttpTransport extends StreamableHTTPClientTransport {
  constructor({ url, headers }: Extract<ServerEndpoint, { url: string }>) {
    super(new URL(url), { requestInit: { headers }, fetch: fetchExactly });
  }

  override async send(...args: Parameters<StreamableHTTPClientTransport['send']>): Promise<void> {
    const inSession = this.sessionId !== undefined;
    await super.send(...args).catch((error: unknown) => {
      if (!(error instanceof StreamableHTTPError) || !error.code || error.code < 0) throw error;
      // A 404 to a session's id says that the session is over, and that the request was not run.
      throw error.code === 404 && inSession
        ? Object.assign(statusFailure(error), { expired: true })
        : statusFailure(error);
    });
  }
}

function errorIn(body: string): unknown {
  try {
    return (JSON.parse(body) as { error?: unknown }).error;
  } catch {
    return undefined;
  }
}

function statusFailure({ code: status = 0, message }: StreamableHTTPError): Failure {
  const body = message
    .replace(/^.*?endpoint: /, '')
    .replace(/\s+/g, ' ')
    .trim();
  const refusal = versionFailure(errorIn(body));
  if (refusal) return refusal;
  const named = `HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  const said = body && body.length <= LONGEST_BODY_SHOWN ? ` (${body})` : '';
  const hint = status === 401 || status === 403 ? ' Check the credentials in its `headers`.' : '';
  return new Failure(
    PASSING_STATUSES.includes(status) ? 'tool-error' : 'crashed',
    `The server answered ${named}${said}.${hint}`,
  );
}

async function fetchExactly(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  if (response.status !== 200 || !response.body) return response;
  const body = response.body as ReadableStream<Uint8Array>;
  const { id } = JSON.parse((init?.body as string | undefined) ?? '{}') as { id?: RequestId };
  const events = /event-stream/i.test(response.headers.get('content-type') ?? '');
  return new Response(ReadableStream.from(events ? markedEvents(body, id) : markedJson(body)) as BodyInit, response);
}

/** No JSON string spans lines, so a body can be marked line by line. */
async function* linesOf(body: AsyncIterable<Uint8Array>): AsyncGenerator<string[]> {
  const lines = replyLines();
  for await (const chunk of body) yield lines.push(chunk);
  yield [lines.rest()];
}

async function* markedJson(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const lines of linesOf(body)) yield Buffer.from(`${lines.map(markIntegers).join('\n')}\n`);
}

/**
 * When a stream ends with no answer and no event id to resume from, the SDK waits for the timeout. An error is put at
 * the end of each such stream, which the SDK ignores if the answer did come.
 */
async function* markedEvents(body: AsyncIterable<Uint8Array>, id?: RequestId): AsyncGenerator<Uint8Array> {
  let resumable = false;
  let streamFault = 'The server ended its reply before it had answered.';
  try {
    for await (const lines of linesOf(body)) {
      resumable ||= lines.some((line) => /^id: ?\S/.test(line));
      yield Buffer.from(lines.map((line) => `${line.startsWith('data:') ? markIntegers(line) : line}\n`).join(''));
    }
  } catch (error) {
    streamFault = `The reply broke off: ${messageOf(error)}`;
  }
  if (id === undefined || resumable) return;
  const error = { code: ErrorCode.ConnectionClosed, message: streamFault, data: { streamFault } };
  yield Buffer.from(`\ndata: ${JSON.stringify({ jsonrpc: '2.0', id, error })}\n\n`);
}
