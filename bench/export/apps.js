// The real apps of e2e/apps, each with its scripts. A change rewrites what the app sends: `from` becomes `to`, and the
// exported test must then fail with `shows` in its error.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { lookup } from 'mime-types';
import { SERVED_APPS } from '../../e2e/apps/served.js';
import { startGitea } from '../../scripts/apps/gitea.js';
import { startJupyterLab } from '../../scripts/apps/jupyterlab.js';

export const inClone = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

async function serve(name) {
  const routes = new Map();
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const file = () => readFile(inClone(`node_modules/${pathname.slice('/npm/'.length)}`)).catch(() => undefined);
    const found = pathname.startsWith('/npm/') ? await file() : routes.get(pathname);
    response.setHeader('content-type', `${lookup(pathname) || 'text/html'}; charset=utf-8`);
    if (typeof found === 'function') found(request, response);
    else response.writeHead(found === undefined ? 404 : 200).end(found);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const page = (content, path = '/app') => (routes.set(path, content), url + path);
  return { url: SERVED_APPS[name]({ url, page }), stop: () => server.close().closeAllConnections() };
}

async function startOrders() {
  const server = spawn(process.execPath, [inClone('e2e/apps/orders/server.js')], { stdio: ['ignore', 'pipe', 2] });
  const { value: url } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  if (!url) throw new Error('The React app did not start.');
  return { url, stop: () => server.kill() };
}

const change = (from, to, shows = to) => ({ from, to, shows });

/** An app with `keepsData` is started anew for each run. It is installed with micromamba, and runs only if named. */
export const APPS = {
  todomvc: {
    start: () => serve('todomvc'),
    scripts: [
      {
        shell: 'todomvc.sh',
        changes: [change('<label><%- title %>', '<label><%- title.replace("cat", "cow") %>', 'cow')],
      },
    ],
  },
  swagger: {
    start: () => serve('swagger'),
    scripts: [{ shell: 'swagger.sh', changes: [change('Pet shop', 'Pot shop'), change('"Rex"', '"Max"', 'Max')] }],
  },
  orders: {
    start: startOrders,
    env: { PASSWORD: 'lovelace' },
    scripts: [
      {
        flows: ['orders/flows/sign-in.flow', 'orders/flows/new-order.flow'],
        changes: [
          change('"Margrethe Holm"]', '"Margrethe Helm"]', 'Helm'),
          change('{"id":81,', '{"id":18,', 'order 18'),
        ],
      },
      {
        flows: ['orders/flows/sign-in.flow', 'orders/flows/search.flow'],
        changes: [change('Edsger Dijkstra', 'Edsger Hopper', '32 orders')],
      },
      { flows: ['orders/flows/sign-out.flow'], changes: [change('Sign in', 'Sign on')] },
    ],
  },
  gitea: {
    start: startGitea,
    keepsData: true,
    env: { PASSWORD: 'correct-horse-7' },
    scripts: [
      {
        flows: ['gitea/sign-up.flow', 'gitea/edit-file.flow'],
        changes: [change('>Field notes<', '>Yield notes<', 'Yield')],
      },
      {
        flows: ['gitea/sign-up.flow', 'gitea/open-issue.flow'],
        changes: [change('>two</strong>', '>ten</strong>', 'ten')],
      },
    ],
  },
  jupyterlab: {
    start: startJupyterLab,
    keepsData: true,
    scripts: [{ shell: 'jupyterlab.sh', changes: [change('"42\\n"', '"24\\n"', '24')] }],
  },
};
