// Runs the Gitea suite and the JupyterLab script in e2e/apps, each on an app with no data.
// Usage: [RUNS=20] npm run apps -- [gitea] [jupyterlab] [--busy]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { installApps } from './apps/install.js';
import { startGitea } from './apps/gitea.js';
import { startJupyterLab } from './apps/jupyterlab.js';
import { keepCoresBusy } from './busy-cores.js';

const inClone = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const program = inClone('dist/browsecli.cjs');

const suite = (name) => (url) =>
  spawn(program, ['test', '--headless', '--base-url', url], { cwd: inClone(`e2e/apps/${name}`), stdio: 'inherit' });

const script = (name) => (url) => {
  // Through the shell function, commands follow each other too fast for any race to stay hidden.
  const job = ['bash', '-c', 'eval "$("$2" shell-init bash)"; . "$0" "$1"', inClone(`e2e/apps/${name}.sh`), url];
  return spawn(program, ['exec', '--headless', '--', ...job, program], { stdio: 'inherit' });
};

const APPS = {
  gitea: { start: startGitea, test: suite('gitea') },
  jupyterlab: { start: startJupyterLab, test: script('jupyterlab') },
};

const { values, positionals } = parseArgs({ options: { busy: { type: 'boolean' } }, allowPositionals: true });
const names = positionals.length > 0 ? positionals : Object.keys(APPS);
const runs = Number(process.env.RUNS ?? 1);
if (!names.every((name) => Object.hasOwn(APPS, name)) || !Number.isInteger(runs) || runs < 1) {
  console.error(`Name any of ${Object.keys(APPS).join(', ')}, and give RUNS a whole number from 1.`);
  process.exit(2);
}

const interruption = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => interruption.abort());

async function passes(name, url) {
  if (interruption.signal.aborted) return false;
  const child = APPS[name].test(url);
  interruption.signal.onabort = () => child.kill();
  const [code] = await once(child, 'exit');
  return code === 0;
}

installApps();
if (values.busy) await keepCoresBusy();
for (const name of names) {
  let passed = 0;
  for (let run = 1; run <= runs; run++) {
    const app = await APPS[name].start();
    const began = performance.now();
    const ok = await passes(name, app.url);
    const seconds = ((performance.now() - began) / 1000).toFixed(1);
    await app.stop();
    if (interruption.signal.aborted) process.exit(130);
    console.log(`${name}, run ${run}: ${ok ? 'passed' : 'FAILED'} in ${seconds} s`);
    passed += Number(ok);
  }
  console.log(`${name}: ${passed} of ${runs} passed`);
  if (passed < runs) process.exitCode = 1;
}
