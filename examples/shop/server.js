// A small shop for the examples. Usage: node server.js [PORT]
// Any email and password sign in, and each sign-in begins with two orders of its own.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';

const ordersByLogin = new Map();
let lastId = 1042;

const csvLine = (order) =>
  `${Object.values(order).map((value) => (/[",\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value))}\n`;

async function answer(request, response) {
  const route = `${request.method} ${request.url}`;
  const send = (status, type, body, more) => response.writeHead(status, { 'content-type': type, ...more }).end(body);
  const sendJson = (status, value, more) => send(status, 'application/json', JSON.stringify(value), more);

  if (route === 'POST /api/login') {
    const login = randomUUID();
    ordersByLogin.set(login, [
      { id: 1041, item: 'Teapot', total: '24.00' },
      { id: 1042, item: 'Two cups', total: '13.50' },
    ]);
    return sendJson(200, {}, { 'set-cookie': `login=${login}; HttpOnly; Path=/` });
  }
  if (!/^\/(api\/|orders\.csv)/.test(request.url))
    return send(200, 'text/html; charset=utf-8', readFileSync(new URL('index.html', import.meta.url)));

  const orders = ordersByLogin.get(/\blogin=([\w-]+)/.exec(request.headers.cookie)?.[1]);
  if (!orders) return sendJson(401, { error: 'Sign in first.' });
  if (route === 'GET /orders.csv')
    return send(200, 'text/csv', orders.map(csvLine).join(''), { 'content-disposition': 'attachment' });
  if (route === 'GET /api/orders') {
    await delay(200); // as slow as a real backend
    return sendJson(200, orders);
  }
  if (route === 'POST /api/orders') {
    const { item, total } = (await json(request).catch(() => null)) ?? {};
    if (typeof item !== 'string' || typeof total !== 'number')
      return sendJson(400, { error: 'An order needs an item and a total.' });
    orders.push({ id: ++lastId, item, total: total.toFixed(2) });
    return sendJson(201, orders.at(-1));
  }
  const at = orders.findIndex(({ id }) => route === `DELETE /api/orders/${id}`);
  return at < 0 ? sendJson(404, { error: 'Not found.' }) : sendJson(200, orders.splice(at, 1)[0]);
}

const server = createServer(answer).listen(Number(process.argv[2] ?? 3000), '127.0.0.1', () =>
  console.log(`http://127.0.0.1:${server.address().port}`),
);
