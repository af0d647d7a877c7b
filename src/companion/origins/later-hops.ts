import type { BrowserContext, Request } from 'playwright-core';
import { webOrigin } from '../../syntax/origins';
import type { OriginPolicy } from './origin-policy';
import type { HeaderChanges, Hop, Passage } from '../../protocol/hops';

const MOST_CHAINS = 10_000;

/** What the gate needs of a route. */
export interface HopRoute {
  /** What it did to the headers of a first hop, if it took that and sent it on. */
  atFirstHop(method: string, url: string): HeaderChanges | undefined;
  /** Its turn at a hop that a redirect led to. Gives nothing if that is not for it. */
  atLaterHop(hop: Hop): Promise<Passage | undefined>;
}

/** One request with its redirects: where it is now, and the routes that have sent it on. */
interface Chain {
  url: string;
  turns: Map<HopRoute, { url: string; changes: HeaderChanges }>;
}

/** Gives the routes their turn at the hops that a redirect leads to, where Playwright does not ask them. */
export class LaterHops {
  /** Every route of the flow or session, as Playwright goes on sending the headers of one that was removed. */
  readonly known = new Set<HopRoute>();
  private readonly chains = new Map<string, Chain>();
  /** A mock's own redirect never comes through the gate, so only Playwright knows that the next hop is a later one. */
  private readonly announced = new Set<Request>();

  watch(context: BrowserContext): void {
    context.on('request', (request) => {
      if (this.known.size > 0 && request.redirectedFrom()) this.announced.add(request);
    });
    context.on('response', (response) => this.announced.delete(response.request()));
    context.on('requestfailed', (request) => this.announced.delete(request));
  }

  forget(): void {
    this.known.clear();
    this.chains.clear();
    this.announced.clear();
  }

  /** `active` are the routes that have not been removed. `owned` are the headers that the session's must leave alone. */
  async judge(hop: Hop, active: unknown[], policy: OriginPolicy): Promise<Passage & { owned?: string[] }> {
    if (this.known.size === 0) return { headers: {} };
    const { url, method } = hop;
    const before = this.chains.get(hop.chain);
    const announced = [...this.announced].find((each) => each.url() === url && each.method() === method);
    if (announced) this.announced.delete(announced);
    const isLater = hop.isLater ?? (announced !== undefined || (before !== undefined && before.url !== url));
    const turns: Chain['turns'] = before?.turns ?? new Map();
    if (this.chains.set(hop.chain, { url, turns }).size > MOST_CHAINS)
      this.chains.delete(this.chains.keys().next().value!);
    for (const route of [...this.known].reverse().filter((each) => !turns.has(each) && active.includes(each))) {
      const passage = isLater ? await route.atLaterHop(hop) : undefined;
      if (passage && !('headers' in passage)) return passage;
      const changes = isLater ? passage?.headers : route.atFirstHop(method, url);
      if (changes) turns.set(route, { url, changes });
    }
    const { headers, owned } = headersAt(url, turns, policy);
    // At a first hop, Playwright has made the changes.
    return { headers: before || isLater ? headers : {}, owned };
  }
}

/** A route's headers follow a redirect within their origin, and are taken off when it leads to another. */
function headersAt(
  url: string,
  turns: Chain['turns'],
  policy: OriginPolicy,
): { headers: HeaderChanges; owned: string[] } {
  const dropped: HeaderChanges = {};
  const kept: HeaderChanges = {};
  for (const turn of turns.values()) {
    const isAbroad = webOrigin(turn.url) !== webOrigin(url);
    if (!isAbroad || policy.lists(url)) Object.assign(kept, turn.changes);
    else for (const name of Object.keys(turn.changes)) dropped[name] = undefined;
    // Playwright repeats all headers of a changed request, also the page's login, which the browser had dropped.
    if (isAbroad && Object.keys(turn.changes).length > 0) dropped.authorization = undefined;
  }
  return { headers: { ...dropped, ...kept }, owned: Object.keys(kept) };
}
