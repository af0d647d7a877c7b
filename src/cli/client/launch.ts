import { spawn } from 'node:child_process';
import { parse } from 'node:path';
import { createInterface } from 'node:readline';
import { packagePath } from '../../system/build';
import { Failure, ignore, messageOf } from '../../system/errors';
import { envWithoutHooks } from '../../system/node-options';
import type { Launch, LaunchReport } from '../../protocol/launch';
import { runtimeFolder } from '../../sessions/runtime-folder';
import { TIMED_OUT, unlessAborted, within } from '../../system/time';
import { swapInLauncher } from '../launcher/swap';

/** Later than all the daemon's own limits on a start. */
const BROWSER_START_LIMIT_MS = 200_000;
const MARGIN_MS = 30_000;

/** Gives the notes of the start, or `undefined` if another daemon has the session. */
export async function launchDaemon(launch: Launch, signal: AbortSignal): Promise<string[] | undefined> {
  signal.throwIfAborted();
  // The daemon gets pipes of its own and the root folder, so that it holds nothing of the caller's.
  const daemon = spawn(process.execPath, [packagePath('dist', 'daemon.js')], {
    detached: true,
    windowsHide: true,
    cwd: parse(process.cwd()).root,
    env: { ...envWithoutHooks(), BROWSECLI_RUNTIME_DIR: runtimeFolder() },
  });
  let complaints = '';
  daemon.stderr.on('data', (chunk: Buffer) => (complaints += chunk.toString()));
  daemon.stdin.on('error', ignore).end(JSON.stringify(launch));
  const reported = new Promise<LaunchReport>((resolve, reject) => {
    const fail = (why: string): void =>
      reject(new Failure('start-failed', `The daemon ended while it was starting. ${why}`.trim()));
    createInterface({ input: daemon.stdout }).once('line', (line) => resolve(JSON.parse(line) as LaunchReport));
    daemon.once('error', (error) => fail(messageOf(error))).once('close', () => fail(complaints));
  });
  // The caller has only to wait now, and the commands that follow are the ones that gain.
  swapInLauncher();
  try {
    const report = await within(
      launch.kind === 'server' ? launch.startupTimeoutMs + MARGIN_MS : BROWSER_START_LIMIT_MS,
      unlessAborted(signal, reported),
    );
    if (report === TIMED_OUT)
      throw new Failure('unresponsive', 'The daemon did not finish starting. `browsecli stop` ends it.');
    if (report.state === 'failed') throw Failure.from(report.error);
    return report.state === 'ready' ? report.notes : undefined;
  } finally {
    daemon.stdout.destroy();
    daemon.stderr.destroy();
    daemon.unref();
  }
}
