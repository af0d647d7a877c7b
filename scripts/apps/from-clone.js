// The apps that the clone's own packages hold.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { lookup } from 'mime-types';

const inClone = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const API_DELAY_MS = 300;

/** Serves a package's files, and `pages` by path. A path under /api/ answers slowly, with JSON. */
async function servePackage(name, path, pages = {}) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const send = (type, body) => response.writeHead(body ? 200 : 404, { 'content-type': type }).end(body);
    if (pathname.startsWith('/api/')) return send('application/json', await delay(API_DELAY_MS, '{"name":"Rex"}'));
    const body = pages[pathname] ?? (await readFile(inClone(`node_modules/${name}${pathname}`)).catch(() => ''));
    send(lookup(pathname) || 'text/html', body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}${path}`, stop: () => server.close().closeAllConnections() };
}

export const startTodoMvc = () => servePackage('todomvc', '/examples/backbone/index.html');

const pet = { 'application/json': { schema: { $ref: '#/components/schemas/Pet' } } };
const responses = { 200: { description: 'The pet', content: pet } };
const SPEC = {
  openapi: '3.0.0',
  info: { title: 'Pet shop', version: '1' },
  components: { schemas: { Pet: { type: 'object', properties: { name: { type: 'string' } } } } },
  paths: {
    '/api/pets': {
      get: {
        summary: 'Find a pet',
        parameters: [{ name: 'name', in: 'query', schema: { type: 'string' } }],
        responses,
      },
      post: { summary: 'Add a pet', requestBody: { content: pet }, responses },
    },
  },
};

export const startSwagger = () =>
  servePackage('swagger-ui-dist', '/', {
    '/spec.json': JSON.stringify(SPEC),
    '/': `<!doctype html><meta charset=utf-8><link rel=stylesheet href=swagger-ui.css><div id=app></div>
      <script src=swagger-ui-bundle.js></script>
      <script>SwaggerUIBundle({ url: '/spec.json', dom_id: '#app', validatorUrl: null })</script>`,
  });

export async function startOrders() {
  const server = spawn(process.execPath, [inClone('e2e/apps/orders/server.js')], { stdio: ['ignore', 'pipe', 2] });
  const stop = () => server.kill();
  process.on('exit', stop);
  const { value: url } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  if (!url) throw new Error('The React app did not start.');
  return { url, stop };
}
