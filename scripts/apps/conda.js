import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

const PACKAGES = ['gitea=1.25', 'git', 'jupyterlab=4.6', 'ipykernel'];
// Root's apps run as another user, who cannot read root's home.
const cache = process.getuid() === 0 ? '/var/cache' : join(homedir(), '.cache');

/** Gives the folder of the apps' programs, which it installs on first use. APPS_PREFIX names another conda prefix. */
export function installApps() {
  const prefix = resolve(process.env.APPS_PREFIX ?? join(cache, 'browsecli-apps'));
  const bin = join(prefix, 'bin');
  if (['gitea', 'jupyter-lab'].every((name) => existsSync(join(bin, name)))) return bin;
  const verb = existsSync(join(prefix, 'conda-meta')) ? 'install' : 'create';
  const args = [verb, '--yes', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge', ...PACKAGES];
  const { status, error } = spawnSync('micromamba', args, { stdio: ['ignore', 2, 2] });
  if (status === 0) return bin;
  console.error(`micromamba ${args.join(' ')} failed. ${error?.message ?? ''}`);
  console.error('Install micromamba, or set APPS_PREFIX to a conda prefix that has these packages.');
  process.exit(1);
}
