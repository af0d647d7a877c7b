// Firefox pauses each hop of a request for whoever intercepts. Playwright's routes have their turn first.
import { STATUS_CODES } from 'node:http';
import { isDeepStrictEqual } from 'node:util';
import { withChanges, type Answer, type Gate, type HeaderChanges, type Hop, type Passage } from '../../protocol/hops';
import { ignore } from '../../system/errors';
import { takeCookies } from './bidi-cookies';
import { forFirefox, headersOf, type BidiHeader, type NetworkEvent } from './bidi-network';
import { isHandshake } from './bidi-sockets';
import type { Wire } from './bidi-wire';

interface Continuation {
  request: string;
  url?: string;
  headers?: BidiHeader[];
}

/** One request with its redirects. */
interface Chain {
  paused: NetworkEvent;
  /** Whether a route has changed its headers. */
  isChanged?: boolean;
  /** Takes back what the gate did to the last hop, which Firefox carries over to the next. */
  undo?: HeaderChanges;
  isBlocked?: boolean;
}

function lowerCased(headers: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
}

export class RequestGate {
  private judge?: (hop: Hop) => Promise<Passage>;
  /** Ours, also those that have ended: a request may have been paused just before. */
  private readonly intercepts = new Set<string>();
  private readonly chains = new Map<string, Chain>();

  constructor(private readonly wire: Wire) {
    wire.on('network.beforeRequestSent', (event: NetworkEvent) => this.onRequest(event));
    wire.on('network.responseCompleted', ({ request, response }: NetworkEvent) => {
      if (Math.floor(response!.status / 100) !== 3 || response!.status === 304) this.chains.delete(request.request);
    });
    wire.on('network.fetchError', (event: NetworkEvent) => {
      if (this.chains.get(event.request.request)?.isBlocked) event.errorText = 'net::ERR_BLOCKED_BY_CLIENT';
      this.chains.delete(event.request.request);
    });
    wire.standIn('network.continueRequest', (params: Continuation) => this.pass(params));
  }

  async open(judge: (hop: Hop) => Promise<Passage>): Promise<Gate> {
    const { wire } = this;
    this.judge = judge;
    const added = await wire.ask<{ intercept: string }>('network.addIntercept', { phases: ['beforeRequestSent'] });
    this.intercepts.add(added.intercept);
    return {
      detach: async () => {
        this.judge = undefined;
        await wire.ask('network.removeIntercept', added);
      },
    };
  }

  /** Answers a paused request in the server's place. */
  async answer(request: string, { status, headers, body }: Answer): Promise<void> {
    const paused = this.chains.get(request)?.paused;
    if (paused) paused.isMocked = true;
    const lines = headers.flatMap(({ name, value }) => value.split('\n').map((line) => ({ name, value: line })));
    if (paused && Math.floor(status / 100) === 3) await takeCookies(this.wire, paused, lines);
    await this.wire.ask('network.provideResponse', {
      request,
      statusCode: status,
      reasonPhrase: STATUS_CODES[status] ?? 'Unknown',
      headers: forFirefox(lines.filter(({ name }) => name.toLowerCase() !== 'content-encoding')),
      body: { type: 'base64', value: body.toString('base64') },
    });
  }

  private onRequest(event: NetworkEvent): void {
    if (!event.intercepts) return;
    const { request } = event.request;
    this.chains.set(request, { ...this.chains.get(request), paused: event });
    if (!isHandshake(event) && !event.intercepts.every((id) => this.intercepts.has(id))) return;
    // Playwright would take it for one of its own, and answer a preflight in the server's place.
    event.intercepts = undefined;
    setImmediate(() => void this.pass({ request }).catch(ignore));
  }

  private async pass(params: Continuation): Promise<unknown> {
    const { wire, judge } = this;
    const { request } = params;
    const chain = this.chains.get(request);
    if (!chain) return wire.ask('network.continueRequest', params);
    const { paused } = chain;
    const own = headersOf(paused.request.headers);
    const routed = params.headers && headersOf(params.headers);
    if (paused.redirectCount === 0) chain.isChanged = routed && !isDeepStrictEqual(lowerCased(routed), lowerCased(own));
    // Playwright repeats the first hop's headers at each later one, also the login that the browser has dropped.
    const sent = (chain.isChanged && routed) || own;
    const passage = await judge?.({
      url: params.url ?? paused.request.url,
      method: paused.request.method,
      headers: sent,
      body: paused.body?.toString(),
      isDocument: paused.navigation !== null,
      isLater: paused.redirectCount > 0,
      chain: request,
    }).catch((): Passage => ({ fails: 'BlockedByClient' }));
    if (passage && 'fails' in passage) {
      chain.isBlocked = passage.fails === 'BlockedByClient';
      return wire.ask('network.failRequest', { request });
    }
    if (passage && 'answer' in passage) return this.answer(request, passage.answer);
    const changes = { ...chain.undo, ...passage?.headers };
    chain.undo = Object.fromEntries(Object.keys(passage?.headers ?? {}).map((name) => [name, undefined]));
    const headers = forFirefox(withChanges(sent, changes)) ?? (chain.isChanged ? params.headers : undefined);
    return wire
      .ask('network.continueRequest', { ...params, headers })
      .catch(() => wire.ask('network.failRequest', { request }));
  }
}
