import type { Request } from 'playwright-core';

const MOST_REMEMBERED = 500;
/** How long after its answer a request can still be found to be half of a pair. */
const TOGETHER_MS = 1000;

/**
 * Pairs a page's request with the one by which a service worker passes it on. While routes hold, Playwright tells of
 * the page's only when that is answered, so either may come first.
 */
export class PassedOn {
  private readonly single = new Map<Request, { action: number; answeredAt?: number }>();
  private readonly twins = new WeakMap<Request, Request>();
  private hasWorker = false;

  /** Gives whether it is the second of a pair. */
  add(request: Request, action: number): boolean {
    this.hasWorker ||= request.serviceWorker() !== null;
    const first = this.hasWorker ? this.firstHalfOf(request, action) : undefined;
    if (first) {
      this.single.delete(first);
      this.twins.set(first, request).set(request, first);
    } else if (this.single.set(request, { action }).size > MOST_REMEMBERED) {
      this.single.delete(this.single.keys().next().value!);
    }
    return first !== undefined;
  }

  answered(request: Request): void {
    const seen = this.single.get(request);
    if (seen) seen.answeredAt = performance.now();
  }

  twinOf(request: Request): Request | undefined {
    return this.twins.get(request);
  }

  private firstHalfOf(request: Request, action: number): Request | undefined {
    const byWorker = request.serviceWorker() !== null;
    for (const [other, seen] of this.single) {
      if (other.url() !== request.url() || other.method() !== request.method()) continue;
      if ((other.serviceWorker() !== null) === byWorker) continue;
      const response = other.existingResponse();
      if (!response && !other.failure()) return other;
      const isRecent = seen.action === action && performance.now() - (seen.answeredAt ?? Infinity) < TOGETHER_MS;
      if (isRecent && (!byWorker || response?.fromServiceWorker())) return other;
    }
    return undefined;
  }
}
