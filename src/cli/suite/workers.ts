import { availableParallelism } from 'node:os';
import { annotation, flowLines } from '../../flows/reports/lines';
import { statusOf, type Attempt } from '../../flows/results';
import { toErrorData } from '../../system/errors';
import { write } from '../client/print';
import type { SessionHandle } from '../client/session';
import { attemptTest } from './attempt';
import { longestFirst } from './earlier-runs';
import type { Run, Test } from './run';
import { attemptAndShake } from './shake-test';

const MOST_STARTS = 3;
/** A start that failed after this long has run out of time, and would again. */
const SLOW_START_MS = 30_000;

/** Fills in the tests' results. Gives the reason if some were left unrun because no browser would start. */
export async function runWorkers(run: Run, tests: Test[]): Promise<unknown> {
  const { cli, args } = run;
  const length = Math.min(tests.length, args.workers ?? Math.max(1, Math.floor(availableParallelism() / 2)));
  // Under --watch, what was saved comes first.
  const waiting = (length > 1 && !args.watch ? longestFirst(tests) : tests).values();
  let [begun, done] = [0, 0];
  let stopped = false;
  const work = async (_: unknown, worker: number): Promise<void> => {
    const handle = (worker === 0 && run.firstSession) || (await startWorker(run, worker));
    for (const test of waiting) {
      if (stopped) return;
      cli.signal.throwIfAborted();
      test.isFollowed = ++begun + length <= tests.length || args.watch;
      await runTest(run, handle, test, `[${done}/${tests.length}]`, args.shake);
      done++;
      stopped ||= Boolean(args.failFast) && test.result.status === 'failed';
    }
  };
  const ends = await Promise.allSettled(Array.from({ length }, work));
  const unrun = tests.filter(({ result }) => result.status === 'skipped');
  if (stopped) {
    for (const { result } of unrun) result.skipReason = '--fail-fast stopped the run';
    if (unrun.length > 0) cli.notes.push(`--fail-fast left ${unrun.length} of ${tests.length} tests unrun.`);
    return undefined;
  }
  const trouble: unknown = unrun.length > 0 ? ends.find((end) => end.status === 'rejected')?.reason : undefined;
  for (const { result } of trouble && !cli.signal.aborted ? unrun : []) {
    result.status = 'failed';
    result.attempts = [{ steps: [], durationMs: 0, failure: toErrorData(trouble), failures: [], variables: {} }];
  }
  return trouble;
}

/** A browser, its server or its daemon may be killed as it starts, on a machine that is short of memory. */
export async function startWorker({ cli, launch, keptSessions = [] }: Run, worker: number): Promise<SessionHandle> {
  for (let starts = 1; ; starts++) {
    const began = performance.now();
    try {
      return (keptSessions[worker] ??= await cli.startPrivate(`test${worker + 1}`, launch));
    } catch (error) {
      const { code } = toErrorData(error);
      if (
        !['start-failed', 'crashed'].includes(code) ||
        starts === MOST_STARTS ||
        performance.now() - began > SLOW_START_MS
      )
        throw error;
    }
  }
}

/** An interrupted test is reported as skipped, which does not tell that it has left something behind. */
function notesOnCleanup({ failures }: Attempt): string[] {
  return failures
    .filter(({ inCleanup }) => inCleanup)
    .map(({ at: [place], error }) => `${place!.file}:${place!.line}: The clean-up did not finish. ${error.message}`);
}

export async function runTest(
  run: Run,
  handle: SessionHandle,
  test: Test,
  progress: string,
  shakes = false,
): Promise<void> {
  const { cli, args } = run;
  const { result } = test;
  do {
    cli.showProgress(`${progress} ${result.name}`);
    const attempt = await (shakes ? attemptAndShake : attemptTest)(run, handle, test);
    const wasInterrupted = attempt.failure?.code === 'interrupted';
    if (wasInterrupted) cli.notes.push(...notesOnCleanup(attempt));
    // A test whose app has gone is not to blame.
    if (wasInterrupted || (attempt.failure && (await run.hasLostApp?.()))) break;
    result.attempts.push(attempt);
    result.durationMs += attempt.durationMs;
    // A race that was found is not tried away.
    if ('shake' in attempt) break;
  } while (result.attempts.at(-1)!.failure && result.attempts.length <= (args.retries ?? 0));
  result.status = statusOf(result.attempts);
  // A save has cut it short, and it runs again.
  if (args.watch && result.status === 'skipped') return;
  await cli.emit(flowLines(result).join('\n'));
  const note = process.env.GITHUB_ACTIONS === 'true' && annotation(result, process.env.GITHUB_WORKSPACE);
  if (note) await write(cli.globals.json ? 2 : 1, `${note}\n`);
}
