import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readlinkSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isAlive, root } from './support/box';
import { expect, test } from './support/fixtures';

test.skip(process.platform !== 'linux', 'these read /proc, and use flock and unshare');

/** A session with no browser, whose server writes a file as it starts. */
function configureServer(box, more = {}) {
  const args = ['-c', ': > written; exec node "$0"', join(root, 'e2e/support/odd-server.js')];
  box.write('browsecli.yaml', JSON.stringify({ servers: { odd: { command: 'sh', args, ...more } } }));
}

test("a session keeps no descriptor or folder of its caller's, and others' files follow the caller's umask", async ({
  box,
}) => {
  configureServer(box);
  const started = await box.sh(`umask 027
    (exec 200>lock 17>low 1000>high; flock 200; flock 17; flock 1000; browsecli start odd
     said=$(browsecli navigate about:blank 2> >(tee log)))
    for file in lock low high; do flock -n $file true; done
    browsecli screenshot shots/a.png; browsecli pdf a.pdf; browsecli state save login.json
    browsecli run-code "(page) => page.screenshot({ path: '$PWD/own.png' })"`);
  expect(started.code, started.stderr).toBe(0);
  const { pid, serverPid, browserPid } = await box.json('status');
  for (const each of [pid, serverPid, browserPid]) expect(readlinkSync(`/proc/${each}/cwd`)).not.toContain(box.cwd);
  const modes = (...names) => names.map((name) => (statSync(box.path(name)).mode & 0o777).toString(8)).join(' ');
  expect(modes('written', 'shots', 'own.png')).toBe('640 750 640');
  expect(modes('shots/a.png', 'a.pdf')).toBe('600 600');
  expect(modes('login.json', '../run/default.json', '../run/default.log', '../run')).toBe('600 600 600 700');
});

test('status in a loop does not keep a session from idling out', async ({ box }) => {
  configureServer(box, { idleTimeout: '1500ms' });
  const { socket } = await box.json('start', 'odd');
  await expect.poll(() => box.json('status', '--all'), { intervals: [0] }).toEqual([]);
  expect(existsSync(socket)).toBe(false);
});

test('stop resumes a suspended daemon, and waits for a profile that is slow to write', async ({ box }) => {
  const script = `#!/bin/sh\n'${await box.ok('install')}' "$@"; sleep 5.5; : > '${box.path('flushed')}'`;
  const slow = box.write('slow', script, { mode: 0o755 });
  const { pid } = await box.json('start', '--executable-path', slow, '--user-data-dir', 'profile');
  process.kill(pid, 'SIGSTOP');
  expect(await box.notes('stop')).toBe('');
  expect(existsSync(box.path('flushed'))).toBe(true);
});

test('a full runtime folder is named, and fails no session that is running', async ({ box }) => {
  test.skip(spawnSync('unshare', ['-Urm', 'mount', '-t', 'tmpfs', 'none', box.cwd]).status !== 0, 'needs a tmpfs');
  mkdirSync(box.runtime);
  const script = `mount -t tmpfs -o size=64k,mode=700 none ../run; trap 'browsecli stop' EXIT
    eval "$(browsecli shell-init bash)"
    browsecli -q start >/dev/null; cat /dev/zero >../run/filler 2>/dev/null
    browsecli eval '"x".repeat(5000)' | wc -c; browsecli start -s other; echo "exit $?"; ls ../run | grep -c other`;
  const { stdout, stderr } = await box.spawn('unshare', ['-Urm', 'bash', '-c', script]);
  expect(stdout).toBe('5001\nexit 4\n0\n');
  expect(stderr).toContain(`The runtime folder ${box.runtime} is full`);
});

test('stop leaves alone the browser that --extension opened', async ({ box }) => {
  const script = `#!/bin/sh\necho "$$ $TMPDIR" > '${box.path('about')}.new'; mv '${box.path('about')}'{.new,}; exec sleep 60`;
  const theirs = box.write('chrome', script.replace('/bin/sh', '/bin/bash'), { mode: 0o755 });
  const starting = box.run('start', '--extension', '--executable-path', theirs);
  await expect.poll(() => existsSync(box.path('about'))).toBe(true);
  const [pid, temp] = box.read('about').trim().split(' ');
  expect(await box.json('status')).toMatchObject({ state: 'starting' });
  await box.ok('stop');
  await starting;
  expect(isAlive(pid)).toBe(true);
  process.kill(Number(pid));
  expect(temp).toBe(box.temp);
});

test('a browser with no build says how to get one', async ({ box }) => {
  const env = { PLAYWRIGHT_BROWSERS_PATH: box.cwd };
  expect(await box.fails(4, 'start-failed', 'start', '--browser', 'webkit', { env })).toMatch(
    /cli\.js'? install-browser webkit$/,
  );
});

test('the shell function calls the program under an old bash and on Darwin', async ({ warm }) => {
  const talks = async (setting) => {
    const { stdout } = await warm.sh(
      `eval "$(browsecli shell-init bash)"; __browsecli_program() { echo program; return 7; }; ${setting}; browsecli eval 1 || echo $?`,
    );
    return stdout;
  };
  expect(await Promise.all([':', 'BASH_VERSION=3.2.57', 'OSTYPE=darwin24'].map(talks))).toEqual([
    '1\n',
    'program\n7\n',
    'program\n7\n',
  ]);
});
