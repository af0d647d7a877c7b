import { toErrorData } from '../../system/errors';
import type { Status } from '../../protocol/messages';
import type { FileResult } from '../../protocol/outcome';
import type { SessionId } from '../../protocol/launch';
import { readRecord, remove, sweep, whyEnded } from '../../sessions/record';
import { withLock } from '../../system/lock';
import { isAlive, isCertain, isSuspended, signalProcess, waitUntilGone } from '../../system/processes';
import { endDebugger } from './debugger';
import { request } from './request';
import { checkedFiles, describe } from './session';

/** A daemon that works sends a heartbeat every second. */
const SILENCE_LIMIT_MS = 3000;
const EXIT_LIMIT_MS = 2000;

export interface Stopped {
  session: string;
  wasRunning: boolean;
  files: FileResult[];
  notes: string[];
  /** For each result that is not where it was wanted: why, and where it is if it was kept. */
  unsaved: string[];
}

/** Gives `undefined` when the session is not running. */
export async function statusOf(id: SessionId, signal: AbortSignal): Promise<Status | undefined> {
  const { socket, log, record } = checkedFiles(id);
  try {
    const reply = await request(socket, { type: 'status' }, { signal, silenceLimitMs: SILENCE_LIMIT_MS });
    return reply?.type === 'status' ? reply.status : undefined;
  } catch (error) {
    const { code } = toErrorData(error);
    if (code === 'crashed') return undefined;
    const frozen = code === 'unresponsive' && readRecord(record);
    if (!frozen) throw error;
    const unknown = { serverPid: null, browserPid: null, args: [], version: '', uptimeMs: 0 };
    return {
      session: id.name,
      kind: frozen.launch.kind,
      state: 'unresponsive',
      pid: frozen.daemon.pid,
      socket,
      log,
      ...unknown,
    };
  }
}

/** Returns when every process of the session is gone, whatever state it was in. What `debug` still owes runs first. */
export async function stopSession(id: SessionId): Promise<Stopped> {
  const owed = await endDebugger(id);
  const stopped = await stopDaemon(id);
  return { ...stopped, notes: [...owed.notes, ...stopped.notes], unsaved: [...owed.unsaved, ...stopped.unsaved] };
}

/** Ends the daemon, its server and its browser. */
export async function stopDaemon(id: SessionId): Promise<Stopped> {
  const files = checkedFiles(id);
  const before = readRecord(files.record);
  let daemon = before?.daemon;
  const stopped: Stopped = {
    session: id.name,
    wasRunning: Boolean(before && isAlive(before.daemon)),
    files: [],
    notes: [],
    unsaved: [],
  };
  let answered = false;
  // A suspended daemon can still save its recordings and the profile.
  if (daemon && isSuspended(daemon.pid)) signalProcess(daemon, 'SIGCONT');
  try {
    const reply = await request(files.socket, { type: 'stop' }, { silenceLimitMs: SILENCE_LIMIT_MS });
    if (reply?.type === 'stopped') {
      answered = true;
      Object.assign(stopped, { wasRunning: true, files: reply.files, notes: reply.notes, unsaved: reply.unsaved });
    }
    if (!reply && daemon && !isCertain(daemon)) daemon = undefined;
    if (daemon) await waitUntilGone([daemon], EXIT_LIMIT_MS);
  } catch (error) {
    if (toErrorData(error).code === 'unresponsive') stopped.notes.push('The daemon did not answer, and was killed.');
  }
  if (daemon) {
    signalProcess(daemon, 'SIGKILL');
    await waitUntilGone([daemon], EXIT_LIMIT_MS);
  }
  await withLock(files.lock, async () => {
    const left = readRecord(files.record);
    // Someone else may have started the session again by now.
    if (left && isAlive(left.daemon)) return;
    if (left && !stopped.wasRunning)
      stopped.notes.push(
        `The ${describe(id)} had ended already: ${whyEnded(left)}. See \`browsecli logs ${id.name}\`.`,
      );
    if (left && !answered) Object.assign(stopped, { files: left.saved ?? [], unsaved: left.unsaved ?? [] });
    await sweep(files, left);
    remove(files.record);
    if (left?.launch.owner) remove(files.log);
  });
  return stopped;
}
