import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { poll } from './time';
import { killWindowsTree } from './windows-tree';

/** A pid alone may have been reused. With the start time it names one process for good. */
export interface ProcessId {
  pid: number;
  started: string;
  /** A child that this process puts in a group of its own is not ours to end, such as the user's own browser. */
  sparesDetached?: boolean;
}

interface ProcessEntry extends ProcessId {
  parent: number;
  group: number;
  suspended: boolean;
}

const LINUX = process.platform === 'linux';
const WINDOWS = process.platform === 'win32';

function fromProc(pid: number): ProcessEntry[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    // A zombie has ended; in a container there may be nobody to collect it.
    if (fields[0] === 'Z' || fields[0] === 'X') return [];
    return [
      { pid, parent: Number(fields[1]), group: Number(fields[2]), started: fields[19]!, suspended: fields[0] === 'T' },
    ];
  } catch {
    return [];
  }
}

function fromPs(selection: string[]): ProcessEntry[] {
  const env = { ...process.env, LC_ALL: 'C', TZ: 'UTC' };
  const { stdout } = spawnSync('ps', [...selection, '-o', 'pid=,ppid=,pgid=,stat=,lstart='], { encoding: 'utf8', env });
  return stdout.split('\n').flatMap((line) => {
    const [pid, parent, group, state, ...started] = line.trim().split(/\s+/);
    if (!state || state.startsWith('Z')) return [];
    return [
      {
        pid: Number(pid),
        parent: Number(parent),
        group: Number(group),
        started: started.join('-'),
        suspended: state.startsWith('T'),
      },
    ];
  });
}

function allProcesses(): ProcessEntry[] {
  return LINUX ? readdirSync('/proc').flatMap((name) => (Number(name) ? fromProc(Number(name)) : [])) : fromPs(['-A']);
}

/** Those no older than `since` that have inherited the environment variable `name`. Only Linux tells. */
export function markedProcesses(name: string, since: ProcessId): ProcessId[] {
  return (LINUX ? allProcesses() : []).filter(({ pid, started }) => {
    if (Number(started) < Number(since.started)) return false;
    try {
      return readFileSync(`/proc/${pid}/environ`).includes(`${name}=`);
    } catch {
      return false;
    }
  });
}

export function pidExists(pid: number): boolean {
  if (LINUX) return fromProc(pid).length > 0;
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export function identify(pid: number): ProcessId | undefined {
  if (WINDOWS) return pidExists(pid) ? { pid, started: '' } : undefined;
  const [entry] = LINUX ? fromProc(pid) : fromPs(['-p', String(pid)]);
  return entry && { pid, started: entry.started };
}

/** Whether it was stopped by Ctrl-Z or SIGSTOP. */
export function isSuspended(pid: number): boolean {
  return !WINDOWS && (LINUX ? fromProc(pid) : fromPs(['-p', String(pid)])).some(({ suspended }) => suspended);
}

export function thisProcess(): ProcessId {
  return identify(process.pid)!;
}

export function isAlive(id: ProcessId): boolean {
  return identify(id.pid)?.started === id.started;
}

/** On Windows no start time is read, so an id that was kept on disk may name a stranger by now. */
export function isCertain(id: ProcessId): boolean {
  return id.started !== '';
}

export function formatProcessId({ pid, started }: ProcessId): string {
  return `${pid}_${started.replaceAll(':', '.')}`;
}

export function parseProcessId(text: string): ProcessId {
  const [pid, started = ''] = text.split('_');
  return { pid: Number(pid), started: started.replaceAll('.', ':') };
}

/**
 * The living among `roots`, their descendants, and the members of the process groups that they lead. `groups` adds
 * groups whose leader may have died; only a caller that saw it alive just now can be sure that the id is still its own.
 */
export function processTrees(roots: ProcessId[], groups: number[] = []): ProcessId[] {
  const living = roots.filter(isAlive);
  if (WINDOWS || living.length + groups.length === 0) return living.filter(({ pid }) => pid !== process.pid);
  const table = allProcesses();
  const found = new Map(living.map((id) => [id.pid, id]));
  const add = (entry: ProcessEntry): void => void (found.has(entry.pid) || found.set(entry.pid, entry));
  for (const entry of table) if (groups.includes(entry.group)) add(entry);
  for (const { pid, sparesDetached } of found.values()) {
    for (const entry of table) {
      const spared = sparesDetached && entry.group === entry.pid;
      if ((entry.parent === pid && !spared) || entry.group === pid) add(entry);
    }
  }
  found.delete(process.pid);
  return [...found.values()];
}

export async function waitUntilGone(ids: ProcessId[], timeoutMs: number): Promise<boolean> {
  const until = performance.now() + timeoutMs;
  return poll(() => !ids.some(isAlive), Boolean, { until, longestPauseMs: 20 });
}

export function signalProcess(id: ProcessId, signal: NodeJS.Signals): void {
  if (!isAlive(id)) return;
  try {
    if (WINDOWS && !id.sparesDetached) killWindowsTree(id.pid);
    else process.kill(id.pid, signal);
  } catch {
    // It ended by itself in the meantime.
  }
}

/** Gives the trees `graceMs` to end by themselves, kills what is left, and returns when all are gone. */
export async function endProcessTrees(roots: ProcessId[], graceMs: number): Promise<void> {
  const members = processTrees(roots);
  if (await waitUntilGone(members, graceMs)) return;
  const left = processTrees(members);
  for (const member of left) signalProcess(member, 'SIGKILL');
  await waitUntilGone(left, 2000);
}
