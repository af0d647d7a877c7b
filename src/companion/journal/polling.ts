import type { BrowserContext, Request } from 'playwright-core';
import { LIMITS } from '../../protocol/limits';
import { withoutCacheBusters } from '../../syntax/request-key';
import { isMainDocument, pageOf } from './requests';

const FORGET_AFTER_MS = 60_000;
const MOST_KEYS = 1000;

/** The same request, but for timestamps and cache-busting numbers. */
export function exactKey(request: Request): string {
  return withoutCacheBusters(`${request.method()} ${request.url()} ${request.postData() ?? ''}`, Date.now());
}

/** The same request, but for any number, such as a counter. */
function looseKey(request: Request): string {
  return exactKey(request).replace(/\d+/g, '#');
}

function trim(collection: Map<unknown, unknown> | Set<unknown>): void {
  if (collection.size > MOST_KEYS) collection.delete(collection.keys().next().value);
}

/** Learns which requests a page makes by itself, so that actions need not wait for them. */
export class Polling {
  /** While true, new requests are put down to the action. */
  duringAction = false;
  readonly inFlight = new Set<Request>();
  private readonly sightings = new Map<string, { count: number; at: number }>();
  /** How long a page's loading was waited on in vain, for each request that held it. */
  private readonly longPolls = new Map<string, number>();

  watch(context: BrowserContext): void {
    context.on('request', (request) => this.onRequest(request));
    context.on('requestfailed', (request) => this.inFlight.delete(request));
    context.on('requestfinished', (request) => {
      if (this.inFlight.delete(request) && request.timing().responseEnd < LIMITS.shortestLongPollMs)
        this.longPolls.delete(exactKey(request));
    });
  }

  learn(request: Request): void {
    this.sight(request, 2);
  }

  knows(request: Request): boolean {
    return this.count(`exact ${exactKey(request)}`) >= 2 || this.count(`loose ${looseKey(request)}`) >= 4;
  }

  learnLongPoll(request: Request, waitedMs: number): void {
    trim(this.longPolls.set(exactKey(request), waitedMs));
  }

  outlasts(request: Request, waitMs: number): boolean {
    return (this.longPolls.get(exactKey(request)) ?? -1) >= waitMs;
  }

  private onRequest(request: Request): void {
    const page = pageOf(request);
    // What each document asks for once is no polling.
    if (page && isMainDocument(request, page)) this.sightings.clear();
    if (!['fetch', 'xhr'].includes(request.resourceType())) return;
    trim(this.inFlight.add(request));
    if (!this.duringAction) this.sight(request, 1);
  }

  private sight(request: Request, weight: number): void {
    const exact = `exact ${exactKey(request)}`;
    // Only numbers that keep changing make a counter: one URL polled over and over says nothing of its siblings.
    if (this.count(exact) === 0) this.add(`loose ${looseKey(request)}`, weight);
    this.add(exact, weight);
  }

  private add(key: string, weight: number): void {
    const count = this.count(key) + weight;
    this.sightings.delete(key);
    trim(this.sightings.set(key, { count, at: performance.now() }));
  }

  private count(key: string): number {
    const seen = this.sightings.get(key);
    return seen && performance.now() - seen.at < FORGET_AFTER_MS ? seen.count : 0;
  }
}
