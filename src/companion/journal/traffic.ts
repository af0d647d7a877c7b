import type { Request, Response } from 'playwright-core';
import { LIMITS } from '../../protocol/limits';
import { PassedOn } from './passed-on';

const LONGEST_URL = 2000;

export interface Exchange {
  method: string;
  url: string;
  /** Only a response has one. */
  status?: number;
}

interface Tally extends Exchange {
  count: number;
  /** The latest action during which one was sent, and how many were. */
  action: number;
  inAction: number;
}

export type Side = 'request' | 'response';

/** Counts requests and responses. Repeats share an entry, so that a page that polls cannot push others out. */
export class Traffic {
  /** The latest action of which an entry was dropped; -1 if only entries of no action were. */
  private readonly droppedFrom: Partial<Record<Side, number>> = {};
  private readonly tallies = { request: new Map<string, Tally>(), response: new Map<string, Tally>() };
  private readonly sentDuring = new WeakMap<Request, number>();
  private readonly passedOn = new PassedOn();
  private readonly answered = new WeakSet<Request>();
  private action = 0;

  beginAction(): void {
    this.action++;
  }

  addRequest(request: Request): void {
    this.sentDuring.set(request, this.action);
    if (!this.passedOn.add(request, this.action)) this.add('request', exchangeOf(request), true);
  }

  addResponse(response: Response): void {
    const [request, status] = [response.request(), response.status()];
    const twin = this.passedOn.twinOf(request);
    this.passedOn.answered(request);
    this.answered.add(request);
    if (twin && this.answered.has(twin) && twin.existingResponse()?.status() === status) return;
    this.add('response', { ...exchangeOf(request), status }, this.isNew(request));
  }

  /** A WebSocket's handshake counts as a request, and as a response if it gets one. */
  addSocket(side: Side, address: string, status?: number): void {
    this.add(side, { method: 'GET', url: address.slice(0, LONGEST_URL), status }, true);
  }

  /** Whether it is a service worker's copy of a page's request, and on this side has nothing to add to that. */
  isCopy(side: Side, request: Request): boolean {
    const twin = request.serviceWorker() ? this.passedOn.twinOf(request) : undefined;
    if (!twin) return false;
    return side === 'request' || twin.existingResponse()?.status() === request.existingResponse()?.status();
  }

  /** Whether it was sent since the last action began. A late answer to an older request is not new. */
  isNew(request: Request): boolean {
    return this.sentDuring.get(request) === this.action;
  }

  /** The latest come last. */
  list(side: Side, onlyNew = false): (Exchange & { count: number })[] {
    const all = [...this.tallies[side].values()];
    if (!onlyNew) return all;
    return all.flatMap((tally) => (tally.action === this.action ? [{ ...tally, count: tally.inAction }] : []));
  }

  /** Whether `list` has all that there was. */
  isWhole(side: Side, onlyNew = false): boolean {
    return onlyNew ? this.droppedFrom[side] !== this.action : this.droppedFrom[side] === undefined;
  }

  private add(side: Side, { method, url, status }: Exchange, isNew: boolean): void {
    const tallies = this.tallies[side];
    const key = `${status} ${method} ${url}`;
    // A slice keeps its whole string alive, so the URL is taken from the key, which is short.
    const tally = tallies.get(key) ?? {
      method,
      url: key.slice(-url.length),
      status,
      count: 0,
      action: -1,
      inAction: 0,
    };
    tally.count++;
    if (isNew) {
      tally.inAction = tally.action === this.action ? tally.inAction + 1 : 1;
      tally.action = this.action;
    }
    tallies.delete(key);
    tallies.set(key, tally);
    if (tallies.size <= LIMITS.differentRequests) return;
    const [oldestKey, oldest] = tallies.entries().next().value!;
    tallies.delete(oldestKey);
    this.droppedFrom[side] = Math.max(this.droppedFrom[side] ?? -1, oldest.action);
  }
}

export function exchangeOf(request: Request): Exchange {
  const status = request.existingResponse()?.status();
  return { method: request.method(), url: request.url().slice(0, LONGEST_URL), status };
}
