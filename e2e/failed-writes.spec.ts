import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from './support/fixtures';

const keptFiles = (text) => [...text.matchAll(/is kept as (\S+)/g)].map(([, path]) => path);
const LINK = '<input type=password><a href="data:,hello" download=a.txt>Get</a>';

test('a recording or a download outlives a bad destination, and no name shows a secret', async ({ box, site }) => {
  box.write('file', '');
  await box.ok('navigate', site.page(LINK));
  await box.ok('trace', 'start', 'file/a.zip');
  await box.ok('har', 'start', 'good.har');
  expect(await box.fails(2, 'usage', 'trace', 'stop')).toContain('still being recorded');

  await box.ok('fill', 'input', 'zq/a:b"c');
  await box.ok('eval', 'void (document.links[0].download = `for ${document.querySelector("input").value}.txt`)');
  const said = [await box.ok('download', 'a', '.', '--json'), await box.notes('click', 'a')];
  expect(box.read('for [secret_PASSWORD].txt')).toBe('hello');
  const refusal = await box.fails(2, 'usage', 'download', 'a', 'file/a.txt');
  expect(box.read(/is kept as (.*)/.exec(refusal)[1])).toBe('hello');

  const { code, stdout, stderr } = await box.run('stop');
  expect([code, stdout]).toEqual([3, `${box.path('good.har')}\n`]);
  const [trace] = keptFiles(stderr);
  expect(box.read(trace)).toMatch(/^PK/);
  const names = readdirSync(dirname(trace));
  expect(names.filter((name) => name.endsWith('for [secret_PASSWORD].txt'))).toHaveLength(2);
  expect([...said, refusal, stderr, ...names].join()).not.toMatch(/zq.a/);
});

test('stop fails for a recording that was killed with its daemon', async ({ box }) => {
  const { pid } = await box.json('start');
  box.write('a.har', 'old');
  await box.ok('har', 'start', 'a.har');
  process.kill(pid, 'SIGKILL');
  expect(await box.fails(3, 'tool-error', 'stop')).toContain('The har that was being recorded could not be saved');
  expect(box.read('a.har')).toBe('old');
});

test('a full disk costs neither a recording nor a report', async ({ box, site }) => {
  const mounts = 'mkdir -p full && mount -t tmpfs -o size=4k none full && head -c 4096 /dev/zero > full/pad';
  test.skip(spawnSync('unshare', ['-rm', 'sh', '-c', mounts], { cwd: box.cwd }).status !== 0, 'cannot mount a tmpfs');
  box.write('a.flow', `har start full/a.har\nnavigate ${site.page('<p>')}`);
  const script = `${mounts} && browsecli test a.flow --junit full/junit.xml --report report`;
  const { code, stdout, stderr } = await box.spawn('unshare', ['-rm', 'sh', '-c', script]);
  expect([code, stdout], stderr).toEqual([3, expect.stringContaining('1 passed')]);
  expect(stderr).toContain('ENOSPC');
  const [junit, har] = keptFiles(stderr).map((path) => box.read(path));
  expect([junit, har]).toEqual([expect.stringContaining('</testsuites>'), expect.stringContaining(site.url)]);
  expect(existsSync(box.path('report/index.html'))).toBe(true);
});

test('a pipe given as a file is read up to the limit, and not for ever', async ({ warm }) => {
  await warm.sh('mkfifo pipe');
  for (const script of ['browsecli run <(yes)', 'yes > pipe & browsecli run-code --filename pipe'])
    expect(await warm.sh(script)).toMatchObject({ code: 2, stderr: expect.stringContaining('the limit of 8 MiB') });
  expect(await warm.fails(3, 'timeout', 'state', 'load', 'pipe', '--timeout', '50ms')).toContain('did not end');
  expect(await warm.fails(2, 'usage', 'run-code', '--filename', '/dev/stdin')).toContain('descriptors');
  expect((await warm.sh(`echo 'async () => 7' > pipe & browsecli run-code --filename pipe`)).stdout).toBe('7\n');
});
