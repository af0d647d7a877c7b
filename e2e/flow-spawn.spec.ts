import { existsSync } from 'node:fs';
import { isAlive } from './support/box';
import { expect, test } from './support/fixtures';

/** One child leaves its group and its parent, as a daemon does. */
const FAMILY = `const options = { detached: true, stdio: 'ignore' };
const child = require('child_process').spawn('sleep', ['300'], options);
child.unref();
require('fs').writeFileSync('pids.new', JSON.stringify([process.pid, child.pid]));
require('fs').renameSync('pids.new', process.argv[2]);
if (process.argv[2] !== 'exits') setInterval(() => {}, 1000);`;

test('spawn gives words and takes output as they are, fails aloud, and leaves no process', async ({ box, site }) => {
  site.page('<title>Based</title>', '/based');
  box.write(
    'browsecli.yaml',
    `test:\n  baseUrl: ${site.url}\n  app: \${UNSET}\n  var: { NAME: '-x * $(id); "b"', WHO: file, UNUSED: '\${UNSET}' }`,
  );
  box.write('sub/words.cjs', 'console.log(JSON.stringify(process.argv.slice(2)))');
  box.write('sub/family.cjs', FAMILY);
  box.write(
    'sub/a.flow',
    [
      'navigate /based',
      'expect title Based',
      "WORDS = spawn node words.cjs ${NAME} '' --json -s ${WHO} --timeout 20s",
      'echo ${WORDS}',
      'spawn --timeout 20s node words.cjs -- --timeout 5',
      'spawn node family.cjs exits',
      'spawn true',
      'spawn printenv API_TOKEN',
    ].join('\n'),
  );
  const env = { API_TOKEN: 'hunter22hunter' };
  const lines = (await box.ok('run', 'sub/a.flow', '--var', 'WHO=flag', { env })).split('\n').slice(-3);
  expect(lines.slice(0, 2).map((line) => JSON.parse(line))).toEqual([
    ['-x * $(id); "b"', '', '--json', '-s', 'flag'],
    ['--', '--timeout', '5'],
  ]);
  expect(lines[2]).toContain('API_TOKEN');
  const living = (name) => JSON.parse(box.read(name)).filter(isAlive);
  expect(living('sub/exits')).toEqual([]);

  const fails = (code, input) => box.fails(3, code, 'run', '-', { input, env });
  const told = await fails('tool-error', `spawn sh -c 'echo "no row $API_TOKEN" >&2; exit 7'`);
  expect(told).toMatch(/sh ended with exit code 7.\nIts stderr:\n {2}no row .*API_TOKEN/);
  expect(await fails('tool-error', 'spawn ./absent')).toContain('./absent was not found');
  expect(await fails('tool-error', 'spawn yes')).toContain('more than the limit of 1 MiB');
  expect(await fails('timeout', `spawn sh -c 'sleep 300 & echo [$$,$!] >late; wait' --timeout 500ms`)).toContain(
    'within 500ms',
  );
  expect(living('late')).toEqual([]);

  const killed = box.run('run', '-', { input: 'spawn node sub/family.cjs killed' });
  await expect.poll(() => existsSync(box.path('killed'))).toBe(true);
  process.kill(-killed.child.pid!, 'SIGKILL');
  await expect.poll(() => living('killed')).toEqual([]);
});
