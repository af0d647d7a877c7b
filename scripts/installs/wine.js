// A project with browsecli installed, on the Windows build of Node under Wine.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { must, run, work } from '../../bench/common.js';
import { installWindowsNode } from '../apps/install.js';
import { expectNothingLeft, pack, userEnv } from './common.js';

const COMMAND_LIMIT_MS = 180_000;

if (spawnSync('wine', ['--version']).error) {
  console.error('This needs Wine. On Debian, run `sudo apt-get install wine wine64`.');
  process.exit(2);
}

export const project = join(work, 'my project');
const node = installWindowsNode(22);
export const onWindows = (path) => `Z:${path.replaceAll('/', '\\')}`;

// A user of Windows has neither a runtime folder nor a temp folder of Linux's.
const { BROWSECLI_RUNTIME_DIR, TMPDIR, NODE_EXTRA_CA_CERTS, ...inherited } = userEnv;
const env = {
  ...inherited,
  CI: '1',
  WINEPREFIX: join(work, 'wine'),
  WINEPATH: onWindows(node),
  WINEDEBUG: '-all',
  // Wine would ask to download these.
  WINEDLLOVERRIDES: 'mscoree,mshtml=',
};
process.prependListener('exit', () => spawnSync('wineserver', ['--kill'], { env }));

export function write(name, content) {
  mkdirSync(dirname(join(project, name)), { recursive: true });
  writeFileSync(join(project, name), content);
}

export const read = (name) => readFileSync(join(project, name), 'utf8');

/** The output goes through files, since Node under Wine cannot write to a pipe of Linux's. */
export async function wine(...args) {
  const files = ['stdout', 'stderr'].map((name) => join(work, name));
  const outputs = files.map((file) => openSync(file, 'w'));
  const child = spawn('wine', args, { cwd: project, env, stdio: ['ignore', ...outputs], timeout: COMMAND_LIMIT_MS });
  outputs.forEach((fd) => closeSync(fd));
  const [code, signal] = await once(child, 'exit');
  const [stdout, stderr] = files.map((file) => readFileSync(file, 'utf8').trimEnd());
  return { code: code ?? signal, stdout, stderr };
}

const SHIM = 'node_modules/.bin/browsecli.cmd';
export const browsecli = (...args) => must(wine('cmd', '/c', SHIM.replaceAll('/', '\\'), ...args));

/** Wine's own services stay until Wine ends. */
export const expectNoWindowsProcess = () =>
  expectNothingLeft(`WINEPREFIX=${env.WINEPREFIX}`, ({ command }) =>
    /^[^\0]*\b(node|cmd|wmic|taskkill)(\.exe)?\0/i.test(command),
  );

export async function installUnderWine() {
  write('package.json', '{ "name": "project", "private": true }');
  const forWindows = ['--os=win32', '--cpu=x64', '--no-bin-links'];
  await must(run('npm', ['install', ...forWindows, await pack()], { cwd: project, env: userEnv }));
  await must(wine('wineboot', '--init'));
  await must(wine('winecfg', '-v', 'win10'));
  // Windows's own npm writes the shims.
  await must(wine('node', onWindows(join(node, 'node_modules/npm/bin/npm-cli.js')), 'rebuild'));
  // Wine's cmd stops at this trick, with which every shim of npm's avoids the question "Terminate batch job?".
  const trick = 'endLocal & goto #_undefined_# 2>NUL || title %COMSPEC% & ';
  assert(read(SHIM).includes(trick), `npm's shim has changed:\n${read(SHIM)}`);
  write(SHIM, read(SHIM).replace(trick, ''));
}
