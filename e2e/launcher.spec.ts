import { chmodSync, cpSync, linkSync, mkdirSync, readlinkSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { launcher, root } from './support/box';
import { expect, test } from './support/fixtures';

test.skip(process.platform !== 'linux', 'the launcher is for Linux');

const NODE_BIN = "#!/usr/bin/env node\nrequire('../browsecli.cjs');\n";

function copyPackage(box) {
  for (const name of ['dist', 'package.json'])
    cpSync(join(root, name), box.path(`app/pkg/${name}`), { recursive: true });
  symlinkSync(join(root, 'node_modules'), box.path('app/node_modules'));
  // A package manager may link its files to a store.
  linkSync(box.write('app/pkg/dist/bin/browsecli', NODE_BIN), box.path('in-store'));
}

test('the first start swaps the launcher in, which skips Node and survives a move, a new Node and an upgrade', async ({
  box,
}) => {
  copyPackage(box);
  symlinkSync('pkg/dist/bin/browsecli', box.path('app/browsecli'));
  box.write('new-node/node', `#!/bin/sh\necho >>'${box.path('starts')}'\nexec '${process.execPath}' "$@"`, {
    mode: 0o755,
  });
  const env = { PATH: `${box.path('new-node')}:${box.env.PATH}`, BASH_ENV: box.write('noise.sh', 'echo noise') };
  const run = async (bin, ...args) => {
    box.write('starts', '');
    return { ...(await box.spawn(box.path(bin), args, { env })), node: box.read('starts') !== '' };
  };

  expect(await run('app/browsecli', 'start')).toMatchObject({ code: 0, node: true });
  expect(await run('app/browsecli', 'eval', '6*7')).toMatchObject({ stdout: '42\n', node: false });
  expect(box.read('in-store')).toBe(NODE_BIN);
  await box.ok('stop');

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

test("pnpm's shim becomes a link to the launcher, and the shim of another install stays", async ({ box }) => {
  copyPackage(box);
  const shim = (target) => `#!/bin/sh\nexec node "\${0%/*}/${target}" "$@"\n# cmd-shim-target=${target}\n`;
  const [target, another] = ['../app/pkg/dist/bin/browsecli', shim('../in-store')];
  const ours = box.write('ours/browsecli', shim(target), { mode: 0o755 });
  box.write('theirs/browsecli', another);
  const env = { PATH: `${box.path('ours')}:${box.path('theirs')}:${box.env.PATH}` };
  const doctor = async (bin) =>
    (await box.spawn(bin, ['doctor', '--executable-path', '/none'], { env })).stdout.match(/^\w+ +command .*/m)[0];

  expect(await doctor(ours)).toMatch(/^ok .*the launcher/);
  expect(readlinkSync(ours)).toBe(target);
  expect(box.read('ours/browsecli')).toBe(box.read(launcher));
  expect(box.read('theirs/browsecli')).toBe(another);

  // Where the launcher cannot run, the command must stay one that does.
  box.write('app/pkg/dist/bin/browsecli', NODE_BIN);
  chmodSync(box.path('app/pkg/dist/launcher/browsecli'), 0o644);
  expect(await doctor(ours)).toMatch(/^warning .*cannot be run/);
  expect(box.read('ours/browsecli')).toBe(NODE_BIN);
});

test('exec puts the launcher first on the PATH of its job', async ({ box }) => {
  const job = 'command -v browsecli; browsecli eval 6*7';
  expect(await box.ok('exec', '--', 'sh', '-c', job)).toBe(`${join(root, 'dist/launcher/browsecli')}\n42`);
});
