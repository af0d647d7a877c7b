// Installs apps on first use, outside the clone. Each function gives the folder of the programs.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

// Root's apps run as another user, who cannot read root's home.
const cache = process.getuid() === 0 ? '/var/cache' : join(homedir(), '.cache');
const base = resolve(process.env.APPS_PREFIX ?? join(cache, 'browsecli-apps'));

function install(command, args, advice) {
  const { status, error } = spawnSync(command, args, { stdio: ['ignore', 2, 2] });
  if (status === 0) return;
  console.error(`${command} ${args.join(' ')} failed. ${error?.message ?? ''}\n${advice}`);
  process.exit(1);
}

function fromConda(prefix, programs, packages, bin = join(prefix, 'bin')) {
  if (programs.every((name) => existsSync(join(bin, name)))) return bin;
  const verb = existsSync(join(prefix, 'conda-meta')) ? 'install' : 'create';
  const args = [verb, '--yes', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge', ...packages];
  install('micromamba', args, `Install micromamba, or make ${prefix} a conda prefix that has these packages.`);
  return bin;
}

/** Gitea and JupyterLab. APPS_PREFIX names another conda prefix. */
export const installApps = () =>
  fromConda(base, ['gitea', 'jupyter-lab'], ['gitea=1.25', 'git', 'jupyterlab=4.6', 'ipykernel']);

/** One app from conda-forge, in a prefix of its own beside that of `installApps`. */
export const installFromConda = (name, version, program = name) =>
  fromConda(`${base}-${name}`, [program], [`${name}=${version}`]);

export const installNode = (major) => fromConda(`${base}-node-${major}`, ['node'], [`nodejs=${major}`]);

export function installWindowsNode(major) {
  const prefix = `${base}-node-${major}-win-64`;
  return fromConda(prefix, ['node.exe'], ['--platform=win-64', `nodejs=${major}`], prefix);
}

export function installFromNpm(name, version, program = name) {
  const prefix = `${base}-${program}-${version}`;
  const bin = join(prefix, 'node_modules/.bin');
  const args = ['install', '--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund', `${name}@${version}`];
  if (!existsSync(join(bin, program))) install('npm', args, `Check that ${prefix} can be written.`);
  return bin;
}
