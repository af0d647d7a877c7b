import type { Tracker, Work, WorkKind } from './tracker';

type Callback = (...args: unknown[]) => unknown;

export type ClockState = 'running' | 'paused' | 'forwarding';

/** Follows timers, animation frames and idle callbacks: the browser's, or with `clock` those of Playwright's clock. */
export function watchTimers(tracker: Tracker, clock?: () => ClockState | undefined): { retire(): void } {
  let retired = false;
  let running: unknown;
  const NativeError = Error;
  /** The timer that `clock forward` fired last. */
  let forwarded: Work | undefined;
  const [SLOW_MS, LONGEST_FOLLOWED_MS] = [500, 5000];
  const { open, now } = tracker;
  const [{ apply }, sourceOf, NativeObserver] = [Reflect, Function.prototype.toString, MutationObserver];

  /** Whether a tick of a new interval changes the page or begins work. A slow change of style is a caret's blink. */
  const judgeTick = (work: Work): (() => void) => {
    const [observer, before] = [new NativeObserver(() => {}), tracker.begun()];
    observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: work.delay! <= 100 });
    return () => {
      work.idle = observer.takeRecords().length === 0 && tracker.begun() === before;
      observer.disconnect();
    };
  };

  /** Chromium writes a call as `at name (url)`, and Firefox as `name@url`. */
  const isOnStack = (name: string, stack = new NativeError().stack!): boolean =>
    [` ${name} (`, `.${name} (`, `\n${name}@`].some((call) => stack.includes(call));

  /** A timer for the very function that sets it is a loop from its first round. */
  const isRunning = (callback: Callback): boolean =>
    callback === running || (callback.name !== '' && isOnStack(callback.name));

  const beginTimer = (kind: WorkKind, callback: unknown, delay: number): Work => {
    const facts = { delay, due: now() + delay };
    if (kind === 'interval') return tracker.begin(kind, facts, kind, 1);
    if (typeof callback !== 'function') return tracker.begin(kind, { ...facts, expires: facts.due + 20 });
    if (delay < 20) return tracker.begin(kind, facts, kind, 4);
    // The source only tells one timer from another.
    const source = apply(sourceOf, callback, []) as string;
    const link = `${delay} ${source.length} ${source.slice(0, 60)}`;
    // A promise's `resolve` looks the same wherever it comes from.
    if (source.includes('[native code]')) return tracker.begin(kind, facts, link);
    const armsItself = isRunning(callback as Callback);
    if (delay < SLOW_MS) return tracker.begin(kind, facts, link, armsItself ? 1 : 3);
    return tracker.begin(kind, { ...facts, signature: link }, link, armsItself ? 1 : 2);
  };

  const follow = (kind: WorkKind, name: string, byId: Map<unknown, Work>): void =>
    tracker.wrap(window, name, (proceed, args) => {
      if (retired) return proceed();
      const callback = args[0];
      const timed = name.startsWith('set');
      // Only a plain delay is read: an object's `valueOf` must run once, for the browser.
      const delay = (timed && typeof args[1] !== 'object' && Math.max(0, Number(args[1]))) || 0;
      if (typeof callback !== 'function' && kind !== 'timer') return proceed();
      let work: Work | undefined = undefined;
      if (typeof callback === 'function') {
        args[0] = function (this: unknown, ...given: unknown[]): unknown {
          const afterTick = work && fired(work, id);
          running = callback;
          try {
            return apply(callback as Callback, this, given);
          } finally {
            running = undefined;
            afterTick?.();
          }
        };
      }
      const fired = (own: Work, key: unknown): (() => void) | undefined => {
        try {
          // However old the timer is, what it does now is the work of `clock forward`.
          forwarded = clock?.() === 'forwarding' ? own : undefined;
          tracker.enter(forwarded ? tracker.freshCause() : own.cause);
          if (kind !== 'interval') return void (open.delete(own), byId.delete(key));
          own.due = now() + delay;
          return now() - own.since < LONGEST_FOLLOWED_MS ? judgeTick(own) : undefined;
        } catch {
          return undefined;
        }
      };
      const id = proceed();
      work = beginTimer(kind, callback, delay);
      work.onClock = clock !== undefined;
      // A loop that only arms itself again stays the page's own.
      if (
        clock?.() === 'forwarding' &&
        forwarded?.cause.looping &&
        forwarded.kind === kind &&
        forwarded.delay === delay
      )
        work.cause = forwarded.cause;
      if (delay > LONGEST_FOLLOWED_MS) open.delete(work);
      else if (typeof callback === 'function') byId.set(id, work);
      return id;
    });

  const forget = (name: string, byId: Map<unknown, Work>): void =>
    tracker.wrap(window, name, (proceed, args) => {
      const id = typeof args[0] === 'string' ? Number(args[0]) : args[0];
      open.delete(byId.get(id)!);
      byId.delete(id);
      return proceed();
    });

  const [timers, frames, idleCallbacks] = [
    new Map<unknown, Work>(),
    new Map<unknown, Work>(),
    new Map<unknown, Work>(),
  ];
  follow('timer', 'setTimeout', timers);
  follow('interval', 'setInterval', timers);
  follow('frame', 'requestAnimationFrame', frames);
  follow('timer', 'requestIdleCallback', idleCallbacks);
  forget('clearTimeout', timers);
  forget('clearInterval', timers);
  forget('cancelAnimationFrame', frames);
  forget('cancelIdleCallback', idleCallbacks);

  // Some debouncers set no new timer while one runs, so the one that runs now serves this event too.
  tracker.listen(window, 'input keydown keyup', (event) => {
    for (const work of timers.values()) {
      const { input } = work.cause;
      if (work.kind === 'timer' && input?.type === event.type && input.target === event.target)
        work.cause = tracker.freshCause(event);
    }
  });
  return { retire: () => void (retired = true) };
}
