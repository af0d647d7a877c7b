import { spawn } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { isAlive, root } from './support/box';
import { expect, test } from './support/fixtures';

test('eight first commands at once share one daemon and one browser', async ({ box }) => {
  const answers = await Promise.all(
    Array.from({ length: 8 }, () => box.ok('eval', 'window.count = (window.count ?? 0) + 1')),
  );
  expect(answers.sort()).toEqual(['1', '2', '3', '4', '5', '6', '7', '8']);
  await expect.poll(() => box.processes().filter((line) => line.includes('daemon.js')).length).toBe(1);
});

test('help, usage errors, status and checks start nothing', async ({ box }) => {
  expect(await box.ok('--help')).not.toContain('browser_');
  expect(await box.json('tools')).toHaveLength(72);
  await box.fails(2, 'usage', 'click');
  await box.fails(4, 'not-running', 'status');
  await box.fails(4, 'not-running', 'expect', 'hidden', 'p');
  await box.fails(2, 'usage', '-s', '../x', 'navigate', 'about:blank');
  expect(await box.fails(2, 'usage', 'start', '--port', '8931')).toContain('TCP');
  expect(await box.json('status', '--all')).toEqual([]);
  await box.ok('stop');
  expect(box.processes()).toEqual([]);
});

test('a cold command in a substitution returns, and stop leaves only the log', async ({ box, site }) => {
  const url = site.page('<p>');
  expect(await box.sh(`x=$(browsecli navigate ${url} 3>&1); echo "$x"`)).toEqual({
    code: 0,
    stdout: `${url}\n`,
    stderr: 'note: Started the session default.\n',
  });
  const status = await box.json('status', { cwd: '/' });
  expect(Object.keys(status)).toEqual(
    expect.arrayContaining([
      'session',
      'pid',
      'serverPid',
      'browserPid',
      'socket',
      'log',
      'args',
      'version',
      'uptimeMs',
    ]),
  );
  expect(await box.ok('ping')).toMatch(/^default: ok \(72 tools, \d+ms\)$/);
  const shot = await box.ok('screenshot');
  await box.ok('close');
  expect([status.pid, status.serverPid, status.browserPid].filter(isAlive)).toEqual([]);
  expect(readdirSync(box.runtime)).toEqual(['default.log']);
  expect(await box.ok('logs')).toContain('it was stopped');
  expect(existsSync(shot)).toBe(true);
});

test('options are captured, compared, and kept by restart', async ({ box }) => {
  box.write('sub/init.js', 'window.fromScript = 1');
  box.write('sub/page.cjs', 'exports.default = ({ page }) => page.addInitScript("window.fromPage = 2")');
  box.write(
    'sub/conf/server.json',
    JSON.stringify({ browser: { contextOptions: { locale: 'de-DE' }, initScript: ['../more.js'] } }),
  );
  box.write('sub/more.js', 'window.fromConfig = 3');
  const given = [
    '--viewportSize',
    '500x400',
    '--init-script',
    'init.js',
    '--init-page',
    'page.cjs',
    '--config',
    'conf/server.json',
    '--output-dir',
    'out',
    '--caps',
    'pdf',
  ];
  const cwd = box.path('sub');
  await box.ok('start', ...given, { cwd });
  await box.ok('start', ...given, '--headless', { cwd });
  await box.ok('start');
  expect(await box.fails(2, 'usage', 'start', '--viewport-size', '600x400')).toMatch(/500x400.*600x400/);
  await box.ok('restart');
  await box.ok('navigate', 'data:text/html,x');
  expect(await box.json('eval', '[innerWidth, fromScript, fromPage, fromConfig, navigator.language]')).toEqual([
    500,
    1,
    2,
    3,
    'de-DE',
  ]);
  expect(await box.ok('screenshot')).toContain(box.path('sub/out/'));
  await box.ok('stop');
  expect(await box.ok('eval', 'innerWidth', { env: { PLAYWRIGHT_MCP_VIEWPORT_SIZE: '700x400' } })).toBe('700');
});

test('stop, then at once start with other options, again and again', async ({ box }) => {
  for (let width = 500; width < 508; width++) {
    await box.ok(
      'start',
      '--viewport-size',
      `${width}x400`,
      ...(width % 2 ? ['--user-data-dir', 'profile'] : ['--isolated']),
    );
    expect(await box.ok('eval', 'innerWidth')).toBe(String(width));
    await box.ok('stop');
  }
});

