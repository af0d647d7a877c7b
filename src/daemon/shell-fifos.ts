import { execFile } from 'node:child_process';
import { constants, mkdirSync, openSync, realpathSync, renameSync, unlinkSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Answerer } from './connection';
import { EXIT_CODES, ignore, interrupted, messageOf } from '../system/errors';
import { scanArguments } from '../protocol/scan-arguments';
import { HEARTBEAT_MS, type Reply, type RunCommand, type Words } from '../protocol/messages';
import { remove } from '../sessions/record';
import { deferred, letInputArrive } from '../system/time';

const { O_RDONLY, O_WRONLY, O_RDWR, O_NONBLOCK } = constants;
/** A shell reads a FIFO a byte at a time, so past this size `cat` is faster. */
const LARGEST_INLINE = 2048;
const HEAD_FIELDS = 6;

/** The daemon's side of `function.sh`: a shell writes a call's name to the FIFO `calls`, and its two FIFOs are opened. */
export function serveShellFunction(
  folder: string,
  session: string,
  answer: Answerer,
  track: (conversation: Promise<void>) => void,
): void {
  if (process.platform === 'win32') return;
  try {
    mkdirSync(folder, { mode: 0o700 });
  } catch {
    // With no such folder, the function runs the program.
    return;
  }
  const unpublished = join(folder, 'calls.new');
  execFile('mkfifo', [unpublished], () => {
    try {
      createInterface({ input: new Socket({ fd: openSync(unpublished, O_RDWR | O_NONBLOCK), writable: false }) }).on(
        'line',
        (call) => {
          if (/^[\d-]+$/.test(call)) track(serveCall(join(folder, call), session, answer).catch(ignore));
        },
      );
      renameSync(unpublished, join(folder, 'calls'));
    } catch {
      // With no such FIFO, the function runs the program.
    }
  });
}

async function serveCall(path: string, session: string, answer: Answerer): Promise<void> {
  const outputFd = openSync(`${path}.out`, O_WRONLY | O_NONBLOCK);
  const output = new Socket({ fd: outputFd, readable: false }).on('error', ignore);
  const left = new AbortController();
  const heartbeat = setInterval(() => output.write('heartbeat\n'), HEARTBEAT_MS);
  let reply: Reply | undefined;
  try {
    const input = new Socket({ fd: openSync(`${path}.in`, O_RDONLY | O_NONBLOCK), writable: false }).on(
      'error',
      ignore,
    );
    const gone = deferred();
    input.on('end', () => left.abort(interrupted())).on('close', gone.resolve);
    output.write('ready\n');
    const request = await Promise.race([readRequest(input), gone.promise]);
    for (const end of ['in', 'out']) unlinkSync(`${path}.${end}`);
    // The end of a shell that gave up long ago comes right behind its request, and must be seen first.
    await letInputArrive();
    if (request && request.session === session && isForTheDaemon(request.argv))
      reply = await answer(request, left.signal, ignore);
    void gone.promise.then(() => remove(reply?.type === 'printed' ? reply.stdoutFile : undefined));
  } catch {
    // The program will meet the same refusal, and can put it into words.
  }
  clearInterval(heartbeat);
  await new Promise<void>((sent) => output.write(encodeReply(reply, path), () => sent()));
  output.destroy();
}

/** `call` may mean `stop`, which only the program can do. */
function isForTheDaemon(argv: string[]): boolean {
  return argv[scanArguments(argv).wordsAt[0] ?? -1] !== 'call';
}

/** Fields end with a NUL: the number of arguments, five facts about the caller, and the arguments. */
function readRequest(input: Socket): Promise<RunCommand & Words> {
  let text = '';
  return new Promise<string[]>((resolve) => {
    input.setEncoding('utf8').on('data', (chunk: string) => {
      const fields = (text += chunk).split('\0').slice(0, -1);
      if (fields.length === HEAD_FIELDS + Number(fields[0])) resolve(fields);
    });
  }).then(([, build = '', fallback = '', folder = '', stdout, colour, ...argv]) => ({
    type: 'run_command',
    build,
    session: scanArguments(argv).session ?? fallback,
    argv,
    cwd: realpathSync.native(folder),
    terminal: { stdout: stdout === '1', colour: colour === '1' },
  }));
}

function encodeReply(reply: Reply | undefined, path: string): string {
  if (reply?.type !== 'printed') return 'declined\n';
  if (!reply.stdoutFile && (reply.stdout.length > LARGEST_INLINE || reply.stdout.includes('\0'))) {
    const file = `${path}.stdout`;
    try {
      writeFileSync(file, reply.stdout, { mode: 0o600 });
      reply.stdoutFile = file;
    } catch (error) {
      // In a full folder the output takes the slow way, through the FIFO, which cannot carry a NUL.
      remove(file);
      if (reply.stdout.includes('\0'))
        return `text\n${EXIT_CODES['tool-error']}\nThe command ran, but its output could not be written to ${file}: ${messageOf(error)}\n\0\0`;
    }
  }
  return `${reply.stdoutFile ? 'file' : 'text'}\n${reply.exitCode}\n${reply.stderr}\0${reply.stdoutFile ?? reply.stdout}\0`;
}
