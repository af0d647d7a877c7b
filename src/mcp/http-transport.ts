import { STATUS_CODES } from 'node:http';
import { StreamableHTTPClientTransport, StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { ServerEndpoint } from '../protocol/launch';
import { Failure } from '../system/errors';
import { markIntegers } from './exact-integers';
import { ReplyLines } from './reply-lines';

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

function statusFailure({ code: status = 0, message }: StreamableHTTPError): Failure {
  const body = message
    .replace(/^.*?endpoint: /, '')
    .replace(/\s+/g, ' ')
    .trim();
  const named = `HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  const said = body && body.length <= LONGEST_BODY_SHOWN ? ` (${body})` : '';
  const hint = status === 401 || status === 403 ? ' Check the credentials in its `headers`.' : '';
  return new Failure(
    PASSING_STATUSES.includes(status) ? 'tool-error' : 'crashed',
    `The server answered ${named}${said}.${hint}`,
  );
}

/** No JSON string spans lines, so a JSON body and a stream of events can both be marked line by line. */
async function fetchExactly(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  if (response.status !== 200 || !response.body) return response;
  const events = /event-stream/i.test(response.headers.get('content-type') ?? '');
  const marked = (line: string): string => (!events || line.startsWith('data:') ? markIntegers(line) : line);
  const lines = new ReplyLines();
  const marking = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      const whole = lines.push(chunk).map((line) => `${marked(line)}\n`);
      if (whole.length > 0) output.enqueue(Buffer.from(whole.join('')));
    },
    flush: (output) => output.enqueue(Buffer.from(marked(lines.rest()))),
  });
  return new Response(response.body.pipeThrough(marking), response);
}
