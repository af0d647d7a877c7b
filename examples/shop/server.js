// A small shop for the examples. Any email and password sign in. Usage: node server.js [PORT]
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';

const orders = [
  { id: 1041, item: 'Teapot', total: '24.00' },
  { id: 1042, item: 'Two cups', total: '13.50' },
];

const server = createServer((request, response) => {
  const send = (type, body, more) => response.writeHead(200, { 'content-type': type, ...more }).end(body);
  if (request.url === '/api/orders') return setTimeout(send, 200, 'application/json', JSON.stringify(orders));
  if (request.url !== '/orders.csv')
    return send('text/html; charset=utf-8', readFileSync(new URL('index.html', import.meta.url)));
  send('text/csv', orders.map((order) => `${Object.values(order)}\n`).join(''), {
    'content-disposition': 'attachment',
  });
});

server.listen(Number(process.argv[2] ?? 3000), '127.0.0.1', () =>
  console.log(`http://127.0.0.1:${server.address().port}`),
);
