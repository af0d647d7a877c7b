import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './support/box';
import { expect, test } from './support/fixtures';
import { freePort } from './support/free-port';

const env = { PASSWORD: 'open sesame' };

async function withShop(box, work) {
  cpSync(join(root, 'examples'), box.path('examples'), { recursive: true });
  const shop = box.spawn(process.execPath, [join(root, 'examples/shop/server.js'), '0']);
  try {
    await expect.poll(() => shop.said.stdout).toContain('\n');
    await work(shop.said.stdout.trim());
  } finally {
    shop.child.kill();
  }
}

test('the example script passes, and the docs show the examples as they are', async ({ box }) => {
  await withShop(box, async (url) => {
    await box.ok('exec', '--', 'examples/smoke.sh', url, { env });
  });
  const read = (name) => readFileSync(join(root, name), 'utf8');
  expect(read('docs/scripts.md')).toContain(read('examples/smoke.sh'));
  expect(read('docs/flows.md')).toContain(read('examples/flows/sign-in.flow'));
});

test('a bare test in examples starts the shop, and its suite passes', async ({ box }) => {
  cpSync(join(root, 'examples'), box.path('examples'), { recursive: true });
  const options = { cwd: box.path('examples'), env: { SHOP_PORT: await freePort() } };
  expect(await box.ok('test', options)).toMatch(/^8 passed in/m);
  const unused = `${box.path('examples/browsecli.yaml')} does not apply`;
  expect((await box.run('test', 'examples/flows', '--list')).stderr).toContain(unused);
  expect(await box.notes('test', 'flows', '--list', options)).toBe('');
});

test('the demo ends in a screenshot', async ({ box }) => {
  const { code, stdout, stderr } = await box.spawn(process.execPath, [join(root, 'examples/demo.js')]);
  expect(code, stderr).toBe(0);
  expect(box.read(/\/\S+\.png/.exec(stdout)[0]).slice(1, 4)).toBe('PNG');
});
