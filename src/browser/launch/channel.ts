import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import type { Call, CallReply, DownloadNews, FromCompanion, ToCompanion } from '../../protocol/companion';
import { Failure, ignore } from '../../system/errors';
import { encodeFrame, onFrames } from '../../protocol/framing';
import { didNot } from '../../protocol/verdict';
import { deferred } from '../../system/time';

const PING_EVERY_MS = 1000;
/** A server that has not answered this many pings is frozen, or stuck in a user's code. */
const MOST_MISSED_PINGS = 8;

/** The daemon's end of the private socket to the companion. */
export class Channel {
  onDownload: (news: DownloadNews) => void = ignore;
  private readonly connected = deferred<Socket>();
  private readonly waiting = new Map<number, (reply: CallReply) => void>();
  private lastId = 0;
  private missedPings = 0;

  constructor(private readonly lose: (why: string) => void) {}

  async listen(path: string): Promise<void> {
    const server = createServer((socket) => {
      onFrames<FromCompanion>(socket, (message) => this.receive(message));
      socket.on('error', ignore).on('close', () => this.fail('crashed', 'the MCP server died'));
      this.connected.resolve(socket);
    });
    await once(server.listen(path), 'listening');
  }

  /** An aborted call still waits for its reply, which says that the companion has let go of the page. */
  async call(call: Omit<Call, 'type' | 'id'>, signal: AbortSignal): Promise<CallReply> {
    const socket = await this.connected.promise;
    signal.throwIfAborted();
    if (socket.destroyed) throw new Failure('crashed', 'The MCP server died.');
    const send = (message: ToCompanion): void => void socket.write(encodeFrame(message));
    const id = ++this.lastId;
    const cancel = (): void => send({ type: 'cancel', id });
    // Code that blocks the server is broken off at its timeout, and gets that long.
    const allowed = MOST_MISSED_PINGS + (call.op === 'runCode' ? call.budget.other / PING_EVERY_MS : 0);
    const watchdog = setInterval(() => {
      if (++this.missedPings > allowed) this.fail('unresponsive', 'the MCP server stopped answering');
      else send({ type: 'ping', id: 0 });
    }, PING_EVERY_MS);
    signal.addEventListener('abort', cancel);
    try {
      return await new Promise((resolve) => {
        this.waiting.set(id, resolve);
        send({ ...call, type: 'call', id });
      });
    } finally {
      clearInterval(watchdog);
      signal.removeEventListener('abort', cancel);
      this.waiting.delete(id);
    }
  }

  private receive(message: FromCompanion): void {
    this.missedPings = 0;
    if (message.type === 'browser-closed') this.lose('the browser closed or crashed');
    else if (message.type === 'download') this.onDownload(message);
    else this.waiting.get(message.id)?.(message);
  }

  private fail(code: 'crashed' | 'unresponsive', why: string): void {
    if (code === 'crashed') this.lose(why);
    for (const [id, resolve] of this.waiting)
      resolve({ type: 'reply', id, verdict: didNot(new Failure(code, `Nothing more can be done, as ${why}.`)) });
  }
}
