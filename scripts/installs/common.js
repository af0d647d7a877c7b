// What the trials of package managers and of Windows share.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { env, must, processesWith, root, run, serve, work } from '../../bench/common.js';

const LEAVE_LIMIT_MS = 5000;

/** The user's own environment, without what `npm run` has added to it. */
export const userEnv = {
  ...Object.fromEntries(Object.entries(env).filter(([name]) => !/^(npm_|CI$|INIT_CWD$|NODE$)/.test(name))),
  PATH: env.PATH.split(delimiter)
    .filter((folder) => !/node_modules.\.bin|node-gyp-bin/.test(folder))
    .join(delimiter),
  NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
  npm_config_registry: (await must(run('npm', ['config', 'get', 'registry']))).stdout,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

export const site = await serve({
  '/': '<title>Shop</title><a href="/account">Sign in</a>',
  '/account': '<title>Account</title><h1>Your account</h1>',
});

/** Gives the path of the packed file. */
export async function pack() {
  const { stdout } = await must(run('npm', ['pack', '--silent', '--pack-destination', work], { cwd: root }));
  return join(work, stdout);
}

/** The README's example. `whileRunning` comes just before the stop. */
export async function mainJob(browsecli, folder, { startFlags, screenshotFlags = [], whileRunning }) {
  await browsecli('start', ...startFlags);
  try {
    await browsecli('navigate', site);
    await browsecli('click', 'text=Sign in');
    await browsecli('expect', 'text', 'h1', 'Your account');
    await assert.rejects(browsecli('expect', 'title', 'Shop', '--timeout', '100ms'), /Exit 1:/);
    await browsecli('screenshot', '--filename', 'shot.png', ...screenshotFlags);
    assert.equal(readFileSync(join(folder, 'shot.png'), 'latin1').slice(1, 4), 'PNG');
    await whileRunning?.();
  } finally {
    await browsecli('stop');
  }
}

/** Fails if a process with `mark` in its environment stays, and ends it, so that the next trial starts clean. */
export async function expectNothingLeft(mark, isOurs = () => true) {
  const left = () => processesWith(mark).filter(isOurs);
  for (const until = Date.now() + LEAVE_LIMIT_MS; left().length > 0 && Date.now() < until;) await delay(100);
  const stayed = left();
  for (const { pid } of stayed) process.kill(Number(pid), 'SIGKILL');
  const lines = stayed.map(({ command }) => command.replaceAll('\0', ' ').slice(0, 200));
  if (lines.length > 0) throw new Error(`Processes were left:\n${lines.join('\n')}`);
}

/** Gives a table's cells for the outcome and the seconds. A failure is printed at once, and sets the exit code. */
export async function trial(name, body) {
  const began = performance.now();
  const outcome = await body().then(
    () => 'passed',
    (error) => {
      console.error(error.message);
      process.exitCode = 1;
      return 'FAILED';
    },
  );
  console.error(`${name}: ${outcome}`);
  return [outcome, Math.round((performance.now() - began) / 1000)];
}
