import type { BrowserContext, Request } from 'playwright-core';

const FORGET_AFTER_MS = 60_000;
const MOST_KEYS = 1000;

/** The same request, but for timestamps and cache-busting numbers. */
export function exactKey(request: Request): string {
  return `${request.method()} ${request.url()} ${request.postData() ?? ''}`.slice(0, 1000).replace(/\d{6,}/g, '#');
}

/** The same request, but for any number, such as a counter. */
function looseKey(request: Request): string {
  return exactKey(request).replace(/\d+/g, '#');
}

/** Learns which requests a page makes by itself, so that actions need not wait for them. */
export class Polling {
  /** While true, new requests are put down to the action. */
  duringAction = false;
  private readonly sightings = new Map<string, { count: number; at: number }>();
  private readonly inFlight = new Set<Request>();

  watch(context: BrowserContext): void {
    context.on('request', (request) => {
      if (!['fetch', 'xhr'].includes(request.resourceType())) return;
      this.inFlight.add(request);
      if (this.inFlight.size > MOST_KEYS) this.inFlight.delete(this.inFlight.values().next().value!);
      if (!this.duringAction) this.sight(request, 1);
    });
    context.on('requestfinished', (request) => this.inFlight.delete(request));
    context.on('requestfailed', (request) => this.inFlight.delete(request));
  }

  /** A request that is under way before an action begins is not the action's, and nor is its successor. */
  keysInFlight(): Set<string> {
    return new Set([...this.inFlight].map(exactKey));
  }

  forgetInFlight(): void {
    this.inFlight.clear();
  }

  learn(request: Request): void {
    this.sight(request, 2);
  }

  knows(request: Request): boolean {
    return this.count(`exact ${exactKey(request)}`) >= 2 || this.count(`loose ${looseKey(request)}`) >= 4;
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
    this.sightings.set(key, { count, at: performance.now() });
    if (this.sightings.size > MOST_KEYS) this.sightings.delete(this.sightings.keys().next().value!);
  }

  private count(key: string): number {
    const seen = this.sightings.get(key);
    return seen && performance.now() - seen.at < FORGET_AFTER_MS ? seen.count : 0;
  }
}
