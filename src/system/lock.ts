import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Failure, ignore, isOutOfSpace, runtimeFolderFull } from './errors';
import { formatProcessId, isAlive, isSuspended, parseProcessId, thisProcess } from './processes';
import { poll } from './time';

const PATIENCE_MS = 20_000;

/**
 * A lock across processes: a folder whose one entry names the holder. A rename onto it works only while it is
 * empty or absent. A dead holder's entry is removed by name, so breaking a stale lock can never break a fresh one,
 * and nobody waits out a staleness period as with locks that go by age.
 */
export async function withLock<Value>(path: string, work: () => Promise<Value>): Promise<Value> {
  const holder = formatProcessId(thisProcess());
  const bid = makeBid(path, holder);
  const until = performance.now() + PATIENCE_MS;
  if (!(await poll(() => take(bid, path) || (breakIfStale(path) && take(bid, path)), Boolean, { until }))) {
    rmSync(bid, { recursive: true, force: true });
    throw heldTooLong(path);
  }
  try {
    return await work();
  } finally {
    release(path, holder);
  }
}

function makeBid(path: string, holder: string): string {
  let bid: string | undefined;
  try {
    bid = mkdtempSync(`${path}-`);
    mkdirSync(join(bid, holder));
    return bid;
  } catch (error) {
    if (bid) rmSync(bid, { recursive: true, force: true });
    throw isOutOfSpace(error) ? runtimeFolderFull(dirname(path)) : error;
  }
}

function heldTooLong(path: string): Failure {
  const { pid } = parseProcessId(attempt(() => readdirSync(path)[0]) ?? '');
  return new Failure(
    'unresponsive',
    pid && isSuspended(pid)
      ? `A process that is suspended, as by Ctrl-Z, holds ${path}. \`kill -CONT ${pid}\` resumes it.`
      : `Another process has held ${path} for too long. Its pid is in that folder.`,
  );
}

function take(bid: string, path: string): boolean {
  return attempt(() => (renameSync(bid, path), true)) ?? false;
}

function breakIfStale(path: string): boolean {
  const [holder] = attempt(() => readdirSync(path)) ?? [];
  if (holder && isAlive(parseProcessId(holder))) return false;
  release(path, holder);
  return true;
}

function release(path: string, holder: string | undefined): void {
  if (holder) rmSync(join(path, holder), { recursive: true, force: true });
  attempt(() => rmdirSync(path));
}

// Each of these steps fails when another process got there first, which is no error.
function attempt<Value>(step: () => Value): Value | undefined {
  try {
    return step();
  } catch {
    return ignore();
  }
}
