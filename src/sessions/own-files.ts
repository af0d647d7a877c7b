import { lstatSync, readdirSync, type Stats } from 'node:fs';
import { Failure } from '../system/errors';
import { headOf } from '../system/file-facts';
import type { SessionFiles } from './files';

type Test = (stats: Stats, path: string) => boolean;

const isEmptyFile: Test = (stats) => stats.isFile() && stats.size === 0;
const fileThatBegins =
  (head: RegExp): Test =>
  (stats, path) =>
    stats.isFile() && head.test(headOf(path));
const folderOf =
  (entry: RegExp): Test =>
  (stats, path) =>
    stats.isDirectory() && readdirSync(path).every((name) => entry.test(name));

/** A file is empty for a moment while it is written. */
const IS_OURS: Record<Exclude<keyof SessionFiles, 'folder'>, Test> = {
  record: fileThatBegins(/^(\{"launch":|\0|$)/),
  log: fileThatBegins(/^(\d{4}-\d\d-\d\dT[\d:.]+Z |\0|$)/),
  pid: fileThatBegins(/^(\d+\n|\0*)$/),
  socket: (stats, path) => process.platform === 'win32' || stats.isSocket() || isEmptyFile(stats, path),
  lock: folderOf(/^\d+_/),
  shell: folderOf(/^(calls(\.new)?|[\d-]+\.(in|out|stdout))$/),
};

function isForeign(path: string, isOurs: Test): boolean {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats !== undefined && !isOurs(stats, path);
  } catch {
    // A daemon has just removed it, or the folder is unusable, which its own check says better.
    return false;
  }
}

/** The runtime folder may be one of the user's, where the session `package` would take `package.json` for its record. */
export function refuseForeignFiles(files: SessionFiles): void {
  for (const [kind, isOurs] of Object.entries(IS_OURS)) {
    const path = files[kind as keyof typeof IS_OURS];
    if (isForeign(path, isOurs))
      throw new Failure(
        'config',
        `The session needs the name ${path}, and what is there is not browsecli's. Move it away, or set BROWSECLI_RUNTIME_DIR to an empty folder.`,
      );
  }
}
