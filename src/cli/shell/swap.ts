import { spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { packagePath } from '../../system/build';
import { messageOf } from '../../system/errors';

/** Holds a `browsecli` that is always the launcher. */
const LAUNCHER_FOLDER = packagePath('dist', 'launcher');
const LAUNCHER = packagePath('dist', 'launcher', 'browsecli');
/** What package managers link to. It ships as a Node script, which is all that Windows can run. */
const BIN = packagePath('dist', 'bin', 'browsecli');

/** Why the launcher would not run here, or would gain nothing. */
export function launcherObstacle(): string | undefined {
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

export function binIsLauncher(): boolean {
  return readFileSync(BIN, 'utf8').startsWith('#!/bin/sh');
}

/** Puts the launcher in the bin's place. Gives the reason if it did not. */
export function swapInLauncher(): string | undefined {
  if (binIsLauncher()) return undefined;
  const obstacle = launcherObstacle();
  if (obstacle) return obstacle;
  // The bin may be a hard link into a package manager's store, so it is replaced and never written to.
  const copy = `${BIN}.${process.pid}`;
  try {
    copyFileSync(LAUNCHER, copy);
    renameSync(copy, BIN);
    return undefined;
  } catch (error) {
    rmSync(copy, { force: true });
    return `its folder cannot be written (${messageOf(error)})`;
  }
}
