import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { Failure, ignore, messageOf, systemCode } from '../../system/errors';
import { within } from '../../system/time';
import type { Feed } from './feed';
import { gestureList } from './gesture-schema';
import { receiveFile } from './given-files';
import { CONTENT_POLICY, HEARTBEAT_MS, viewerPage } from './page';

const LOOPBACK = '127.0.0.1';
const MOST_BODY_BYTES = 1024 * 1024;
const FAREWELL_LIMIT_MS = 300;

const HEADERS = {
  'content-security-policy': CONTENT_POLICY,
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
};

type Answer = [status: number, body: string, type?: string];

interface View {
  feed: Feed;
  session: string;
  /** The last batch of gestures from each viewer. One that is sent again, since its answer was lost, is done once. */
  batches: Map<string, { number: number; done: Promise<void> }>;
}

export interface ViewServer {
  url: string;
  close(): Promise<void>;
}

/** The token is in the path and not in a cookie, which a browser would send to every port of this host. */
export async function serveView(feed: Feed, session: string, port: number): Promise<ViewServer> {
  const token = randomBytes(24).toString('base64url');
  const view: View = { feed, session, batches: new Map() };
  // A large file may take long over a tunnel.
  const server = createServer({ requestTimeout: 0 }, (request, response) => {
    const refused = refusal(request, token);
    const answer = refused ? Promise.resolve<Answer>([403, refused]) : route(request, response, view);
    answer.then(
      ([status, body, type = 'text/plain']) =>
        response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body),
      () => response.destroy(),
    );
  });
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: unknown) => {
    const why = systemCode(error) === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
    throw new Failure('usage', `Cannot listen on port ${port}: ${why}. Without --port, a free one is chosen.`);
  });
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${token}/`,
    async close() {
      await within(FAREWELL_LIMIT_MS, new Promise((closed) => server.close(closed)));
      server.closeAllConnections();
    },
  };
}

/** The Host stops a site that points its own name at 127.0.0.1, and the Origin stops a page of any other site. */
function refusal(
  { headers: { host = '', origin }, socket, url = '' }: IncomingMessage,
  token: string,
): string | undefined {
  const hosts = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  if (!hosts.includes(host))
    return `The view answers only as ${hosts.join(' or ')}. A tunnel needs the same port at both ends.`;
  if (origin !== undefined && origin !== `http://${host}`) return 'The view does not answer pages of other origins.';
  const [given, wanted] = [Buffer.from(url.split('/')[1] ?? ''), Buffer.from(token)];
  if (given.length !== wanted.length || !timingSafeEqual(given, wanted))
    return 'The token is missing or wrong. Open the whole address that `browsecli show` printed.';
}

async function route(request: IncomingMessage, response: ServerResponse, view: View): Promise<Answer> {
  const { feed, session, batches } = view;
  const { pathname, searchParams } = new URL(request.url!, `http://${LOOPBACK}`);
  switch (`${request.method} ${pathname.split('/').slice(2).join('/')}`) {
    case 'GET ':
      return [200, viewerPage(session), 'text/html'];
    case 'GET news': {
      const left = new AbortController();
      response.once('close', () => left.abort());
      const heartbeat = setTimeout(() => left.abort(), HEARTBEAT_MS);
      const news = await feed.newsAfter(Number(searchParams.get('after')) || 0, left.signal);
      clearTimeout(heartbeat);
      return [200, JSON.stringify(news), 'application/json'];
    }
    case 'POST gestures': {
      if (!(Number(request.headers['content-length']) <= MOST_BODY_BYTES))
        return [413, 'That was not sent: the view takes at most 1 MiB at a time.'];
      const { data } = gestureList.safeParse(await json(request).catch(ignore));
      if (!data) return [400, 'That is not a list of gestures.'];
      const [viewer, number] = [searchParams.get('viewer') ?? '', Number(searchParams.get('batch'))];
      const isRepeat = viewer !== '' && number <= (batches.get(viewer)?.number ?? -1);
      if (!isRepeat) batches.set(viewer, { number, done: feed.perform(data) });
      await batches.get(viewer)!.done;
      return [200, ''];
    }
    case 'POST file':
      return receiveFile(request, searchParams, feed);
    default:
      return [404, 'The view has no such address.'];
  }
}
