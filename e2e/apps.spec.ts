import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { SERVED_APPS } from './apps/served.js';
import { root } from './support/box';
import { expect, test as base } from './support/fixtures';

// The suite finds this server running, so repeated runs bundle the app only once.
const test = base.extend({
  ordersUrl: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const server = spawn(process.execPath, [join(root, 'e2e/apps/orders/server.js')], {
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      const { value: url } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
      expect(url, 'The React app did not start.').toBeDefined();
      await use(url);
      server.kill();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
});

async function runScript(box, name, url) {
  // Through the shell function, commands follow each other too fast for any race to stay hidden.
  const job = [
    'bash',
    '-c',
    'eval "$(browsecli shell-init bash)"; . "$0" "$1"',
    join(root, `e2e/apps/${name}.sh`),
    url,
  ];
  const { code, stdout, stderr } = await box.run('exec', '--', ...job);
  expect(code, stderr + stdout).toBe(0);
}

for (const [name, serve] of Object.entries(SERVED_APPS)) {
  test(`a script with no sleep tests ${name}`, ({ box, site }) => runScript(box, name, serve(site)));
}

test('a suite with no sleep tests a React app that hydrates late', async ({ box, ordersUrl }) => {
  const options = { cwd: join(root, 'e2e/apps/orders'), env: { ORDERS_PORT: new URL(ordersUrl).port } };
  expect(await box.ok('test', options)).toMatch(/^3 passed in/m);
});
