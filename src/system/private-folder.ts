import { chmodSync, lstatSync, mkdirSync } from 'node:fs';
import { Failure, messageOf } from './errors';

/** Makes the folder if need be, and refuses one that another user could have prepared. */
export function ensurePrivateFolder(path: string, remedy: string): string {
  const refuse = (why: string): never => {
    throw new Failure('config', `Cannot use the folder ${path}: ${why}. ${remedy}`);
  };
  let stat;
  try {
    stat = lstatSync(path, { throwIfNoEntry: false });
    if (!stat) mkdirSync(path, { recursive: true, mode: 0o700 });
    stat ??= lstatSync(path);
  } catch (error) {
    return refuse(messageOf(error));
  }
  if (stat.isSymbolicLink()) refuse('it is a symbolic link');
  if (!stat.isDirectory()) refuse('it is not a folder');
  if (!process.getuid) return path;
  if (stat.uid !== process.getuid()) refuse(`it belongs to another user (uid ${stat.uid})`);
  if (stat.mode & 0o002) refuse('every user can write to it');
  if (stat.mode & 0o077) chmodSync(path, 0o700);
  return path;
}

export function ensureRuntimeFolder(path: string): string {
  return ensurePrivateFolder(path, 'Remove it, or set BROWSECLI_RUNTIME_DIR to a folder of your own.');
}
