import { readdirSync } from 'node:fs';
import { onFirefox } from './support/browser';
import { expect, test } from './support/fixtures';

test('a pattern that hands a flow or its folder to an output option is refused', async ({ box }) => {
  for (const name of ['flows/a/one.flow', 'flows/a/two.flow', 'flows/b/three.flow']) box.write(name, 'get url');
  for (const words of ['--junit flows/a/*.flow', '--report flows/*', '--output-dir flows/*'])
    expect((await box.sh(`browsecli test ${words}`)).code, words).toBe(2);
  expect(readdirSync(box.path('flows/a'))).toEqual(['one.flow', 'two.flow']);
  expect(box.read('flows/a/one.flow')).toBe('get url');
});

test('a run whose options the session refuses leaves the disk as it was', async ({ box }) => {
  box.write('a.flow', 'get url');
  await box.fails(
    4,
    'start-failed',
    'test',
    '--report',
    'old',
    '--junit',
    'old.xml',
    '--executable-path',
    '/no/chrome',
  );
  const disk = () => [
    readdirSync(box.cwd, { recursive: true }).sort(),
    box.read('old.xml'),
    box.read('old/index.html'),
  ];
  const before = disk();
  for (const words of [
    '--report old --junit old.xml --secrets none',
    '--report new/a --junit new/b/c.xml --storage-state none',
  ]) {
    expect((await box.run('test', ...words.split(' '))).code, words).toBe(2);
    expect(disk(), words).toEqual(before);
  }
});

test("a browser with windows empties the user's clipboard only for a flow that uses it", async ({ box }) => {
  const page = 'navigate data:text/html,<input>\nclick input';
  // A flow cannot look at the clipboard without using it, unless its key comes from a variable.
  const paste = (key, expected) => `${page}\npress ${key}\nexpect value input '${expected}' --timeout 1s`;
  box.write('1.flow', 'clipboard set mine');
  box.write('2.flow', paste('${KEY}', 'mine'));
  box.write('3.flow', paste('ControlOrMeta+v', ''));
  const headed = ['--headed', `--browser-arg=--headless${onFirefox ? '' : '=new'}`];
  expect(await box.ok('test', '--workers', '1', '--var', 'KEY=ControlOrMeta+v', ...headed)).toContain('3 passed');
});

test('two recordings cannot have one name', async ({ box }) => {
  await box.ok('har', 'start', 'both');
  expect(await box.fails(2, 'usage', 'trace', 'start', './both')).toContain('Choose another name');
});

test("a session takes none of the user's files in its runtime folder", async ({ box }) => {
  const env = { BROWSECLI_RUNTIME_DIR: box.cwd };
  const names = ['package.json', 'build.log', 'yarn.lock', 'docs.shell/a', 'cache.lock/a', 'app.pid', 'db.sock'];
  for (const [at, name] of names.entries()) {
    box.write(name, 'mine');
    const refusal = await box.fails(2, 'config', at % 2 ? 'start' : 'stop', '-s', name.split('.')[0], { env });
    expect([refusal, box.read(name)]).toEqual([expect.stringContaining("is not browsecli's"), 'mine']);
  }
});
