import { cpSync, linkSync, mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './support/box';
import { expect, test } from './support/fixtures';

test.skip(process.platform !== 'linux', 'the launcher is for Linux');

const NODE_BIN = "#!/usr/bin/env node\nrequire('../browsecli.cjs');\n";

test('install swaps the launcher in, which skips Node and survives a move, a new Node and an upgrade', async ({
  box,
}) => {
  // As pnpm leaves a package: its script not run, and its files linked to a store.
  for (const name of ['dist', 'package.json'])
    cpSync(join(root, name), box.path(`app/pkg/${name}`), { recursive: true });
  symlinkSync(join(root, 'node_modules'), box.path('app/node_modules'));
  linkSync(box.write('app/pkg/dist/bin/browsecli', NODE_BIN), box.path('in-store'));
  symlinkSync('pkg/dist/bin/browsecli', box.path('app/browsecli'));
  box.write('new-node/node', `#!/bin/sh\necho >>'${box.path('starts')}'\nexec '${process.execPath}' "$@"`, {
    mode: 0o755,
  });
  const env = { PATH: `${box.path('new-node')}:${box.env.PATH}`, BASH_ENV: box.write('noise.sh', 'echo noise') };
  const run = async (bin, ...args) => {
    box.write('starts', '');
    return { ...(await box.spawn(box.path(bin), args, { env })), node: box.read('starts') !== '' };
  };
  const findingOn = async (bin) =>
    (await run(bin, 'doctor', '--executable-path', '/none')).stdout.match(/^(\w+) +command +(.*)/m).slice(1);

  expect(await findingOn('app/browsecli')).toEqual(['warning', expect.stringContaining('`browsecli install`')]);
  expect((await run('app/browsecli', 'install')).code).toBe(0);
  expect(box.read('in-store')).toBe(NODE_BIN);
  expect(await findingOn('app/browsecli')).toEqual(['ok', expect.stringContaining('the launcher')]);

  renameSync(box.path('app'), box.path('moved app'));
  const bin = 'moved app/browsecli';
  expect(await run(bin, 'navigate', 'data:text/html,<h1>Hi')).toMatchObject({ code: 0, node: true });
  expect(await run(bin, 'get', 'text', 'h1')).toEqual({ code: 0, stdout: 'Hi\n', stderr: '', node: false });
  expect(await run(bin, 'expect', 'title', 'No', '--timeout', '1ms')).toMatchObject({ code: 1, node: false });

  // A shim may hand the file to Node, and a machine may have no bash.
  expect((await box.spawn(process.execPath, [box.path(bin), 'get', 'text', 'h1'])).stdout).toBe('Hi\n');
  mkdirSync(box.path('only-node'));
  symlinkSync(process.execPath, box.path('only-node/node'));
  const bare = { env: { PATH: box.path('only-node') } };
  expect((await box.spawn(box.path(bin), ['get', 'text', 'h1'], bare)).stdout).toBe('Hi\n');

  // The descriptors that it uses are the caller's again when the program takes over.
  const script = `for fd in 7 8 9; do eval "'${bin}' run /dev/fd/$fd $fd< <(echo get text h1)"; done`;
  expect((await box.sh(script)).stdout).toBe('Hi\nHi\nHi\n');

  // After an upgrade, the session of the older build is the program's to deal with.
  const { version } = JSON.parse(box.read('moved app/pkg/package.json'));
  for (const file of ['package.json', 'dist/bin/browsecli'])
    box.write(`moved app/pkg/${file}`, box.read(`moved app/pkg/${file}`).replace(version, '99.0.0'));
  expect(await run(bin, 'get', 'text', 'h1')).toMatchObject({ node: true, stderr: expect.stringContaining('restart') });
});

test('exec puts the launcher first on the PATH of its job', async ({ box }) => {
  const job = 'command -v browsecli; browsecli eval 6*7';
  expect(await box.ok('exec', '--', 'sh', '-c', job)).toBe(`${join(root, 'dist/launcher/browsecli')}\n42`);
});
