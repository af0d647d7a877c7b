import { readFileSync, rmSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { BUILD } from '../../system/build';
import { Failure } from '../../system/errors';
import type { Launch } from '../../protocol/launch';
import type { Invocation } from '../../protocol/messages';
import type { Outcome } from '../../protocol/outcome';
import { sessionFiles, type SessionFiles } from '../../sessions/files';
import type { SessionId } from '../../protocol/launch';
import { refuseForeignFiles } from '../../sessions/own-files';
import { readRecord, whyEnded } from '../../sessions/record';
import { ensureRuntimeFolder } from '../../system/private-folder';
import { readInput } from './input';
import { launchDaemon } from './launch';
import { request } from './request';

const MOST_STARTS = 3;
const CLOSING_PAUSE_MS = 25;

/** A session, and what to start it with if it is not running. */
export interface SessionHandle {
  id: SessionId;
  launch?: () => Promise<Launch>;
}

export interface SendOptions {
  signal: AbortSignal;
  /** Gets what is to be said about starting the session. */
  notes: string[];
  onProgress?: (text: string) => void;
}

/** Nothing in the runtime folder is trusted before the folder is known to be ours. */
export function checkedFiles(id: SessionId): SessionFiles {
  const files = sessionFiles(id);
  refuseForeignFiles(files);
  ensureRuntimeFolder(files.folder);
  return files;
}

export function describe({ name, configFile }: SessionId): string {
  return `${configFile ? 'server' : 'session'} ${name}`;
}

export function notRunning(id: SessionId): Failure {
  const record = readRecord(checkedFiles(id).record);
  const next = id.configFile ? 'The next call starts it.' : '`browsecli start` or `browsecli navigate URL` starts it.';
  const why = record ? `${id.configFile ? '' : ', and its pages are gone'}: ${whyEnded(record)}` : '';
  return new Failure('not-running', `The ${describe(id)} is not running${why}. ${next}`);
}

/** Runs a command in a session. It is sent again only after the daemon has said that it did not run it. */
export async function send(
  handle: SessionHandle,
  invocation: Invocation,
  { signal, notes, onProgress }: SendOptions,
): Promise<Outcome> {
  const { id } = handle;
  const { socket } = checkedFiles(id);
  const command = { ...invocation, type: 'run_command' as const, build: BUILD, session: id.name };
  for (let starts = 0; ;) {
    const reply = await request(socket, command, { signal, onProgress });
    if (reply?.type === 'printed') return readOutcome(reply);
    if (reply?.type === 'declined' && reply.reason === 'closing') await delay(CLOSING_PAUSE_MS);
    else if (reply?.type === 'declined' && reply.reason === 'needs-input')
      command.input = await readInput(signal, reply.patienceMs, notes);
    else if (reply) throw new Failure('usage', 'The session cannot run this command.');
    else if (!handle.launch) throw notRunning(id);
    else if (++starts > MOST_STARTS)
      throw new Failure(
        'start-failed',
        `The ${describe(id)} ends as soon as it starts. \`browsecli logs ${id.name}\` says why.`,
      );
    else {
      const launch = await handle.launch();
      const said = await launchDaemon(launch, signal);
      if (said) notes.push(...(launch.owner ? [] : [`Started the ${describe(id)}.`]), ...said);
    }
  }
}

function readOutcome({ stdout, stdoutFile }: { stdout: string; stdoutFile?: string }): Outcome {
  const text = stdoutFile ? readFileSync(stdoutFile, 'utf8') : stdout;
  if (stdoutFile) rmSync(stdoutFile);
  return JSON.parse(text) as Outcome;
}
