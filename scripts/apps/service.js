import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

const START_MS = 120_000;
const STOP_MS = 20_000;

/** No app is meant to run as root. */
function appUser() {
  if (process.getuid() !== 0) return userInfo();
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return { username: 'nobody', uid: id('-u'), gid: id('-g') };
}

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

function killGroup(pid) {
  try {
    process.kill(-pid, 'SIGKILL');
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
}

const answers = (url) =>
  fetch(url, { redirect: 'manual', signal: AbortSignal.timeout(5000) }).then(
    ({ status }) => status < 400,
    () => false,
  );

/**
 * Starts an app on loopback, in a throwaway home and a process group of its own.
 * `describe({ home, port })` gives its `command`, which is in the folder `bin`, the
 * `files` of its home, and the `path` to begin at.
 */
export async function startService(bin, describe) {
  const { username, uid, gid } = appUser();
  const home = mkdtempSync(join(tmpdir(), 'app-'));
  const port = await freePort();
  const { command, files, path = '' } = describe({ home, port });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), content);
  }
  for (const name of ['', ...readdirSync(home, { recursive: true })]) chownSync(join(home, name), uid, gid);

  const PATH = `${bin}:${dirname(process.execPath)}:/usr/bin:/bin`;
  const env = { PATH, HOME: home, TMPDIR: home, USER: username, LANG: 'C.UTF-8' };
  const child = spawn(join(bin, command[0]), command.slice(1), { cwd: home, env, uid, gid, detached: true });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  const cleanUp = () => {
    killGroup(child.pid);
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  process.on('exit', cleanUp);

  async function stop() {
    // JupyterLab's kernels are in groups of their own, and it ends them when it is asked to stop.
    child.kill('SIGTERM');
    await Promise.race([exited, delay(STOP_MS, undefined, { ref: false })]);
    process.off('exit', cleanUp);
    cleanUp();
  }

  const url = `http://127.0.0.1:${port}${path}`;
  const deadline = Date.now() + START_MS;
  while (!(await answers(url))) {
    if (child.exitCode !== null || child.signalCode || Date.now() > deadline) {
      await stop();
      throw new Error(`${command[0]} did not start. It said:\n${log}`);
    }
    await delay(200);
  }
  return { url, stop };
}
