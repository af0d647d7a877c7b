import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { Project } from './project-file';

export const CONFIG_NAME = 'browsecli.yaml';

function isRepositoryRoot(folder: string): boolean {
  return ['.git', '.hg', '.jj'].some((name) => existsSync(join(folder, name)));
}

/** The folder of `browsecli.yaml`, else the repository's root, else this folder. */
export function projectFolder(): string {
  const file = findConfigFile();
  if (file) return dirname(file);
  for (let folder = process.cwd(); folder !== dirname(folder); folder = dirname(folder))
    if (isRepositoryRoot(folder)) return folder;
  return process.cwd();
}

/**
 * The file can name programs to run, so the search keeps to folders that the user answers for: it ends at the
 * repository's root or the home folder, and never enters a folder that everyone can write to.
 */
export function findConfigFile(from = process.cwd()): string | undefined {
  if (process.env.BROWSECLI_CONFIG) return resolve(process.env.BROWSECLI_CONFIG);
  for (let folder = from; ; folder = dirname(folder)) {
    if (process.platform !== 'win32' && statSync(folder).mode & 0o002) return undefined;
    if (existsSync(join(folder, CONFIG_NAME))) return join(folder, CONFIG_NAME);
    if (isRepositoryRoot(folder) || folder === homedir() || folder === dirname(folder)) return undefined;
  }
}

/** The YAML parser and the schema are loaded only where there is a file. */
export async function loadProject(): Promise<Project | undefined> {
  const file = findConfigFile();
  return file === undefined ? undefined : new (await import('./project-file')).Project(file);
}
