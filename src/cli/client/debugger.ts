// How a client finds, starts and ends a session's debugger: the process that keeps a stopped flow between commands.
import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import type { SessionId } from '../../protocol/launch';
import { sessionFiles, type SessionFiles } from '../../sessions/files';
import { remove } from '../../sessions/record';
import { runtimeFolder } from '../../sessions/runtime-folder';
import { packagePath } from '../../system/build';
import { withoutModuleHooks } from '../../system/node-options';
import { Failure, ignore } from '../../system/errors';
import { withLock } from '../../system/lock';
import {
  formatProcessId,
  identify,
  isAlive,
  isCertain,
  parseProcessId,
  signalProcess,
  waitUntilGone,
  isSuspended,
  type ProcessId,
} from '../../system/processes';
import { request } from './request';
import { checkedFiles } from './session';

const EXIT_LIMIT_MS = 2000;

/** They have a hash for a name, which no session's own files can have. */
export function debuggerFiles(id: SessionId): SessionFiles {
  checkedFiles(id);
  return sessionFiles({ name: id.name, configFile: `debugger of ${id.configFile ?? 'a browser'}` });
}

function processOf({ pid }: SessionFiles): ProcessId | undefined {
  try {
    return parseProcessId(readFileSync(pid, 'utf8'));
  } catch {
    return undefined;
  }
}

export function removeDebuggerFiles({ socket, pid }: SessionFiles): void {
  if (process.platform !== 'win32') remove(socket);
  remove(pid);
}

/** Returns when the session has a debugger that listens. */
export function ensureDebugger(id: SessionId): Promise<void> {
  const files = debuggerFiles(id);
  return withLock(files.lock, async () => {
    const known = processOf(files);
    if (known && isAlive(known)) return;
    removeDebuggerFiles(files);
    const child = spawn(process.execPath, [packagePath('dist', 'debugger.cjs'), id.name], {
      detached: true,
      windowsHide: true,
      stdio: ['ignore', 'pipe', 'ignore'],
      env: { ...process.env, NODE_OPTIONS: withoutModuleHooks(), BROWSECLI_RUNTIME_DIR: runtimeFolder() },
    });
    await new Promise((ready, reject) => {
      const fail = (): void =>
        reject(new Failure('start-failed', 'The process that keeps a stopped flow did not start.'));
      child.once('error', fail).once('exit', fail).stdout.once('data', ready);
    });
    writeFileSync(files.pid, formatProcessId(identify(child.pid!)!), { mode: 0o600 });
    child.stdout.destroy();
    child.unref();
  });
}

/** Has the debugger, if there is one, run what its flow owes and end the app. `unsaved` tells of what failed. */
export async function endDebugger(id: SessionId): Promise<{ notes: string[]; unsaved: string[] }> {
  const files = debuggerFiles(id);
  const known = processOf(files);
  if (!known) return { notes: [], unsaved: [] };
  if (isSuspended(known.pid)) signalProcess(known, 'SIGCONT');
  const reply = await request(files.socket, { type: 'stop' }).catch(ignore);
  if (reply || isCertain(known)) {
    if (!(await waitUntilGone([known], EXIT_LIMIT_MS))) signalProcess(known, 'SIGKILL');
    await waitUntilGone([known], EXIT_LIMIT_MS);
  }
  const wasKilled = processOf(files)?.pid === known.pid;
  if (wasKilled) removeDebuggerFiles(files);
  if (reply?.type === 'stopped') return reply;
  const lost = 'The process that kept the stopped flow was killed, so its `finally` and the teardown did not run.';
  return { notes: wasKilled ? [lost] : [], unsaved: [] };
}