test('a first command that is interrupted does not spoil the next', async ({ box }) => {
  const first = box.run('eval', 'document.title = "first"');
  await expect.poll(() => existsSync(join(box.runtime, 'default.sock')), { intervals: [10] }).toBe(true);
  first.ctrlC();
  expect((await first).code).toBe(130);
  expect(await box.ok('get', 'title')).toBe('');
});

test('stale files, a dead lock holder and a foreign pid harm nothing', async ({ box }) => {
  const bystander = spawn('sleep', ['300']);
  const litter = () => {
    mkdirSync(join(box.runtime, `default.lock/${bystander.pid}_1`), { recursive: true, mode: 0o700 });
    writeFileSync(join(box.runtime, 'default.pid'), `${bystander.pid}\n`);
    writeFileSync(join(box.runtime, 'default.sock'), '');
  };
  litter();
  await box.ok('stop');
  litter();
  await box.ok('ping');
  expect(isAlive(bystander.pid)).toBe(true);
  bystander.kill();
});

test('a daemon whose runtime folder is deleted ends, with its browser', async ({ box }) => {
  await box.ok('start');
  rmSync(box.runtime, { recursive: true });
  await box.expectNothingLeft();
});

test('long and non-ASCII names are sessions of their own', async ({ box }) => {
  const names = [`${'n'.repeat(119)}a`, `${'n'.repeat(119)}b`, 'セッション é'];
  for (const name of names) await box.ok('-s', name, 'eval', `document.title = '${name}'`);
  for (const name of names) expect(await box.ok('get', 'title', { env: { BROWSECLI_SESSION: name } })).toBe(name);
  expect((await box.json('status', '--all')).map(({ session }) => session).sort()).toEqual(names);
});

test('a failed start gives its real cause, and leaves nothing', async ({ box }) => {
  expect(await box.fails(4, 'start-failed', 'start', '--executable-path', '/no/such/chrome')).toContain(
    '/no/such/chrome does not exist',
  );
  const broken = box.write('broken', '#!/bin/sh\necho "libfoo is missing" >&2; exit 7', { mode: 0o755 });
  expect(await box.fails(4, 'start-failed', 'start', '--executable-path', broken)).toContain('libfoo is missing');
  expect(await box.fails(2, 'usage', 'start', '--user-data-dir', broken, { env: { HOME: box.cwd } })).toContain(
    'not a folder',
  );
  expect(await box.fails(2, 'usage', 'start', '--device', 'Desktop Abacus')).toContain('Abacus');
  expect(await box.fails(2, 'usage', 'start', '--storage-state', box.write('bad.json', '{'))).toContain('bad.json');
  if (process.platform === 'linux') {
    symlinkSync(process.execPath, box.path('node'));
    expect(
      await box.fails(4, 'start-failed', 'navigate', 'about:blank', {
        env: { PATH: box.cwd, PLAYWRIGHT_BROWSERS_PATH: box.cwd },
      }),
    ).toContain('browsecli install');
  }
  await box.expectNothingLeft();
  expect(readdirSync(box.runtime)).toEqual(['default.log']);
});

test('a profile has one holder, and keeps its last cookie', async ({ box, site }) => {
  const url = site.page('<p>');
  await box.ok('-s', 'holder', 'start', '--userDataDir', './profile');
  expect(await box.fails(4, 'start-failed', 'start', '--user-data-dir', 'profile')).toContain('holder');
  await box.ok('-s', 'holder', 'navigate', url);
  await box.ok('-s', 'holder', 'eval', 'localStorage.last = 2; document.cookie = "last=1; max-age=999"');
  await box.ok('stop', 'holder');
  await box.ok('start', '--user-data-dir', 'profile');
  await box.ok('navigate', url);
  expect([await box.ok('cookie-get', 'last'), await box.ok('localstorage-get', 'last')]).toEqual(['1', '2']);
});

