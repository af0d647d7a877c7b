import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** Runs a step of the set-up in the clone. Its output goes to stderr, because scripts read the stdout of `npm pack`. */
export function run(command, ...args) {
  const shell = process.platform === 'win32' && command === 'npm';
  const { status, error } = spawnSync(command, args, { stdio: ['ignore', 2, 2], shell });
  if (status === 0) return;
  console.error(`${command} ${args.join(' ')} failed. ${error?.message ?? ''}`);
  process.exit(1);
}

export function installDependencies() {
  // npm hands its own flags down to scripts, so those of `npm install --global` and `npm pack --dry-run` are undone.
  const here = ['--global=false', '--location=project', '--prefix=.', '--dry-run=false'];
  run('npm', 'ci', ...here, '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund');
}
