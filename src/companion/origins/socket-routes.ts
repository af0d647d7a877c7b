// The browser lets nobody pause a WebSocket's handshake, so the routes are put on the page's constructor.
import type { BrowserContext, CDPSession, Frame, Page } from 'playwright-core';
import { LIMITS } from '../../protocol/limits';
import { refusesSockets, type RouteRule } from '../../syntax/route-rule';
import { urlPattern } from '../../syntax/url-pattern';
import { Failure, ignore } from '../../system/errors';
import { within } from '../../system/time';
import type { Traffic } from '../journal/traffic';
import { QUESTION } from '../page-calls/sources';
import { onHandshakeAnswer } from '../playwright/socket-answers';

/** A refused socket goes to port 1, to which browsers never connect. This parameter has the URL that was asked for. */
const REFUSED = 'refused-by-route';

/** What this needs of the session. */
export interface SocketHost {
  readonly contexts: Set<BrowserContext>;
  readonly routes: { rule: RouteRule; left?: number }[];
  readonly journal: { traffic: Traffic };
  tabOf(page: Page): { loadedFrames(): Frame[]; cdp: Promise<CDPSession | undefined> } | undefined;
}

interface SocketRoutes {
  topic: string;
  parameter: string;
  routes: { source: string; left?: number }[];
}

const published = new WeakMap<BrowserContext, { text: string; script?: Promise<{ dispose(): Promise<void> }> }>();

/** Runs in the page's own world. A later run only hands its routes to the first. */
function refuseSockets({ topic, parameter, routes }: SocketRoutes): void {
  const news = new CustomEvent(topic, { detail: routes, cancelable: true });
  if (!visualViewport?.dispatchEvent(news)) return;
  visualViewport.addEventListener(topic, (event) => {
    event.preventDefault();
    routes = (event as typeof news).detail;
  });
  window.WebSocket = new Proxy(WebSocket, {
    construct(native, args: unknown[], wanted): object {
      const link = Object.assign(document.createElement('a'), { href: String(args[0]) });
      const url = link.href.replace(/^http/, 'ws');
      const route = routes.findLast(({ source, left }) => left !== 0 && new RegExp(source).test(url));
      if (!route || !url.startsWith('ws')) return Reflect.construct(native, args, wanted) as object;
      if (route.left) route.left--;
      args[0] = Object.assign(link, { port: '1', search: `${parameter}=${encodeURIComponent(url)}` }).href;
      return Object.defineProperty(Reflect.construct(native, args, wanted) as object, 'url', { value: url });
    },
  });
}

function refusing({ routes }: SocketHost): SocketHost['routes'] {
  return routes.filter(({ rule, left }) => left !== 0 && refusesSockets(rule));
}

/** Tells the open documents and all later ones which sockets to refuse. A session with no such route adds nothing. */
export async function publishSocketRoutes(session: SocketHost, contexts = [...session.contexts]): Promise<void> {
  const routes = refusing(session).map(({ rule, left }) => ({ source: urlPattern(rule.pattern).source, left }));
  const news = { topic: `${QUESTION}-sockets`, parameter: REFUSED, routes };
  const text = JSON.stringify(routes);
  const tell = async (context: BrowserContext): Promise<void> => {
    const before = published.get(context);
    if (text === (before?.text ?? '[]')) return;
    const script = routes.length > 0 ? context.addInitScript(refuseSockets, news) : undefined;
    published.set(context, { text, script });
    await script;
    const frames = context.pages().flatMap((page) => session.tabOf(page)?.loadedFrames() ?? []);
    const told = frames.map((frame) => frame.evaluate(refuseSockets, news).catch(ignore));
    await Promise.all([within(LIMITS.backgroundTabMs, Promise.all(told)), (await before?.script)?.dispose()]);
  };
  await Promise.all(contexts.map(tell));
}

/** Counts each socket as a request, and fails a command if one got past a route that should have refused it. */
export function watchSockets(session: SocketHost, context: BrowserContext, fail: (fault: Failure) => void): void {
  const onSocket = (address: string): void => {
    const refused = URL.canParse(address) ? new URL(address).searchParams.get(REFUSED) : null;
    const url = refused ?? address;
    session.journal.traffic.addSocket('request', url);
    const route = refusing(session).findLast(({ rule }) => urlPattern(rule.pattern).test(url));
    if (route && !refused) {
      const why = 'a worker opened it, or a script that was loaded before the route';
      const next = 'Give the route before the page loads, or `browsecli reload`';
      fail(new Failure('network', `The WebSocket ${url} got past the route ${route.rule.pattern}: ${why}. ${next}.`));
    } else if (route?.left) {
      route.left--;
      publishSocketRoutes(session).catch(ignore);
    }
  };
  const watch = (page: Page): void => void page.on('websocket', (socket) => onSocket(socket.url()));
  context.pages().forEach(watch);
  context.on('page', watch);
  onHandshakeAnswer(context, (url, status) => session.journal.traffic.addSocket('response', url, status));
}
