import type { Tracker } from './tracker';

interface EarlyTimer {
  args: unknown[];
  due: number;
  /** Only an interval has one. */
  period?: number;
}

/** Keeps the timers that a page sets before the first `clock` command. The function given moves them to the clock. */
export function watchEarlyTimers(tracker: Tracker, isForwarding: () => boolean): () => void {
  const [{ apply }, NativeDate] = [Reflect, Date];
  const clearNative = clearTimeout.bind(window);
  const pending = new Map<unknown, EarlyTimer>();
  // Bound now: the page's callback must run even if the page has broken Map by then.
  const forget = pending.delete.bind(pending);
  const idOf = (given: unknown): unknown => (typeof given === 'string' ? Number(given) : given);

  for (const name of ['setTimeout', 'setInterval'])
    tracker.wrap(window, name, (proceed, args) => {
      const [callback, given] = args;
      if (typeof callback !== 'function' || typeof given === 'object') return proceed();
      const delay = Math.max(0, Number(given) | 0);
      // The clock drives itself by short native timers, and sets the first just before it shows itself.
      if ('__pwClock' in window || (Date !== NativeDate && delay <= 100)) return proceed();
      const period = name === 'setInterval' ? delay : undefined;
      const timer = { args, due: tracker.now() + delay, period };
      args[0] = function (this: unknown, ...rest: unknown[]): unknown {
        if (period === undefined) forget(id);
        timer.due = tracker.now() + delay;
        return apply(callback, this, rest);
      };
      const id = proceed();
      pending.set(id, timer);
      return id;
    });
  for (const name of ['clearTimeout', 'clearInterval'])
    tracker.wrap(window, name, (proceed, args) => (forget(idOf(args[0])), proceed()));

  return () => {
    if (pending.size === 0) return;
    // Taken before they are followed: a timer that is only moved is no new work.
    const { setTimeout, setInterval, clearTimeout, clearInterval } = window as Window;
    for (const work of tracker.open) if (work.kind === 'timer' || work.kind === 'interval') tracker.open.delete(work);
    const stops = new Map<unknown, () => void>();
    for (const [id, { args, due, period }] of pending) {
      const [callback, , ...rest] = args as [() => void, number, ...unknown[]];
      const run = (): void => {
        if (isForwarding()) tracker.enter(tracker.freshCause());
        apply(callback, window, rest);
      };
      const first = setTimeout(
        () => {
          const later = period === undefined ? undefined : setInterval(run, period);
          stops.set(id, () => clearInterval(later));
          run();
        },
        Math.max(due - tracker.now(), 0),
      );
      stops.set(id, () => clearTimeout(first));
      clearNative(id as number);
    }
    pending.clear();
    // The page still knows them by their old ids.
    for (const name of ['clearTimeout', 'clearInterval'])
      tracker.wrap(window, name, (proceed, args) => (stops.get(idOf(args[0])) ?? proceed)());
  };
}
