import type { Socket } from 'node:net';
import { Failure, ignore, interrupted, toErrorData } from '../system/errors';
import { decodeFrame, encodeFrame, LineReader } from '../protocol/framing';
import { HEARTBEAT_MS, MAX_REQUEST_BYTES, type Interim, type Reply, type Request } from '../protocol/messages';
import { remove } from '../sessions/record';
import { isObject } from '../system/text-file';
import { letInputArrive } from '../system/time';

const REQUEST_LIMIT_MS = 2000;

export type Answerer = (request: Request, signal: AbortSignal, progress: (text: string) => void) => Promise<Reply>;

/** Serves the one request of a connection. A client that leaves cancels it. */
export async function serveConnection(socket: Socket, answer: Answerer): Promise<void> {
  const left = new AbortController();
  const send = (message: Interim): void => void (socket.writable && socket.write(encodeFrame(message)));
  const leave = (): void => left.abort(interrupted());
  socket.on('error', ignore).on('end', leave).on('close', leave);
  const heartbeat = setInterval(send, HEARTBEAT_MS, { type: 'heartbeat' });
  let reply: Reply;
  try {
    const request = await readRequest(socket);
    // The end of a client that gave up long ago comes right behind its request, and must be seen first.
    await letInputArrive();
    reply = await answer(request, left.signal, (text) => send({ type: 'progress', text }));
  } catch (error) {
    reply = { type: 'refused', error: toErrorData(error) };
  }
  clearInterval(heartbeat);
  if (left.signal.aborted && reply.type === 'printed') remove(reply.stdoutFile);
  await new Promise<void>((sent) => socket.end(encodeFrame(reply), sent));
  socket.destroy();
}

function readRequest(socket: Socket): Promise<Request> {
  const reader = new LineReader(MAX_REQUEST_BYTES);
  let timer: NodeJS.Timeout;
  let onData: (chunk: Buffer) => void;
  return new Promise<Request>((resolve, reject) => {
    const incomplete = (): void => reject(new Failure('usage', 'The request did not arrive whole.'));
    // Deferred past the next poll: after a stall, timers run before the data that came meanwhile is read.
    timer = setTimeout(() => setImmediate(incomplete), REQUEST_LIMIT_MS);
    onData = (chunk) => {
      try {
        const [line] = reader.push(chunk);
        if (line !== undefined) resolve(checked(decodeFrame(line)));
      } catch (error) {
        reject(error);
      }
    };
    socket.on('data', onData).once('close', incomplete).resume();
  }).finally(() => {
    clearTimeout(timer);
    socket.off('data', onData);
  });
}

function checked(frame: unknown): Request {
  const fields = isObject(frame) ? frame : {};
  const { type, cwd } = fields;
  const runnable = type === 'run_command' && typeof cwd === 'string' && namesACommand(fields);
  if (runnable || type === 'status' || type === 'stop') return frame as Request;
  throw new Failure('usage', 'The request is not one that the daemon knows.');
}

function namesACommand({ argv, command, args, timeoutMs = 0 }: Record<string, unknown>): boolean {
  if (command === undefined) return Array.isArray(argv) && argv.every((word) => typeof word === 'string');
  return typeof command === 'string' && isObject(args) && typeof timeoutMs === 'number' && timeoutMs >= 0;
}
