import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { lookup } from 'mime-types';
import { root } from './box';

/** A loopback server. `/wait/MS`, `/status/N` and `/npm/PACKAGE/FILE` are always there. */
export class Site {
  routes = new Map();
  hits = [];
  url = '';
  server = createServer((request, response) => {
    const { pathname } = new URL(request.url, this.url);
    const [, kind, ...rest] = pathname.split('/');
    const route = this.routes.get(pathname);
    this.hits.push(pathname);
    response.setHeader('content-type', `${lookup(pathname) || 'text/html'}; charset=utf-8`);
    if (typeof route === 'function') route(request, response);
    else if (route !== undefined) response.end(route);
    else if (kind === 'wait') setTimeout(() => response.end('waited'), Number(rest[0]));
    else if (kind === 'status') response.writeHead(Number(rest[0])).end(`<h1>Status ${rest[0]}</h1>`);
    else if (kind === 'npm') this.sendFile(response, join(root, 'node_modules', ...rest));
    else response.writeHead(404).end('Not found');
  });

  sendFile(response, path) {
    try {
      response.end(readFileSync(path));
    } catch {
      response.writeHead(404).end();
    }
  }

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  /** Takes HTML or a request handler, and gives its URL. */
  page(content, path = `/page-${this.routes.size}`) {
    this.routes.set(path, content);
    return this.url + path;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }
}
