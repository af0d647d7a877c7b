import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './support/fixtures';
import { Site } from './support/site';

const APP = `
require('node:fs').appendFileSync('hits', 'started\\n');
require('node:http').createServer((request, response) => {
  if (request.url.startsWith('/hit/')) require('node:fs').appendFileSync('hits', request.url.slice(5) + '\\n');
  if (request.url === '/login') response.setHeader('set-cookie', 'who=ada');
  if (request.url === '/crash') setTimeout(() => { throw new Error('out of luck'); }, 300);
  response.setHeader('content-type', 'text/html');
  response.end('<h1>' + request.headers.cookie + '</h1><button onclick="this.textContent++">0</button><input>');
}).listen(process.argv[2], '127.0.0.1');`;

async function prepare(box) {
  const site = await new Site().start();
  site.stop();
  const app = `node ${box.write('app.cjs', APP)} ${new URL(site.url).port}`;
  box.write('up.flow', 'navigate /login');
  box.write('down.flow', 'request POST /hit/down');
  box.write(
    'browsecli.yaml',
    JSON.stringify({ test: { app, baseUrl: site.url, setup: 'up.flow', teardown: 'down.flow' } }),
  );
  return () => box.read('hits').trim().split('\n');
}

test('a flow is mended line by line, and each line runs once', async ({ box }) => {
  const hits = await prepare(box);
  const secret = 'hunter2-of-debug';
  const main = (top, check) =>
    box.write(
      'a.flow',
      `${top}navigate /\nWHO = get text h1\nclick button\nrun part.flow --var N=2\n${check}\nfinally\nrequest POST /hit/finally`,
    );
  const part = (lines) =>
    box.write('part.flow', `fill input \${PASSWORD}\n${lines}\nexpect text button \${N} --exact --timeout 200ms`);
  main('', 'expect text h1 wrong --soft --timeout 0');
  part('click #gone --timeout 0');
  const first = await box.run('debug', 'a.flow', { env: { PASSWORD: secret } });
  expect(first.code, first.stderr).toBe(3);
  expect(first.stderr).toMatch(/part\.flow:2: [^]*run from a\.flow:4[^]*browsecli debug --continue/);
  expect(await box.ok('get', 'text', 'h1')).toBe('who=ada');
  expect(await box.ok('get', 'value', 'input')).not.toContain(secret);

  part("click 'button");
  expect(await box.fails(2, 'usage', 'debug', '--continue')).toMatch(/part\.flow:2: [^]*still stopped/);
  expect(await box.fails(2, 'usage', 'debug', 'missing.flow')).toContain('missing.flow');
  part('# Mended.\nclick button');
  main('LATE = echo new\n', 'expect text h1 wrong --soft --timeout 0');
  const second = await box.run('debug', '--continue');
  expect([second.code, second.stderr]).toEqual([
    1,
    expect.stringMatching(/edits at a\.flow:1 [^]*part\.flow:3[^]*a\.flow:6: /),
  ]);
  main('LATE = echo new\n', 'expect text h1 ${LATE}');
  expect(await box.fails(2, 'usage', 'debug', '--continue')).toContain('--from a.flow:1');
  main('LATE = echo new\n', 'expect text h1 ${WHO} --exact');
  expect(await box.fails(2, 'usage', 'debug', '--continue', '--until', '2')).toContain('past line 2');
  expect(await box.json('debug', '--continue', '--until', '7')).toMatchObject({ status: 'stopped', next: { line: 8 } });
  expect(hits()).toEqual(['started']);
  expect(await box.ok('debug', '--continue')).toMatch(/passed +a\.flow$/);
  expect(await box.ok('get', 'text', 'button')).toBe('2');
  expect(await box.fails(2, 'usage', 'debug', '--continue')).toContain('run to its end');

  const files = readdirSync(box.base, { recursive: true }).map((name) => join(box.base, String(name)));
  const holdsSecret = (file) =>
    statSync(file, { throwIfNoEntry: false })?.isFile() && readFileSync(file).includes(secret);
  expect(files.filter((file) => !file.includes('profile') && holdsSecret(file))).toEqual([]);

  await box.ok('debug', 'a.flow', '--until', 'part.flow:2', '--var', `PASSWORD=${secret}`);
  expect(hits()).toEqual(['started', 'finally', 'down']);
  await box.ok('debug', '--continue', '--from', '4', '--until', '5');
  expect(await box.ok('get', 'text', 'button')).toBe('2');
  await box.ok('stop');
  expect(hits()).toEqual(['started', 'finally', 'down', 'finally', 'down']);
  expect(box.processes()).toEqual([]);
  expect(await box.fails(2, 'usage', 'debug', '--continue')).toContain('No flow is stopped');
});

test('a setup is mended too, Ctrl-C keeps the place, and a dead daemon leaves nothing', async ({ box }) => {
  const hits = await prepare(box);
  box.write('up.flow', 'navigate /login\nclick #gone --timeout 0');
  box.write('a.flow', 'navigate /\nrequest POST /hit/begun\nexpect visible #never --timeout 60s');
  expect(await box.fails(3, 'not-found', 'debug', 'a.flow')).toContain('up.flow:2');
  box.write('up.flow', 'navigate /login\nWHO = echo ada');
  const running = box.run('debug', '--continue');
  await expect.poll(hits).toContain('begun');
  await expect.poll(() => running.said.stdout).toContain('<h1>');
  running.ctrlC();
  expect((await running).code).toBe(130);
  box.write('a.flow', 'navigate /\nrequest POST /hit/begun\nexpect text h1 ${WHO}');
  await box.ok('debug', '--continue');
  process.kill((await box.json('status')).pid, 'SIGKILL');
  await expect.poll(() => box.processes()).toEqual([]);
  expect(hits()).toEqual(['started', 'begun', 'down']);
  expect(await box.fails(4, 'not-running', 'debug', '--continue')).toContain('killed');
});

test('an app that died is started again to go on and to clean up, and a failed clean-up fails stop', async ({
  box,
}) => {
  const hits = await prepare(box);
  const crash = async () => {
    await box.ok('navigate', `${JSON.parse(box.read('browsecli.yaml')).test.baseUrl}/crash`);
    await expect.poll(() => box.processes().join()).not.toContain('app.cjs');
  };
  box.write('a.flow', 'navigate /\necho a\necho b\nfinally\nrequest POST /hit/finally\nspawn sh -c "exit 5"');
  await box.ok('debug', 'a.flow', '--until', '2');
  await crash();
  expect(await box.notes('debug', '--continue', '--until', '3')).toMatch(/out of luck[^]*started again/);
  await crash();
  const { code, stderr } = await box.run('stop');
  expect([code, stderr]).toEqual([3, expect.stringContaining('a.flow:6: sh ended with exit code 5')]);
  expect(hits()).toEqual(['started', 'started', 'started', 'finally', 'down']);
  expect(box.processes()).toEqual([]);
});
