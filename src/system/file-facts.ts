import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  lstatSync,
  openSync,
  readlinkSync,
  readSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';

const HEAD_BYTES = 1024;

/** The beginning of a regular file, which is enough to tell who wrote it. */
export function headOf(path: string): string {
  const file = openSync(path, 'r');
  try {
    const buffer = Buffer.alloc(HEAD_BYTES);
    return buffer.toString('utf8', 0, readSync(file, buffer));
  } finally {
    closeSync(file);
  }
}

/** Where a write to this path would land, also if nothing is there yet, or a link that leads nowhere. */
export function landingPlace(path: string): string {
  // This throws on a ring of links, which would never end below.
  if (statSync(path, { throwIfNoEntry: false }) || dirname(path) === path) return realpathSync.native(path);
  const folder = landingPlace(dirname(path));
  return lstatSync(path, { throwIfNoEntry: false })
    ? landingPlace(resolve(folder, readlinkSync(path)))
    : join(folder, basename(path));
}

export function isWithin(folder: string, path: string): boolean {
  return join(path, sep).startsWith(join(folder, sep));
}

/** Throws if no file could be put in this folder. It makes nothing. */
export function requireWritableFolder(folder: string): void {
  if (!existsSync(folder) && dirname(folder) !== folder) return requireWritableFolder(dirname(folder));
  if (!statSync(folder).isDirectory()) throw new Error(`${folder} is not a folder`);
  accessSync(folder, constants.W_OK);
}
