import { existsSync, readdirSync } from 'node:fs';
import { baselineFile } from './support/browser';
import { expect, test } from './support/fixtures';

test('filters and shards choose among the rows of the suite in browsecli.yaml, and --list runs nothing', async ({
  box,
}) => {
  box.write(
    'browsecli.yaml',
    'test:\n  paths: flows\n  skipTag: slow\n  setup: flows/setup.flow\n  junit: old.xml\n  var: { A: 1 }',
  );
  box.write('old.xml', 'kept');
  box.write('flows/users.csv', 'NAME\nada\nbob\neve\n');
  const flows = {
    a: '@tags smoke\neval ${A}',
    b: '@data users.csv\neval ${NAME}',
    c: '@tags slow smoke\nget url',
    d: '@skip not yet\nget url',
    helper: '@helper\neval ${UNSET}',
    setup: 'get url',
  };
  for (const [name, text] of Object.entries(flows)) box.write(`flows/${name}.flow`, text);
  const options = { cwd: box.path('flows') };
  const list = async (...args) =>
    (await box.json('test', '--list', ...args, options)).tests
      .map(({ name, row }) => `${name[0]}${row ?? ''}`)
      .join(' ');
  expect(await box.ok('test', '--list', options)).toMatch(
    /^a.flow {2}@smoke\n(b.flow \[.*\]\n){3}d.flow {2}\(skipped: not yet\)$/,
  );
  expect(await list('--tag', 'slow')).toBe('c');
  expect(await list('--grep', 'bob|^a', '--repeat', '2')).toBe('a b2 a b2');
  expect([await list('--shard', '1/2'), await list('--shard', '2/2')]).toEqual(['a b2 d', 'b1 b3']);
  expect(await box.fails(2, 'usage', 'test', '--list', '--tag', 'smok')).toContain('--tag smok');
  box.write('flows/x.flow', 'clik a');
  box.write('flows/y.flow', 'get url\nfil a');
  expect(await box.fails(2, 'usage', 'test', '--list', '--tag', 'smoke')).toMatch(/x.flow:1: [^]*y.flow:2: /);
  expect(box.read('old.xml')).toBe('kept');
  expect(existsSync(box.runtime)).toBe(false);
});

test('--fail-fast stops, --last-failed takes the failure up, and --update writes its baseline', async ({ box }) => {
  box.write('browsecli.yaml', 'browser:\n  viewportSize: 500x500\ntest:\n  workers: 1\n  viewportSize: 320x200');
  box.write('a.flow', 'navigate data:,a\nexpect js "innerWidth === 320"');
  box.write('b.flow', 'navigate data:text/html,\nexpect screenshot b.png');
  box.write('c.flow', 'get url');
  box.write('d.flow', '@skip not yet\nget url');
  expect(await box.notes('test', '--last-failed', '--list')).toContain('No earlier run');
  const { code, stdout } = await box.run('test', '--fail-fast', '--json');
  expect(code).toBe(1);
  expect(JSON.parse(stdout).result.flows).toMatchObject([
    { status: 'passed' },
    { status: 'failed' },
    { status: 'skipped', skipReason: expect.stringContaining('--fail-fast') },
    { status: 'skipped', skipReason: 'not yet' },
  ]);
  expect((await box.json('test', '--last-failed', '--update')).flows).toMatchObject([
    { file: 'b.flow', status: 'passed' },
  ]);
  expect(readdirSync(box.cwd).filter((name) => !/\.(flow|yaml)$/.test(name))).toEqual([baselineFile('b.png')]);
  expect(await box.fails(2, 'usage', 'test', '--last-failed')).toContain('none of them failed');
});
