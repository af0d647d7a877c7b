import { setTimeout as delay, setImmediate as turn } from 'node:timers/promises';

export const TIMED_OUT = Symbol('timed out');

/** Stops waiting after `ms`. The work itself goes on. */
export async function within<Value>(ms: number, work: Promise<Value>): Promise<Value | typeof TIMED_OUT> {
  let timer: NodeJS.Timeout | undefined;
  try {
    return await Promise.race([
      work,
      new Promise<typeof TIMED_OUT>((done) => (timer = setTimeout(done, ms, TIMED_OUT))),
    ]);
  } finally {
    clearTimeout(timer);
  }
}

/** Rejects with the signal's reason as soon as it aborts. The work itself goes on. */
export function unlessAborted<Value>(signal: AbortSignal, work: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener('abort', abort, { once: true });
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
    if (signal.aborted) abort();
  });
}

/** Asks until `done` accepts the answer or the time is up, and gives the last answer. */
export async function poll<Value>(
  ask: () => Value | Promise<Value>,
  done: (value: Value) => boolean,
  { until, signal, longestPauseMs = 50 }: { until: number; signal?: AbortSignal; longestPauseMs?: number },
): Promise<Value> {
  for (let pauseMs = 5; ; pauseMs = Math.min(pauseMs * 2, longestPauseMs)) {
    signal?.throwIfAborted();
    const value = await ask();
    const left = until - performance.now();
    if (done(value) || left <= 0) return value;
    await delay(Math.min(pauseMs, left));
  }
}

/** Lets the event loop take in what is waiting on its sockets and pipes. The first turn may come before it looks. */
export function letInputArrive(): Promise<void> {
  return turn().then(() => turn());
}

export function deferred<Value = void>(): { promise: Promise<Value>; resolve: (value: Value) => void } {
  let resolve!: (value: Value) => void;
  const promise = new Promise<Value>((settle) => (resolve = settle));
  return { promise, resolve };
}
