import { spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { packagePath } from '../../system/build';
import { messageOf } from '../../system/errors';
import { pnpmShimsOf } from './pnpm-shims';

/** Holds a `browsecli` that is always the launcher. */
const LAUNCHER_FOLDER = packagePath('dist', 'launcher');
const LAUNCHER = packagePath('dist', 'launcher', 'browsecli');
/** What package managers link to. It ships as a Node script, since its first line tells Windows's shims what to run. */
const BIN = packagePath('dist', 'bin', 'browsecli');

/** Why the launcher would not run here, or would gain nothing. */
function launcherObstacle(): string | undefined {
  if (process.platform !== 'linux') return 'the launcher is for Linux';
  const { status, error } = spawnSync(LAUNCHER, [':usable'], { stdio: 'ignore' });
  if (error) return `the launcher cannot be run (${messageOf(error)})`;
  return status === 0 ? undefined : 'the launcher needs bash 4 or later, mkfifo and node on the PATH';
}

/** The change to a job's environment, if the launcher runs here. */
export function launcherFirstOnPath(): { PATH?: string } {
  const { PATH } = process.env;
  return PATH && !LAUNCHER_FOLDER.includes(':') && !launcherObstacle() ? { PATH: `${LAUNCHER_FOLDER}:${PATH}` } : {};
}

/** A file may be a hard link into a package manager's store, or be running, so it is replaced and never written to. */
function replace(path: string, make: (draft: string) => void): void {
  const draft = `${path}.${process.pid}`;
  try {
    make(draft);
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** Makes the launcher what the name `browsecli` runs. Gives the reason if it could not. */
export function swapInLauncher(): string | undefined {
  if (process.platform !== 'linux') return launcherObstacle();
  try {
    const isSwapped = readFileSync(BIN, 'utf8').startsWith('#!/bin/sh');
    const shims = pnpmShimsOf(BIN);
    const obstacle = isSwapped && shims.length === 0 ? undefined : launcherObstacle();
    if (obstacle) return obstacle;
    if (!isSwapped) replace(BIN, (draft) => copyFileSync(LAUNCHER, draft));
    for (const { path, target } of shims) replace(path, (draft) => symlinkSync(target, draft));
    return process.versions.pnp ? "Yarn's Plug'n'Play hands every command to Node" : undefined;
  } catch (error) {
    return `its folder cannot be written (${messageOf(error)}). Run \`browsecli install\` once as the folder's owner`;
  }
}
