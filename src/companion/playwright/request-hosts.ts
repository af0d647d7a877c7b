/** Makes Playwright's own HTTP client find a host as the browser does. This reaches past its API. */
import dns from 'node:dns';
import { Agent, type ClientRequest, type RequestOptions } from 'node:http';
import type { APIRequestContext } from 'playwright-core';
import { innerHalfOf } from './inner-half';
import { playwrightMoved } from './moved';

interface InnerClient {
  _defaultOptions(): { proxy?: { server: string } };
  _ensureAgent(protocol: string): Agent;
}

/** Node has this method, but leaves it out of its types. */
type Sender = Agent & { addRequest(request: ClientRequest, options: RequestOptions): void };

/** Runs one call of `client` for `url`, through `proxy` unless the context has one of its own. */
export async function asTheBrowser<Value>(
  client: APIRequestContext,
  { url, proxy }: { url: URL; proxy?: URL },
  call: () => Promise<Value>,
): Promise<Value> {
  const { lookup } = dns.promises;
  // A browser takes these names for loopback without asking, and not every system does.
  if (/\.localhost\.?$/.test(url.hostname))
    dns.promises.lookup = ((host: string, options: dns.LookupOptions) =>
      lookup(host === url.hostname ? 'localhost' : host, options)) as typeof lookup;
  const undo = proxy && useProxy(client, url, proxy);
  try {
    return await call();
  } finally {
    dns.promises.lookup = lookup;
    undo?.();
  }
}

function useProxy(client: APIRequestContext, url: URL, proxy: URL): () => void {
  const inner = innerHalfOf<InnerClient>(client);
  if (!inner?._defaultOptions || !inner._ensureAgent) throw playwrightMoved('request-hosts');
  const options = inner._defaultOptions.bind(inner);
  if (url.protocol === 'http:' && proxy.protocol === 'http:') inner._ensureAgent = () => plainProxyAgent(url, proxy);
  else inner._defaultOptions = () => ({ ...options(), proxy: options().proxy ?? { server: proxy.href } });
  return () => ['_defaultOptions', '_ensureAgent'].forEach((name) => Reflect.deleteProperty(inner, name));
}

/** Playwright would ask for a tunnel, which many proxies give only for https. */
function plainProxyAgent(url: URL, proxy: URL): Agent {
  const agent = new Agent() as Sender;
  const send = agent.addRequest.bind(agent);
  agent.addRequest = (request, options) => {
    request.path = url.origin + request.path;
    send(request, { ...options, host: proxy.hostname.replace(/^\[|\]$/g, ''), port: proxy.port || 80 });
  };
  return agent;
}
