import type { Response } from 'playwright-core';
import type { Header } from '../../protocol/hops';
import { ignore } from '../../system/errors';
import { within } from '../../system/time';
import type { Wire } from './bidi-wire';
import { innerHalfOf } from './inner-half';

export interface Bytes {
  type: 'string' | 'base64';
  value: string;
}

export interface BidiHeader {
  name: string;
  value: Bytes;
}

export interface NetworkEvent {
  context: string | null;
  navigation: string | null;
  redirectCount: number;
  intercepts?: string[];
  request: {
    request: string;
    url: string;
    method: string;
    headers: BidiHeader[];
    bodySize: number | null;
    destination: string;
    initiatorType: string | null;
  };
  response?: { status: number; statusText: string; headers: BidiHeader[] };
  errorText?: string;
  /** Ours: what the request sends. */
  body?: Buffer;
  /** Ours: a route has answered in the server's place. */
  isMocked?: boolean;
}

export interface InnerRequest {
  /** Ours. The companion is another bundle than the one that sets this, so no map could hold it. */
  bidiEvent?: NetworkEvent;
  _postData: Buffer | null;
  _resourceType: string;
  _setBodySize(size: number): void;
}

/** What is heard after a request waits for its body, though no longer than this. */
const BODY_LIMIT_MS = 2000;

/** Commands and scripts know a failure by Chromium's name for it. One that is not here keeps Firefox's. */
const FAILURES: Record<string, string> = {
  NS_BINDING_ABORTED: 'ABORTED',
  NS_BINDING_CANCELLED_OLD_LOAD: 'ABORTED',
  NS_ERROR_ABORT: 'FAILED',
  NS_ERROR_CONNECTION_REFUSED: 'CONNECTION_REFUSED',
  NS_ERROR_NET_EMPTY_RESPONSE: 'EMPTY_RESPONSE',
  NS_ERROR_NET_ERROR_RESPONSE: 'HTTP_RESPONSE_CODE_FAILURE',
  NS_ERROR_NET_PARTIAL_TRANSFER: 'CONTENT_LENGTH_MISMATCH',
  NS_ERROR_NET_RESET: 'CONNECTION_RESET',
  NS_ERROR_NET_TIMEOUT: 'TIMED_OUT',
  NS_ERROR_OFFLINE: 'INTERNET_DISCONNECTED',
  NS_ERROR_PORT_ACCESS_NOT_ALLOWED: 'UNSAFE_PORT',
  NS_ERROR_PROXY_CONNECTION_REFUSED: 'PROXY_CONNECTION_FAILED',
  NS_ERROR_REDIRECT_LOOP: 'TOO_MANY_REDIRECTS',
  NS_ERROR_UNKNOWN_HOST: 'NAME_NOT_RESOLVED',
  NS_ERROR_FILE_NOT_FOUND: 'FILE_NOT_FOUND',
};

function inCommonWords(text: string): string {
  return text.replace(/\bNS_\w+/, (name) => (FAILURES[name] ? `net::ERR_${FAILURES[name]}` : name));
}

export function textOf({ type, value }: Bytes): string {
  return type === 'base64' ? Buffer.from(value, 'base64').toString('latin1') : value;
}

export function forFirefox(headers: Header[] | undefined): BidiHeader[] | undefined {
  return headers?.map(({ name, value }) => ({ name, value: { type: 'string', value: value.trim() } }));
}

export function headersOf(headers: BidiHeader[]): Record<string, string> {
  return Object.fromEntries(headers.map(({ name, value }) => [name, textOf(value)]));
}

/** The request that Playwright is hearing of. */
let inHand: NetworkEvent | undefined;

/** Whether a route has made the answer. That comes from no address, but Firefox gives the address of none. */
export async function wasMocked(response: Response): Promise<boolean> {
  const event = innerHalfOf<InnerRequest>(response.request())?.bidiEvent;
  return event ? event.isMocked === true : (await response.serverAddr().catch(ignore)) === null;
}

/** Firefox names no kind for these, which Playwright then takes for documents. */
function unnamedKind({ navigation, request }: NetworkEvent): string | undefined {
  if (navigation || request.destination || request.initiatorType) return undefined;
  if (headersOf(request.headers).Accept === 'text/event-stream') return 'eventsource';
  return request.method === 'POST' ? 'ping' : 'other';
}

/** Playwright gives a request no body. It makes this call, for no other browser, as it creates one. */
export function completeRequests(prototype: InnerRequest): void {
  const { _setBodySize } = prototype;
  prototype._setBodySize = function (this: InnerRequest, size) {
    this.bidiEvent = inHand;
    this._postData = inHand!.body ?? null;
    this._resourceType = unnamedKind(inHand!) ?? this._resourceType;
    _setBodySize.call(this, size);
  };
}

export function mendNetwork(wire: Wire): void {
  wire.standIn('network.addDataCollector', (params: object) =>
    wire.ask('network.addDataCollector', { ...params, dataTypes: ['request', 'response'] }),
  );
  wire.on('network.beforeRequestSent', (event: NetworkEvent) => {
    inHand = event;
    return event.request.bodySize ? fetchBody(wire, event) : undefined;
  });
  wire.on('network.fetchError', (event: NetworkEvent) => void (event.errorText = inCommonWords(event.errorText!)));
  for (const method of ['browsingContext.navigate', 'browsingContext.reload'])
    wire.standIn(method, (params: object) =>
      wire.ask(method, params).catch((error: Error) => {
        error.message = inCommonWords(error.message);
        throw error;
      }),
    );
  mendProxies(wire);
}

async function fetchBody(wire: Wire, event: NetworkEvent): Promise<void> {
  const asking = wire.ask<{ bytes: Bytes }>('network.getData', { request: event.request.request, dataType: 'request' });
  const reply = await within(BODY_LIMIT_MS, asking);
  if (typeof reply === 'object')
    event.body = Buffer.from(reply.bytes.value, reply.bytes.type === 'base64' ? 'base64' : 'utf8');
}

interface WithProxy {
  proxy?: { httpProxy?: string; sslProxy?: string };
}

function mendProxies(wire: Wire): void {
  // Playwright gives an HTTP proxy only the http: URLs, and those of https: would go round it.
  const forBoth = ({ proxy }: WithProxy): void => void (proxy?.httpProxy && (proxy.sslProxy ??= proxy.httpProxy));
  wire.standIn('session.new', (params: { capabilities: { alwaysMatch?: WithProxy } }) => {
    forBoth(params.capabilities.alwaysMatch ?? {});
    return wire.ask('session.new', params);
  });
  wire.standIn('browser.createUserContext', (params: WithProxy) => {
    forBoth(params);
    return wire.ask('browser.createUserContext', params);
  });
  // It also adds the proxy's login to each request, where sites would read it. Answering the proxy's challenge is enough.
  wire.standIn('network.setExtraHeaders', (params: { headers: BidiHeader[] }) => {
    const headers = params.headers.filter(({ name }) => name !== 'Proxy-Authorization');
    return wire.ask('network.setExtraHeaders', { ...params, headers });
  });
}
