// Firefox tells of a WebSocket's handshake as of any request, and Playwright would list it as a page's document.
import { headersOf, type NetworkEvent } from './bidi-network';
import type { Wire } from './bidi-wire';

interface Frames {
  onWebSocketCreated(id: string, url: string): void;
  onWebSocketRequest(id: string, request: object): void;
  onWebSocketResponse(id: string, response: object): void;
  webSocketClosed(id: string): void;
}

export interface WithFrames {
  _findPageForFrame(id: string | null): { _page: { frameManager: Frames } } | undefined;
}

export function isHandshake({ request }: NetworkEvent): boolean {
  return request.headers.some(({ name }) => name.toLowerCase() === 'sec-websocket-key');
}

export function reportSockets(wire: Wire, browser: WithFrames): void {
  const on = (method: string, report: (frames: Frames, id: string, event: NetworkEvent) => void): unknown =>
    wire.on(method, (event: NetworkEvent) => {
      if (!isHandshake(event)) return true;
      const frames = browser._findPageForFrame(event.context)?._page.frameManager;
      if (frames) report(frames, event.request.request, event);
      return false;
    });
  const listed = (headers: NetworkEvent['request']['headers']): object[] =>
    Object.entries(headersOf(headers)).map(([name, value]) => ({ name, value }));
  on('network.beforeRequestSent', (frames, id, { request }) => {
    frames.onWebSocketCreated(id, request.url.replace(/^http/, 'ws'));
    frames.onWebSocketRequest(id, { headers: listed(request.headers), wallTimeMs: Date.now() });
  });
  on('network.responseStarted', (frames, id, { response }) =>
    frames.onWebSocketResponse(id, { ...response, headers: listed(response!.headers) }),
  );
  // A socket that a route sends to port 1 makes no request. Only Firefox's complaint tells of it.
  wire.on('log.entryAdded', ({ text, source }: { text: string; source: { context: string } }) => {
    const url = /wss?:\/\/[^/\s]+:1\/\S*[^\s.]/.exec(text)?.[0];
    const frames = url && browser._findPageForFrame(source.context)?._page.frameManager;
    if (!frames) return;
    frames.onWebSocketCreated(url, url);
    frames.onWebSocketRequest(url, { headers: [], wallTimeMs: Date.now() });
    frames.webSocketClosed(url);
  });
  on('network.fetchError', (frames, id) => frames.webSocketClosed(id));
}
