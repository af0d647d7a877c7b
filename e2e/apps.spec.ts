import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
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

const SPEC = {
  openapi: '3.0.0',
  info: { title: 'Pet shop', version: '1' },
  paths: {
    '/pets/{id}': {
      get: {
        summary: 'Find a pet',
        parameters: [{ name: 'id', in: 'path', required: true, schema: { type: 'integer' } }],
        responses: { 200: { description: 'The pet' } },
      },
    },
  },
};

const APPS = {
  todomvc: (site) => `${site.url}/npm/todomvc/examples/backbone/index.html`,
  swagger(site) {
    site.page(JSON.stringify(SPEC), '/spec.json');
    site.page(
      (_, response) =>
        setTimeout(() => response.setHeader('content-type', 'application/json').end('{"name":"Rex"}'), 300),
      '/pets/7',
    );
    return site.page(`<link rel=stylesheet href=/npm/swagger-ui-dist/swagger-ui.css><div id=app></div><script src=/npm/swagger-ui-dist/swagger-ui-bundle.js></script>
      <script>SwaggerUIBundle({ url: '/spec.json', dom_id: '#app', validatorUrl: null })</script>`);
  },
};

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

for (const [name, serve] of Object.entries(APPS)) {
  test(`a script with no sleep tests ${name}`, ({ box, site }) => runScript(box, name, serve(site)));
}

test('a suite with no sleep tests a React app that hydrates late', async ({ box, ordersUrl }) => {
  const options = { cwd: join(root, 'e2e/apps/orders'), env: { ORDERS_PORT: new URL(ordersUrl).port } };
  expect(await box.ok('test', options)).toMatch(/^3 passed in/m);
});
