import { randomInt } from 'node:crypto';
import type { Attempt } from '../../flows/results';
import { LIMITS } from '../../protocol/limits';
import type { SessionHandle } from '../client/session';
import type { Run, Test } from './run';
import { cutDown } from './shake/cut-down';
import { delaysFor, fitted, routeLine, type Delay, type Rooms } from './shake/delays';
import { targetsOf, type Sent } from './shake/targets';
import { BrokenOff, placeOf, Trials } from './shake-trials';

const DRAWN_SEED = randomInt(1_000_000);

/** What `--shake` did with a test that had passed. */
export interface Shaken {
  seed: number;
  /** The runs with drawn delays, up to the one that failed. */
  runs: number;
  /** The lines that bring the failure back. */
  routes: string[];
}

/** A failed run, and what is known of its cause. */
interface Finding {
  attempt: Attempt;
  says: string;
  delays: Delay[];
}

/** Runs a test, and if it passes runs it again with delays. Gives the run that shows a race, or else the first. */
export async function attemptAndShake(
  run: Run,
  handle: SessionHandle,
  test: Test,
): Promise<Attempt & { shake?: Shaken }> {
  const began = performance.now();
  const trials = new Trials(run, handle, test);
  const { attempt, sent, rooms } = await trials.survey();
  if (attempt.failure) return attempt;
  const shaker = new Shaker(run, test, trials, rooms);
  const finding = await shaker.search(sent).catch((error: unknown) => {
    if (error instanceof BrokenOff) return { attempt: error.attempt, says: 'The search broke off.', delays: [] };
    throw error;
  });
  const { seed, runs } = shaker;
  const routes = (await trials.withoutSecrets(finding?.delays ?? [])).map(routeLine);
  const told =
    finding && telling(finding.attempt, [`Run ${runs} of --shake --seed ${seed} failed. ${finding.says}`, ...routes]);
  return { ...(told ?? attempt), durationMs: Math.round(performance.now() - began), shake: { seed, runs, routes } };
}

/** As a part of the last failure's message, the lines reach each kind of report. */
function telling(attempt: Attempt, lines: string[]): Attempt {
  const { failure, failures } = attempt;
  const longer = (message: string): string => [message, ...lines].join('\n');
  return {
    ...attempt,
    failure: { ...failure!, message: longer(failure!.message) },
    failures: failures.map((each) =>
      each === failures.at(-1) ? { ...each, error: { ...each.error, message: longer(each.error.message) } } : each,
    ),
  };
}

class Shaker {
  readonly seed: number;
  runs = 0;

  constructor(
    private readonly run: Run,
    private readonly test: Test,
    private readonly trials: Trials,
    private readonly rooms: Rooms,
  ) {
    this.seed = run.args.seed ?? DRAWN_SEED;
  }

  async search(sent: Sent[]): Promise<Finding | undefined> {
    const { run, test, trials, rooms, seed } = this;
    const most = run.args.repeat ?? LIMITS.shakeRuns;
    if (run.args.seed === undefined) this.note(`--shake drew its delays with --seed ${seed}.`);
    let targets = targetsOf(sent);
    let held = false;
    let unsure: (Finding & { runs: number }) | undefined;
    while (this.runs < most && targets.length > 0) {
      const delays = delaysFor(targets, rooms, seed, this.runs++);
      run.cli.showProgress(`${test.result.name}: shaking, ${this.runs}/${most}`);
      const attempt = await trials.with(delays, { evidence: true });
      held ||= await trials.heldAny(delays);
      if (this.runs === 1) targets = targetsOf(sent, await trials.lastRequests());
      if (!attempt.failure) continue;
      const again = await this.failAgain(attempt, delays);
      if (typeof again === 'object') return this.explain(again, delays);
      // A later round may bring the same failure out for good.
      const says = 'The same delays did not fail it a second time, so chance has a part in it. They were:';
      if (again === 'by-chance') unsure ??= { attempt, delays, says, runs: this.runs };
    }
    if (!held)
      this.note(`--shake could delay no request of ${test.result.name}, so it has tried no other order there.`);
    this.runs = unsure?.runs ?? this.runs;
    return unsure;
  }

  /** Gives a failure that comes twice at one line, though that line gets the time that the delays have cost. */
  private async failAgain(first: Attempt, delays: Delay[]): Promise<Attempt | 'short-of-time' | 'by-chance'> {
    const places = new Set<string | undefined>();
    for (let attempt = first; ;) {
      const place = placeOf(attempt)!;
      places.add(place);
      this.trials.bePatientAfter(attempt);
      const next = await this.trials.with(delays, { evidence: true });
      if (!next.failure) return this.trials.lackedTime(place, next) ? 'short-of-time' : 'by-chance';
      if (places.has(placeOf(next))) return next;
      attempt = next;
    }
  }

  private async explain(attempt: Attempt, delays: Delay[]): Promise<Finding> {
    const { run, test, trials } = this;
    const place = placeOf(attempt)!;
    run.cli.showProgress(`${test.result.name}: cutting down the delays`);
    const fails = async (some: Delay[]): Promise<boolean> => placeOf(await trials.with(some)) === place;
    if (delays.length === 0 || (await fails([]))) {
      const says = 'It now fails with no delay too: it is flaky, or an earlier run has left something on the server.';
      return { attempt, delays, says: delays.length > 0 ? `${says} That run's delays were:` : says };
    }
    const fewest = await cutDown(delays, fails);
    // A delay that is just long enough here would not be on another machine.
    const longer = fitted(
      fewest.map((delay) => ({ ...delay, ms: Math.max(delay.ms, Math.min(2 * delay.ms, LIMITS.shakeDelayMs)) })),
      this.rooms,
    );
    const lines = fewest.length > 1 ? 'these lines' : 'this line';
    let failures: Attempt[] = [];
    for (const choice of [longer, fewest]) {
      failures = await this.replay(choice, place);
      const says = `It is a race. To bring it back, put ${lines} before the flow's first command:`;
      if (failures.length === LIMITS.shakeProofs) return { attempt: failures.at(-1)!, delays: choice, says };
    }
    const says = `Before the flow's first command, ${lines} brought it back in only ${failures.length} of ${LIMITS.shakeProofs} runs:`;
    return { attempt, delays: fewest, says };
  }

  /** Gives the runs that failed at the place. */
  private async replay(delays: Delay[], place: string): Promise<Attempt[]> {
    const attempts: Attempt[] = [];
    for (let count = 1; count <= LIMITS.shakeProofs; count++)
      attempts.push(await this.trials.with(delays, { strictAt: place, evidence: count === LIMITS.shakeProofs }));
    return attempts.filter((attempt) => placeOf(attempt) === place);
  }

  private note(text: string): void {
    const { notes } = this.run.cli;
    if (!notes.includes(text)) notes.push(text);
  }
}
