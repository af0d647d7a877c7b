import { formatDuration } from '../system/duration';
import { Failure, ignore } from '../system/errors';
import { deferred, TIMED_OUT, unlessAborted, within } from '../system/time';

/** Runs one job at a time, in order. A job that is aborted or times out while it waits never runs. */
export class Queue {
  private tail: Promise<unknown> = Promise.resolve();
  private length = 0;

  get busy(): boolean {
    return this.length > 0;
  }

  get drained(): Promise<unknown> {
    return this.tail;
  }

  async run<Value>(job: () => Promise<Value>, signal: AbortSignal, patienceMs: number): Promise<Value> {
    const [ahead, done] = [this.tail, deferred()];
    this.tail = ahead.then(() => done.promise).catch(ignore);
    this.length++;
    try {
      if ((await within(patienceMs, unlessAborted(signal, ahead))) === TIMED_OUT) {
        throw new Failure(
          'timeout',
          `The session was busy with other commands for ${formatDuration(patienceMs)}, so this one was not run.`,
        );
      }
      signal.throwIfAborted();
      return await job();
    } finally {
      this.length--;
      done.resolve();
    }
  }
}
