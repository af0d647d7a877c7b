import { existsSync } from 'node:fs';
import { expect, test } from './support/fixtures';
import { Site } from './support/site';

// The children leave the group, lose their parent or drop the environment. The box finds each by its command line.
const APP = `
const { spawn } = require('node:child_process');
const [role, port] = process.argv.slice(2);
const child = (name, options) => spawn(process.execPath, [__filename, name], { stdio: 'ignore', detached: true, ...options });
if (role === 'parent') child('orphan').unref();
else if (role !== 'app') {
  if (process.env.STUBBORN) process.on('SIGTERM', () => {});
  require('node:fs').writeFileSync(role, '');
  setInterval(() => {}, 1000);
} else {
  child('parent');
  child('bare', { env: {} });
  setInterval(() => {}, 1000);
  if (port) require('node:http').createServer((request, response) => {
    if (request.url === '/die') console.error('out of luck'), process.exit(7);
    require('node:fs').appendFileSync('hits', request.url + '\\n');
    if (request.url !== '/hang') response.setHeader('content-type', 'text/html').end('<h1>Up');
  }).listen(port, '127.0.0.1');
}`;

async function prepare(box) {
  const site = await new Site().start();
  site.stop();
  box.write('a.flow', 'navigate /');
  const silent = `node ${box.write('app.cjs', APP)} app`;
  return { base: ['--base-url', site.url], silent, serving: `${silent} ${new URL(site.url).port}` };
}

test('an app that dies or never answers is exit 4 with the end of its output, as text', async ({ box, site }) => {
  const { base } = await prepare(box);
  const fails = (app, ...more) => box.fails(4, 'start-failed', 'test', '--app', app, ...more);
  const [died, flooded, theirs] = await Promise.all([
    fails(String.raw`printf '\033[31mred\033[0m\n::error::forged\n' >&2; exit 3`, ...base),
    fails('yes chatter', '--app-timeout', '1s', ...base),
    fails('touch started', '--app-timeout', '200ms', '--base-url', `${site.url}/status/503`),
  ]);
  expect(died).toMatch(/exit code 3 before[^]*\n {2}red\n {2}\\::error::forged$/);
  expect(flooded).toMatch(/within 1s[^]*--app-timeout[^]*The end of its output:\n {2}chatter/);
  expect(flooded.length).toBeLessThan(1000);
  expect(theirs).toContain('status 503');
  expect(existsSync(box.path('started'))).toBe(false);
  expect(await box.fails(2, 'usage', 'test', '--app', 'true')).toContain('--base-url');
});

for (const [signal, env] of [
  ['SIGTERM', {}],
  ['SIGKILL', { STUBBORN: '1' }],
]) {
  test(`${signal} to test ends all of the app's processes`, async ({ box }) => {
    test.skip(process.platform !== 'linux', 'only Linux tells whose an orphan is');
    const { base, silent } = await prepare(box);
    const running = box.run('test', '--app', `${silent} &`, ...base, { env });
    await expect.poll(() => ['orphan', 'bare'].every((name) => existsSync(box.path(name)))).toBe(true);
    running.child.kill(signal);
    expect((await running).code).toBe(signal === 'SIGKILL' ? signal : 130);
    await expect.poll(() => box.processes(), { timeout: 15_000 }).toEqual([]);
  });
}

test('an app that dies in the middle stops the run', async ({ box }) => {
  const { base, serving } = await prepare(box);
  box.write('b.flow', `navigate /\neval "void fetch('/die')"\nexpect visible #never --timeout 60s`);
  box.write('c.flow', 'navigate /');
  const { code, stdout } = await box.run('test', '--json', '--workers', '1', '--app', serving, ...base);
  const { error, result } = JSON.parse(stdout);
  expect([code, ...result.flows.map(({ status }) => status)]).toEqual([4, 'passed', 'skipped', 'skipped']);
  expect(error.message).toMatch(/exit code 7 in the middle[^]*out of luck/);
});

test('after Ctrl-C the teardown runs, with the app still up', async ({ box }) => {
  const { base, serving } = await prepare(box);
  box.write('a.flow', 'navigate /hang');
  box.write('down.flow', 'navigate /down');
  const running = box.run('test', 'a.flow', '--teardown', 'down.flow', '--app', serving, ...base);
  await expect.poll(() => existsSync(box.path('hits')) && box.read('hits'), { timeout: 30_000 }).toContain('/hang');
  running.ctrlC();
  expect((await running).code).toBe(130);
  expect(box.read('hits')).toContain('/down');
  expect(box.processes()).toEqual([]);
});
