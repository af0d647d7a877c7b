import { connect } from 'node:net';
import { daemonDied, Failure, systemCode } from '../../system/errors';
import { encodeFrame, onFrames } from '../../protocol/framing';
import { MAX_REQUEST_BYTES, SILENCE_LIMIT_MS, type Interim, type Reply, type Request } from '../../protocol/messages';

const LAST_LOOK_MS = 100;

export interface RequestOptions {
  signal?: AbortSignal;
  silenceLimitMs?: number;
  onProgress?: (text: string) => void;
}

export type Answer = Exclude<Reply, { type: 'refused' }>;

/** Sends one request. Gives `undefined` only when no daemon listens, and so nothing was sent. */
export function request(
  socketPath: string,
  message: Request,
  options: RequestOptions = {},
): Promise<Answer | undefined> {
  const { signal, silenceLimitMs = SILENCE_LIMIT_MS } = options;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const frame = Buffer.from(encodeFrame(message));
    if (frame.length > MAX_REQUEST_BYTES) {
      throw new Failure('usage', `The command is larger than the limit of ${MAX_REQUEST_BYTES} bytes.`);
    }
    let sent = false;
    const socket = connect(socketPath, () => {
      sent = true;
      socket.write(frame);
    });
    // Closing the connection is what cancels the command.
    const giveUp = (why: unknown): void => {
      reject(why);
      socket.destroy();
    };
    const giveUpOnSilence = (): void => {
      socket.pause().off('close', died);
      // Loaded late, since the thin client has no other use for child_process.
      void import('./silence').then(({ whySilent }) => giveUp(whySilent(socketPath)));
    };
    const died = (): void => reject(daemonDied());
    const abort = (): void => giveUp(signal?.reason);
    signal?.addEventListener('abort', abort);
    socket.setTimeout(silenceLimitMs).on('timeout', () => {
      // After Ctrl-Z and `fg` it is this process that was silent, and what the daemon said is still to be read.
      const heard = socket.bytesRead;
      setTimeout(() => socket.bytesRead === heard && giveUpOnSilence(), LAST_LOOK_MS).unref();
    });
    onFrames<Reply | Interim>(socket, (reply) => {
      if (reply.type === 'progress') options.onProgress?.(reply.text);
      else if (reply.type === 'refused') giveUp(Failure.from(reply.error));
      else if (reply.type !== 'heartbeat') {
        resolve(reply);
        socket.destroy();
      }
    });
    socket.on('error', (error) => {
      if (systemCode(error) === 'EAGAIN') giveUpOnSilence();
      else if (!sent) resolve(undefined);
    });
    socket.on('close', died).on('close', () => signal?.removeEventListener('abort', abort));
  });
}
