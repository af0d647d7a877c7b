import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { ClientRequest } from 'node:http';
import type { BrowserContext } from 'playwright-core';
import { LIMITS } from '../../../protocol/limits';
import { ignore } from '../../../system/errors';

const MOST_REDIRECTS = 3;
const RESPONSES = 'http.client.response.finish';

export interface Fetched {
  url: string;
  text: string;
  headers: Record<string, string>;
}

/** Fetches with the context's cookies and proxy, unseen by the page. Gives nothing for another origin or any fault. */
export async function fetchFromOrigin(
  context: BrowserContext,
  pageUrl: string,
  address: string,
  until: number,
): Promise<Fetched | undefined> {
  let url = new URL(address);
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    const timeout = until - performance.now();
    if (!/^https?:$/.test(url.protocol) || url.origin !== new URL(pageUrl).origin || timeout <= 0) return undefined;
    const options = { timeout, maxRedirects: 0, headers: { 'accept-encoding': 'identity' } };
    const response = await withinSize(url, () => context.request.get(url.href, options));
    try {
      const headers = response.headers();
      if (response.ok()) return { url: url.href, headers, text: await response.text() };
      if (!headers.location) return undefined;
      url = new URL(headers.location, url);
    } finally {
      await response.dispose().catch(ignore);
    }
  }
  return undefined;
}

/** Playwright reads a whole answer into memory, so one that is too long is ended at its socket. */
async function withinSize<Value>(url: URL, fetch: () => Promise<Value>): Promise<Value> {
  const watch = (message: unknown): void => {
    const { request } = message as { request: ClientRequest };
    const { socket } = request;
    if (!socket || !request.path.endsWith(url.pathname + url.search)) return;
    const most = socket.bytesRead + LIMITS.sourceMapBytes;
    const check = (): void => void (socket.bytesRead > most && socket.destroy());
    socket.on('data', check);
    request.once('close', () => socket.off('data', check));
  };
  subscribe(RESPONSES, watch);
  return fetch().finally(() => unsubscribe(RESPONSES, watch));
}
