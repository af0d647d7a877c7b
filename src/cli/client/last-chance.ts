import { formatDuration } from '../../system/duration';
import { ignore, interrupted } from '../../system/errors';

/** How long cleaning up may still take once a run is interrupted: the lines after `finally` and the teardown together. */
const LAST_CHANCE_MS = 10_000;
/** `npx` and `timeout` pass on a signal that has also reached us by itself. */
const ECHO_MS = 100;

interface Caller {
  readonly signal: AbortSignal;
  readonly notes: string[];
  emit(text: undefined): Promise<void>;
}

/** The time that a run has for cleaning up after Ctrl-C. It makes SIGTERM and SIGHUP count as Ctrl-C. */
export class LastChance {
  private readonly over = new AbortController();
  /** Aborts some time after the first Ctrl-C, or at the second. A third ends the process. */
  readonly signal = this.over.signal;
  private interruptedAt = Infinity;
  private announced = false;

  constructor(private readonly caller: Caller) {
    const end = (): void => this.over.abort(interrupted());
    const begin = (): void => {
      this.interruptedAt = performance.now();
      setTimeout(end, LAST_CHANCE_MS).unref();
    };
    const hurry = (): void => {
      if (performance.now() - this.interruptedAt < ECHO_MS) return;
      end();
      setTimeout(() => process.off('SIGINT', hurry), ECHO_MS).unref();
    };
    if (caller.signal.aborted) begin();
    else caller.signal.addEventListener('abort', begin);
    process.on('SIGINT', hurry);
    // A CI system that cancels a job still wants its clean-up and its reports.
    for (const name of ['SIGTERM', 'SIGHUP']) process.on(name, () => process.emit('SIGINT'));
  }

  /** Does a part of the clean-up. After Ctrl-C, it says once why the run has not ended yet. */
  use<Value>(work: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
    const announce = (): void => {
      if (this.announced) return;
      this.announced = true;
      this.caller.notes.push(`Cleaning up, for at most ${formatDuration(LAST_CHANCE_MS)}. Another Ctrl-C ends it.`);
      this.caller.emit(undefined).catch(ignore);
    };
    if (this.caller.signal.aborted) announce();
    this.caller.signal.addEventListener('abort', announce);
    return work(this.signal).finally(() => this.caller.signal.removeEventListener('abort', announce));
  }
}
