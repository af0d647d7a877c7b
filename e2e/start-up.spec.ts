import { cpSync, readdirSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { has, root } from './support/box';
import { expect, test } from './support/fixtures';

test('compiled code is kept, and is not used once it is damaged or its source has changed', async ({ box }) => {
  const filter = (path) => !path.includes('.compiled');
  for (const name of ['dist', 'package.json'])
    cpSync(join(root, name), box.path(`pkg/${name}`), { recursive: true, filter });
  const complaint = async () => (await box.spawn(process.execPath, ['pkg/dist/browsecli.cjs'])).stderr;
  const caches = () => readdirSync(box.path('pkg/dist')).filter((name) => name.endsWith('.compiled'));

  expect(await complaint()).toContain('Give a command');
  expect(caches()).toHaveLength(1);
  const cache = box.path(`pkg/dist/${caches()[0]}`);
  const { ino, size } = statSync(cache);
  expect(await complaint()).toContain('Give a command');
  expect(statSync(cache).ino).toBe(ino);

  for (const length of [0, size >> 1]) {
    truncateSync(cache, length);
    expect(await complaint()).toContain('Give a command');
    expect(statSync(cache).size).toBeGreaterThan(length);
  }

  box.write('pkg/dist/cli.cjs', box.read('pkg/dist/cli.cjs').replace('Give a command', 'Name a command'));
  expect(await complaint()).toContain('Name a command');
});

test('--browser headless-shell runs the shell, which install finds, and which has no window', async ({ box }) => {
  test.skip(!has('chromium-headless-shell'), 'the headless shell is not installed');
  expect(await box.ok('install', '--headless-shell')).toContain('headless-shell');
  expect(await box.fails(2, 'usage', 'start', '--browser', 'headless-shell', '--headed')).toContain('window');
  await box.ok('start', '--browser', 'headless-shell', { env: { CI: '', DISPLAY: ':99' } });
  await box.ok('navigate', 'data:text/html,<button onclick="this.append(1)">Go</button>');
  await box.ok('click', 'text=Go');
  expect(await box.ok('get', 'text', 'button')).toBe('Go1');
  expect(box.processes().some((line) => line.includes('chromium-headless-shell'))).toBe(true);
  await box.ok('stop');

  const bare = { env: { PATH: box.path('none'), PLAYWRIGHT_BROWSERS_PATH: box.path('none') } };
  const program = join(root, 'dist/browsecli.cjs');
  const { code, stderr } = await box.spawn(process.execPath, [program, 'start', '--browser', 'headless-shell'], bare);
  expect([code, stderr]).toEqual([4, expect.stringContaining('install --headless-shell')]);
});