test('a client of another build says so, and can still look and restart', async ({ box }) => {
  await box.ok('start', '--viewport-size', '500x400');
  cpSync(join(root, 'dist'), box.path('new/dist'), { recursive: true });
  symlinkSync(join(root, 'node_modules'), box.path('new/node_modules'));
  box.write(
    'new/package.json',
    JSON.stringify({ ...JSON.parse(readFileSync(join(root, 'package.json'))), version: '99.0.0' }),
  );
  const upgraded = (...args) => box.spawn(process.execPath, [box.path('new/dist/browsecli.cjs'), ...args]);
  for (const command of [['get', 'url'], ['ping']])
    expect(await upgraded(...command)).toMatchObject({ code: 4, stderr: expect.stringContaining('restart') });
  for (const command of ['status', 'restart']) expect((await upgraded(command)).code).toBe(0);
  expect((await upgraded('eval', 'innerWidth')).stdout).toBe('500\n');
  await box.fails(4, 'version-mismatch', 'get', 'url');
});

test('a runtime folder that is a link, or open to all, is refused', async ({ box }) => {
  mkdirSync(box.path('open'));
  chmodSync(box.path('open'), 0o777);
  symlinkSync(box.temp, box.path('link'));
  for (const name of ['open', 'link'])
    await box.fails(2, 'config', 'navigate', 'about:blank', { env: { BROWSECLI_RUNTIME_DIR: box.path(name) } });
});

test('an idle session leaves and says so, but never while a command runs', async ({ box }) => {
  await box.sh(
    'browsecli start --idle-timeout 4s; browsecli eval "document.title = 1"; browsecli wait 6s; browsecli get title >title',
  );
  expect(box.read('title')).toBe('1\n');
  await box.expectNothingLeft();
  expect(await box.ok('logs')).toContain('idle for 4s');
  expect(await box.fails(4, 'state-lost', 'get', 'title')).toContain('idle');
});

test('exec gives a job a private session, passes its code on, and keeps evidence', async ({ box, site }) => {
  const url = site.page('<h1>Here</h1><script>console.log("said")</script>');
  expect(await box.run('exec', '--', 'sh', '-c', `browsecli navigate ${url}`)).toEqual({
    code: 0,
    stdout: `${url}\n`,
    stderr: '',
  });
  const { code, stderr } = await box.run(
    'exec',
    '--output-dir',
    'out',
    '--',
    'sh',
    '-c',
    `browsecli navigate ${url}; exit 7`,
  );
  expect(code).toBe(7);
  const saved = (kind) => box.read(new RegExp(`${kind}: (.*)`).exec(stderr)[1]);
  expect([saved('screenshot'), saved('snapshot'), saved('console')].join()).toMatch(/PNG[^]*Here[^]*said/);
  await box.fails(2, 'usage', 'exec', '--', './missing');
  await box.expectNothingLeft();
  expect(readdirSync(box.runtime)).toEqual([]);
});

test('the session of an exec that is killed ends, and its job cannot start another', async ({ box }) => {
  const job = box.run(
    'exec',
    '--',
    'sh',
    '-c',
    'browsecli ping; while browsecli -q get url >/dev/null; do :; done; browsecli navigate about:blank; echo "code $?"',
  );
  await expect.poll(() => job.said.stdout).toContain('ok');
  job.child.kill('SIGKILL');
  expect((await job).stdout).toContain('code 4');
  await box.expectNothingLeft();
});

test('stop saves a recording that is still running', async ({ box, site }) => {
  await box.ok('trace', 'start');
  await box.ok('video', 'start', 'kept.webm');
  await box.ok('navigate', site.page('<h1>Page</h1>'));
  const paths = (await box.ok('stop')).split('\n');
  expect(paths.map((path) => box.read(path, 'hex').slice(0, 4))).toEqual(['504b', '1a45']);
});

test('doctor launches a browser, and says how to mend what it finds', async ({ box }) => {
  process.kill((await box.json('-s', 'old', 'start')).pid, 'SIGKILL');
  const findings = Object.fromEntries((await box.json('doctor')).map((finding) => [finding.check, finding]));
  expect(findings).toMatchObject({
    node: { status: 'ok' },
    browser: { status: 'ok' },
    sandbox: {},
    ffmpeg: {},
    sessions: { detail: expect.stringContaining('browsecli stop old') },
  });
  expect(await box.run('doctor', '--executable-path', '/no/chrome')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/failed +browser .*\/no\/chrome/),
  });
});
