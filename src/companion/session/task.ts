import { setMaxListeners } from 'node:events';
import type { Page } from 'playwright-core';
import type { Budget, Call, Findings } from '../../protocol/companion';
import { LIMITS } from '../../protocol/limits';
import { formatDuration } from '../../system/duration';
import { Failure } from '../../system/errors';
import { poll, unlessAborted, within } from '../../system/time';
import type { Session } from './session';
import type { Tab } from './tab';

/** The deadline comes this long after the waits within it, which can say more about what went wrong. */
const GRACE_MS = 1000;

/** One call from the daemon: its time, its cancellation, and what it finds out on the way. */
export class Task {
  readonly findings: Omit<Findings, 'notes'> = { locators: [], passwords: [] };
  /** Events that this task deals with itself, and that need no note. */
  readonly expects = { navigation: false, download: false, chooser: false, dialog: false };
  managesTabs = false;
  private readonly controller = new AbortController();
  private startedAt = performance.now();
  private deadline = 0;
  private timer?: NodeJS.Timeout;

  constructor(
    readonly session: Session,
    readonly call: Call,
  ) {
    // Each wait of a command listens, and all go with it.
    setMaxListeners(0, this.signal);
    this.allow(call.budget.action);
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  get tab(): Tab {
    const tab = this.session.current;
    if (!tab) throw new Failure('not-found', 'The last tab closed. `browsecli navigate URL` opens a new one.');
    return tab;
  }

  get page(): Page {
    return this.tab.page;
  }

  get stoppedByDialog(): boolean {
    return this.signal.aborted && (this.signal.reason as Failure).code === 'dialog-open';
  }

  abort(reason: Failure): void {
    this.controller.abort(reason);
  }

  finish(): void {
    clearTimeout(this.timer);
    this.deadline = Infinity;
  }

  note(text: string): void {
    this.session.note(text);
  }

  /** Time spent on what earlier commands left is not taken from this one's. */
  postpone(ms: number): void {
    this.startedAt += ms;
    this.allow(this.until('action') - performance.now());
  }

  until(kind: keyof Budget): number {
    return this.startedAt + this.call.budget[kind];
  }

  timedOut(kind: keyof Budget, what = 'The command did not finish'): Failure {
    return new Failure('timeout', `${what} within ${formatDuration(this.call.budget[kind])}. --timeout allows longer.`);
  }

  /** Moves the deadline out, if need be, so that a wait of `ms` fits before it. */
  allow(ms: number): void {
    const deadline = performance.now() + ms + GRACE_MS;
    if (deadline <= this.deadline) return;
    this.deadline = deadline;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.abort(this.timedOut('action', 'The page did not answer')), ms + GRACE_MS);
  }

  /** The options that bind a call of Playwright's to this task. */
  limits(kind: keyof Budget = 'action'): { timeout: number; signal: AbortSignal } {
    const timeout = Math.max(this.until(kind) - performance.now(), LIMITS.leastActionMs);
    this.allow(timeout);
    return { timeout, signal: this.signal };
  }

  /** For long work that takes no timeout of its own. */
  async limit<Value>(work: Promise<Value>, what?: string): Promise<Value> {
    const timer = setTimeout(() => this.abort(this.timedOut('other', what)), this.limits('other').timeout);
    return unlessAborted(this.signal, work).finally(() => clearTimeout(timer));
  }

  retry<Value>(ask: () => Promise<Value> | Value, done: (value: Value) => boolean): Promise<Value> {
    return poll(ask, done, { until: this.until('action'), signal: this.signal });
  }

  async pause(ms: number): Promise<void> {
    this.allow(ms);
    await within(ms, unlessAborted(this.signal, new Promise(() => {})));
  }
}
