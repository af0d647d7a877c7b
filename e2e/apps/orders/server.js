// A server-rendered React app with MUI. Usage: node server.js PORT. Any user signs in with the password "lovelace".
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { compileFunction } from 'node:vm';
import { build } from 'esbuild';

const CUSTOMERS = ['Ada Lovelace', 'Alan Turing', 'Grace Hopper', 'Margrethe Holm', 'Edsger Dijkstra'];
const API_DELAY_MS = 150;

async function bundle(name, options) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(name, import.meta.url))],
    bundle: true,
    write: false,
    minify: true,
    jsx: 'automatic',
    define: { 'process.env.NODE_ENV': '"production"' },
    ...options,
  });
  return outputFiles[0].text;
}

const [client, page] = await Promise.all([
  bundle('client.jsx'),
  bundle('page.jsx', { platform: 'node', mainFields: ['module', 'main'] }),
]);
const pageModule = {};
compileFunction(page, ['module', 'require'])(pageModule, createRequire(import.meta.url));
const { renderPage } = pageModule.exports;

/** By cookie. Each sign-in has orders of its own, so tests do not meet. */
const logins = new Map();
const firstOrders = () =>
  Array.from({ length: 80 }, (_, at) => ({
    id: 80 - at,
    customer: CUSTOMERS[at % CUSTOMERS.length],
    quantity: 1 + (at % 9),
    delivery: 'Standard',
  }));

async function answer(request, response) {
  const { pathname, searchParams } = new URL(request.url, 'http://localhost');
  const route = `${request.method} ${pathname}`;
  const form = new URLSearchParams(await text(request));
  const cookie = /\blogin=([\w-]+)/.exec(request.headers.cookie)?.[1];
  const login = logins.get(cookie);
  const send = (type, body, status = 200) => response.writeHead(status, { 'content-type': type }).end(body);
  const redirect = (location) => response.writeHead(303, { location }).end();
  const json = (value, status) =>
    delay(API_DELAY_MS).then(() => send('application/json', JSON.stringify(value), status));

  if (route === 'GET /client.js') return send('text/javascript', client);
  if (route === 'GET /login') return send('text/html', renderPage({ refused: searchParams.has('refused') }));
  if (route === 'POST /login') {
    if (!form.get('user') || form.get('password') !== 'lovelace') return redirect('/login?refused');
    const id = randomUUID();
    logins.set(id, { user: form.get('user'), orders: firstOrders() });
    response.setHeader('set-cookie', `login=${id}; HttpOnly; Path=/`);
    return redirect('/');
  }
  if (!login) return pathname.startsWith('/api/') ? json({ error: 'Sign in first' }, 401) : redirect('/login');
  if (route === 'POST /logout') {
    logins.delete(cookie);
    return redirect('/login');
  }
  if (route === 'GET /') return send('text/html', renderPage(login));
  if (route === 'GET /api/customers') {
    const query = (searchParams.get('q') ?? '').toLowerCase();
    return json(CUSTOMERS.filter((name) => name.toLowerCase().includes(query)));
  }
  if (route === 'GET /api/orders') return json(login.orders);
  if (route === 'POST /api/orders') {
    login.orders.unshift({
      id: login.orders.length + 1,
      customer: form.get('customer'),
      quantity: Number(form.get('quantity')),
      delivery: form.has('express') ? 'Express' : 'Standard',
    });
    return json(login.orders[0], 201);
  }
  return send('text/plain', 'Not found', 404);
}

const server = createServer(answer).listen(Number(process.argv[2] ?? 0), '127.0.0.1', () =>
  console.log(`http://127.0.0.1:${server.address().port}`),
);
