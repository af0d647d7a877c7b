import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isOutOfSpace, runtimeFolderFull } from '../system/errors';
import { endProcessTrees, isAlive, isCertain, type ProcessId } from '../system/processes';
import type { Launch } from '../protocol/launch';
import type { FileResult } from '../protocol/outcome';
import { formerRuntimeFolder, runtimeFolder } from './runtime-folder';
import type { SessionFiles } from './files';

/**
 * What a session leaves on disk so that its successor can clean up after it and start with the same options.
 * A clean stop deletes it, so a record with no daemon means that pages were lost.
 */
export interface SessionRecord {
  launch: Launch;
  daemon: ProcessId;
  children: ProcessId[];
  workFolder?: string;
  /** Why the daemon left, if it lived to say so. */
  endedBecause?: string;
  /** The recordings that it saved as it left. */
  saved?: FileResult[];
  /** The results that are lost with it, or are not where they were wanted. */
  unsaved?: string[];
}

export function readRecord(path: string): SessionRecord | undefined {
  try {
    const record = JSON.parse(readFileSync(path, 'utf8')) as SessionRecord;
    return record.launch.id && record.daemon && record.children ? record : undefined;
  } catch {
    return undefined;
  }
}

export function writeRecord(path: string, record: SessionRecord): void {
  try {
    writeFileSync(`${path}.new`, JSON.stringify(record), { mode: 0o600 });
  } catch (error) {
    remove(`${path}.new`);
    throw isOutOfSpace(error) ? runtimeFolderFull(dirname(path)) : error;
  }
  renameSync(`${path}.new`, path);
}

export function allRecords(): SessionRecord[] {
  const former = formerRuntimeFolder();
  return [...recordsIn(runtimeFolder()), ...(former ? recordsIn(former).filter(({ daemon }) => isAlive(daemon)) : [])];
}

function recordsIn(folder: string): SessionRecord[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith('.json')).flatMap((name) => readRecord(join(folder, name)) ?? []);
}

export function whyEnded(record: SessionRecord): string {
  return record.endedBecause ?? 'its daemon was killed';
}

/** Why it ended and what became of its recordings, with no full stop at the end. */
export function whatWasLost(record: SessionRecord): string {
  const saved = record.saved?.map(({ path }) => `Saved ${path}`) ?? [];
  return [whyEnded(record), ...saved, ...(record.unsaved ?? [])].map((each) => each.replace(/\.$/, '')).join('. ');
}

export function remove(path: string | undefined): void {
  if (path) rmSync(path, { recursive: true, force: true, maxRetries: 5 });
}

/** A big profile takes seconds to delete, and a daemon's heartbeat must go on meanwhile. */
export async function removeWorkFolder(path: string | undefined): Promise<void> {
  if (path) await rm(path, { recursive: true, force: true, maxRetries: 5 });
}

/** Ends and deletes what a daemon that is gone has left. The log and the record stay. */
export async function sweep(files: SessionFiles, record: SessionRecord | undefined): Promise<void> {
  // A server whose daemon died is closing its browser; a moment's grace lets it write the profile.
  if (record) await endProcessTrees([record.daemon, ...record.children].filter(isCertain), 1000);
  await removeWorkFolder(record?.workFolder);
  remove(files.shell);
  remove(files.pid);
  if (process.platform !== 'win32') remove(files.socket);
}
