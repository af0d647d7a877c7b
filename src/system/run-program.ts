import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { AppTree } from './app-tree';
import { packagePath } from './build';
import { ignore } from './errors';
import type { FromProgramKeeper, ProgramEnd, ProgramOrder } from './program-keeper';
import { deferred, TIMED_OUT, unlessAborted, within } from './time';

const KEPT_STDERR_BYTES = 16 * 1024;
/** A process that could not be found may hold the pipes open for ever. */
const LAST_OUTPUT_MS = 500;

export interface ProgramRun {
  end: ProgramEnd | { type: 'timed-out' | 'too-much-output' | 'keeper-lost' };
  stdout: string;
  /** Its last whole lines. */
  stderr: string;
}

/** Runs a program with no shell and no stdin. When this returns or throws, no process that it led to is left. */
export async function runProgram(
  order: Omit<ProgramOrder, 'mark'>,
  { timeoutMs, mostBytes, signal }: { timeoutMs: number; mostBytes: number; signal: AbortSignal },
): Promise<ProgramRun> {
  signal.throwIfAborted();
  const mark = `BROWSECLI_SPAWN_${randomUUID().replaceAll('-', '')}`;
  // In a group of its own, so that Ctrl-C does not end a program that cleans up.
  const keeper = fork(packagePath('dist', 'program-keeper.cjs'), {
    detached: true,
    execArgv: [],
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  });
  const [ended, started] = [deferred<ProgramRun['end']>(), deferred()];
  let tree: AppTree | undefined;
  keeper.on('message', (message: FromProgramKeeper) => {
    if (message.type === 'started') tree = new AppTree(message.root, mark);
    else ended.resolve(message);
    started.resolve();
  });
  const gone = new Promise((done) => keeper.once('exit', done).once('error', done));
  void gone.then(() => (ended.resolve({ type: 'keeper-lost' }), started.resolve()));

  const streams = [keeper.stdout!, keeper.stderr!];
  const closed = Promise.all(streams.map((stream) => new Promise((done) => stream.once('close', done))));
  const chunks: Buffer[] = [];
  let [bytes, tail, isCut] = [0, Buffer.alloc(0), false];
  keeper.stdout!.on('data', (chunk: Buffer) => {
    if ((bytes += chunk.length) > mostBytes) ended.resolve({ type: 'too-much-output' });
    else chunks.push(chunk);
  });
  keeper.stderr!.on('data', (chunk: Buffer) => {
    isCut ||= tail.length + chunk.length > KEPT_STDERR_BYTES;
    tail = Buffer.concat([tail, chunk]).subarray(-KEPT_STDERR_BYTES);
  });

  keeper.send({ ...order, mark }, ignore);
  let end;
  try {
    // The keeper's own start is not the program's time.
    await unlessAborted(signal, started.promise);
    end = await within(timeoutMs, unlessAborted(signal, ended.promise));
  } finally {
    if (keeper.connected) keeper.disconnect();
    if ((await gone) !== 0) await tree?.end();
    await within(LAST_OUTPUT_MS, closed);
    for (const stream of streams) stream.destroy();
  }
  return {
    end: bytes > mostBytes ? { type: 'too-much-output' } : end === TIMED_OUT ? { type: 'timed-out' } : end,
    stdout: Buffer.concat(chunks).toString(),
    // The cut may go through a secret, whose rest would not be known as one.
    stderr: isCut ? tail.toString().replace(/^.*/, '…') : tail.toString(),
  };
}
