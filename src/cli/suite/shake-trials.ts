// Runs one test again and again. Delays are given as the `route` commands that are later printed, and in no other way.
import type { Attempt } from '../../flows/results';
import type { RequestInfo } from '../../protocol/effects';
import type { BrowserOptions } from '../../protocol/launch';
import type { Outcome } from '../../protocol/outcome';
import { EXIT_CODES, ignore } from '../../system/errors';
import type { SessionHandle } from '../client/session';
import { attemptTest } from './attempt';
import { withSignal, type Host, type Run, type Test } from './run';
import { totalOf, type Delay, type Rooms } from './shake/delays';
import { hiddenAsWildcards, type Sent } from './shake/targets';

const DEFAULT_TIMEOUT_MS = 5000;
const ROOM_GRAIN_MS = 100;
const LIST_REQUESTS = { command: 'requests', args: { all: true, static: true, now: true } };

/** A run that says nothing about the app: it was interrupted, or the browser or the app is gone. */
export class BrokenOff extends Error {
  constructor(readonly attempt: Attempt) {
    super(attempt.failure!.message);
  }
}

/** The file and line of the first failure. */
export function placeOf({ failures }: Attempt): string | undefined {
  const place = failures[0]?.at[0];
  return place && `${place.file}:${place.line}`;
}

function timeAt({ steps }: Attempt, place: string): number {
  return Math.max(0, ...steps.map(({ file, line, durationMs }) => (`${file}:${line}` === place ? durationMs : 0)));
}

export class Trials {
  /** The lines that have run out of time, with how long they had. From then on they get the delays' time on top. */
  private readonly patient = new Map<string, number>();
  private readonly timeouts = new Map<string, number>();
  private readonly usualTimeoutMs: number;

  constructor(
    private readonly run: Run,
    private readonly handle: SessionHandle,
    private readonly test: Test,
  ) {
    const { timeoutAction = run.launch.options.timeoutAction } = test.flow.options as BrowserOptions;
    this.usualTimeoutMs = run.settings.timeoutMs ?? timeoutAction ?? DEFAULT_TIMEOUT_MS;
  }

  /** The test's ordinary run, which shows what each step sends and how much of its time it has to spare. */
  async survey(): Promise<{ attempt: Attempt; sent: Sent[]; rooms: Rooms }> {
    const { cli } = this.run;
    const [sent, rooms] = [new Map<number, Sent>(), [] as Rooms];
    const attempt = await this.attempt(this.run, async (handle, invocation, signal) => {
      const began = performance.now();
      const outcome = await cli.send(handle, invocation, signal);
      if (!invocation.origin || !('command' in invocation)) return outcome;
      const timeoutMs = invocation.timeoutMs ?? this.usualTimeoutMs;
      this.timeouts.set(invocation.origin, timeoutMs);
      if (!outcome.ok) return outcome;
      const spare = Math.max(timeoutMs, this.usualTimeoutMs) - (performance.now() - began);
      const step = rooms.push(Math.max(0, Math.floor(spare / 2 / ROOM_GRAIN_MS) * ROOM_GRAIN_MS)) - 1;
      const listed = await cli.send(handle, LIST_REQUESTS, signal);
      // A fault of a route is told to whichever command comes next, and must not get lost here.
      if (!listed.ok) return listed.error.code === 'network' ? { ...outcome, ok: false, error: listed.error } : outcome;
      for (const request of listed.result as RequestInfo[])
        sent.set(request.index, { ...request, step: sent.get(request.index)?.step ?? step });
      return outcome;
    });
    return { attempt, sent: [...sent.values()], rooms };
  }

  /** `strictAt` is a line that gets its own timeout and no more, as it will when the user runs it. */
  async with(delays: Delay[], { evidence = false, strictAt = '' } = {}): Promise<Attempt> {
    const { cli } = this.run;
    const run = evidence ? this.run : { ...this.run, gatherEvidence: () => Promise.resolve(undefined) };
    const attempt = await this.attempt(run, async (handle, invocation, signal) => {
      const had = invocation.origin === strictAt ? undefined : this.patient.get(invocation.origin ?? '');
      const extra = Math.min(totalOf(delays), Math.max(had ?? 0, this.usualTimeoutMs));
      const sending = had === undefined ? invocation : { ...invocation, timeoutMs: had + extra };
      const outcome = await cli.send(handle, sending, signal);
      if (!outcome.ok || !('command' in invocation) || invocation.command !== ':reset') return outcome;
      for (const { target, times, ms } of delays) {
        const args = { pattern: target.pattern, method: target.method, times, delay: ms };
        const routed = await cli.send(handle, { command: 'route', args }, signal);
        if (!routed.ok) return routed;
      }
      return outcome;
    });
    const { failure } = attempt;
    if (failure && (!placeOf(attempt) || EXIT_CODES[failure.code] >= EXIT_CODES.crashed)) throw new BrokenOff(attempt);
    if (failure && (await this.run.hasLostApp?.())) throw new BrokenOff(attempt);
    return attempt;
  }

  /** If the line that failed had run out of time, it gets more in later runs. */
  bePatientAfter(attempt: Attempt): void {
    const place = placeOf(attempt)!;
    const [took, timeoutMs] = [timeAt(attempt, place), this.timeouts.get(place) ?? this.usualTimeoutMs];
    if (!this.patient.has(place) && took >= timeoutMs * 0.9) this.patient.set(place, Math.max(took, timeoutMs));
  }

  /** Whether a line that failed once and `passed` with more time had only been short of that. */
  lackedTime(place: string, passed: Attempt): boolean {
    const timeoutMs = this.timeouts.get(place) ?? this.usualTimeoutMs;
    return this.patient.has(place) && (timeoutMs < this.usualTimeoutMs || timeAt(passed, place) > timeoutMs / 2);
  }

  async lastRequests(): Promise<RequestInfo[]> {
    return ((await this.ask(LIST_REQUESTS))?.result ?? []) as RequestInfo[];
  }

  /** Whether one of the delays took a request in the last run. A flow's own mock is asked before them. */
  async heldAny(delays: Delay[]): Promise<boolean> {
    const routes = (await this.ask({ command: 'route-list', args: {} }))?.result ?? [];
    return (routes as { delay?: number; times?: number; left?: number }[]).some(
      ({ delay, times, left }) => left !== times && delays.some(({ ms }) => ms === delay),
    );
  }

  /** A URL may hold a token that only the evidence of a failure has shown to be one. */
  async withoutSecrets(delays: Delay[]): Promise<Delay[]> {
    const texts = delays.map(({ target }) => target.pattern);
    const hidden = ((await this.ask({ command: ':hide', args: { texts } }))?.result ?? texts) as string[];
    return delays.map((delay, at) => ({
      ...delay,
      target: { ...delay.target, pattern: hiddenAsWildcards(hidden[at]!) },
    }));
  }

  private async ask(invocation: Parameters<Host['send']>[1]): Promise<Outcome | undefined> {
    const outcome = await this.run.cli.send({ id: this.handle.id }, invocation).catch(ignore);
    return outcome?.ok ? outcome : undefined;
  }

  private attempt(run: Run, send: Host['send']): Promise<Attempt> {
    return attemptTest({ ...run, cli: { ...withSignal(run.cli, run.cli.signal), send } }, this.handle, this.test);
  }
}
