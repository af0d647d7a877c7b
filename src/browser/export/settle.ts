import type { Trait } from '../../commands/spec';
import type { Support, Writer } from './writer';

export const FOLLOW_TIMERS = `() => {
  const [pendingTimers, set, clear] = [new Set(), setTimeout, clearTimeout];
  Object.assign(window, {
    pendingTimers,
    setTimeout(callback = Function(), ms = 0, ...rest) {
      const id = set(callback, ms, ...rest);
      if (ms <= 1000) set(() => pendingTimers.delete(id), ms, pendingTimers.add(id));
      return id;
    },
    clearTimeout: (id = 0) => (pendingTimers.delete(id), clear(id)),
  });
}`;

/** Playwright waits for an element, but not for what an action set off. */
const SETTLE: Support = {
  setUp: `// Waits for requests (10 s at most), and for timers of up to 1 s (2 s at most).
const requests = new Set();
const settle = async ({ timers = true } = {}) => {
  const hasTimers = () => page.evaluate(() => Reflect.get(window, 'pendingTimers')?.size > 0).catch(() => true);
  for (let quiet = 0, forRequests = 400, forTimers = timers ? 80 : 0; quiet < 2 && forRequests > 0; ) {
    await new Promise((resume) => setTimeout(resume, 25));
    if (requests.size > 0) [quiet, forRequests] = [0, forRequests - 1];
    else if (forTimers > 0 && (await hasTimers())) [quiet, forTimers] = [0, forTimers - 1];
    else quiet++;
  }
  requests.clear();
};`,
  watch: `context.on('request', (request) => request.resourceType() !== 'eventsource' && requests.add(request));
context.on('requestfinished', (request) => requests.delete(request));
context.on('requestfailed', (request) => requests.delete(request));
await context.addInitScript(${FOLLOW_TIMERS});`,
};

export function settle(write: Pick<Writer, 'use'>, until: 'requests' | 'all' = 'all'): string {
  write.use(SETTLE);
  return `await settle(${until === 'all' ? '' : '{ timers: false }'});`;
}

/** Follows the steps of a test, and knows what the page may still be doing. */
export class PendingWork {
  private from?: 'action' | 'typing' | 'load';

  /** What a step with these traits must wait for first. */
  before(traits: Trait[]): 'requests' | 'all' | undefined {
    const reads = traits.includes('reads-once') || traits.includes('can-pass-early');
    const leaves = traits.includes('leaves-page');
    const all = reads ? this.from !== undefined : leaves && (this.from === 'action' || this.from === 'typing');
    const actsLater = traits.includes('acts') && !traits.includes('at-once');
    // A page that has just loaded may look ready, and get its listeners only by a timer.
    const mayHydrate = actsLater && this.from === 'load';
    // A debounce may be about to replace the list of results.
    const mayDebounce = actsLater && this.from === 'typing' && !traits.includes('types');
    const wait =
      all || mayHydrate || mayDebounce ? 'all' : actsLater && this.from !== undefined ? 'requests' : undefined;
    const action = traits.includes('types') ? 'typing' : 'action';
    this.from = traits.includes('acts') ? action : leaves ? 'load' : all ? undefined : this.from;
    return wait;
  }
}
