import { constants, existsSync, openSync, statSync } from 'node:fs';
import { Socket } from 'node:net';
import { formatDuration } from '../../system/duration';
import { Failure, messageOf } from '../../system/errors';
import { decodeText, readTextFile, tooLarge } from '../../system/text-file';
import { TIMED_OUT, unlessAborted, within } from '../../system/time';
import type { BrowserScope } from './scope';

/** In the daemon, these would name its own descriptors. */
const CALLERS_OWN = /^\/(dev\/(stdin$|tty$|fd\/)|proc\/self\/fd\/)/;

/** Reads a file that a command names. A named pipe gets the command's timeout, as nobody may ever write to it. */
export async function readGivenFile({ signal, budget }: BrowserScope, path: string, maxBytes: number): Promise<string> {
  if (CALLERS_OWN.test(path))
    throw new Failure(
      'usage',
      `Cannot read ${path}: the session does not share this command's descriptors. Give a file or a named pipe.`,
    );
  if (!existsSync(path) || !statSync(path).isFIFO()) return readTextFile(path, maxBytes);
  const pipe = openPipe(path);
  try {
    const bytes = await within(budget.other, unlessAborted(signal, readPipe(pipe, path, maxBytes)));
    if (bytes !== TIMED_OUT) return decodeText(bytes, path);
    throw new Failure('timeout', `The pipe ${path} did not end within ${formatDuration(budget.other)}.`);
  } finally {
    pipe.destroy();
  }
}

function openPipe(path: string): Socket {
  try {
    return new Socket({ fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
  } catch (error) {
    throw new Failure('usage', `Cannot read ${path}: ${messageOf(error)}.`);
  }
}

async function readPipe(pipe: AsyncIterable<Buffer>, path: string, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of pipe) {
    if ((size += chunk.length) > maxBytes) throw tooLarge(path, maxBytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
