import { once } from 'node:events';
import { isatty } from 'node:tty';
import { formatDuration } from '../../system/duration';
import { Failure } from '../../system/errors';
import { MAX_INPUT_BYTES } from '../../protocol/messages';
import { decodeText, formatBytes } from '../../system/text-file';
import { TIMED_OUT, unlessAborted, within } from '../../system/time';

/** All of stdin. With `patienceMs` the input is optional: a terminal, or a pipe that stays silent that long, gives none. */
export async function readInput(signal: AbortSignal, patienceMs?: number, notes: string[] = []): Promise<string> {
  if (patienceMs !== undefined) {
    if (isatty(0)) return '';
    if ((await within(patienceMs, unlessAborted(signal, once(process.stdin, 'readable')))) === TIMED_OUT) {
      notes.push(
        `Nothing came on stdin within ${formatDuration(patienceMs)}, so the tool gets no arguments. A - waits for them.`,
      );
      return '';
    }
  }
  return decodeText(await unlessAborted(signal, readAll()), 'The input');
}

async function readAll(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > MAX_INPUT_BYTES)
      throw new Failure('usage', `The input is larger than the limit of ${formatBytes(MAX_INPUT_BYTES)}.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
