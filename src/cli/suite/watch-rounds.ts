import { setTimeout as delay } from 'node:timers/promises';
import { ResultFiles } from '../../artifacts/result-files';
import { shownPath } from '../../flows/header';
import { flowLines, summaryLine } from '../../flows/reports/lines';
import { clearReports, saveReports } from '../../flows/reports/save';
import { countsOf } from '../../flows/results';
import { forLog } from '../../protocol/outcome';
import { interrupted, messageOf } from '../../system/errors';
import { filterTests } from './choose';
import { rememberRun, takeLastFailed } from './earlier-runs';
import { checkStarts, type Hooks } from './hooks';
import { repeated, testsOf } from './plan';
import { withSignal, type Run, type Test } from './run';
import { WatchedFlows, type ReadFiles, type WatchedFlow } from './watch-files';
import type { Keys } from './watch-keys';
import { runWorkers } from './workers';

const LOOK_EVERY_MS = 60;
/** In a huge tree, looking takes no more than this share of the time. */
const LOOKING_SHARE = 0.1;
/** An editor may empty a file or move it away before it writes, and may save several files. */
const QUIET_MS = 30;
const MOST_QUIET_WAITS = 10;
const MOST_NAMED = 10;
/** A test may write the data of another, so only a saved flow cuts a round short. */
const FLOW_FILE = /\.flow$/i;

/** Returns when `holds` does, or when `over` settles. */
export async function lookUntil(holds: () => boolean, signal: AbortSignal, over?: Promise<unknown>): Promise<void> {
  const ended = over?.then(
    () => true,
    () => true,
  );
  for (;;) {
    signal.throwIfAborted();
    const began = performance.now();
    if (holds()) return;
    const pause = delay(Math.max(LOOK_EVERY_MS, (performance.now() - began) / LOOKING_SHARE), false);
    if (await (ended ? Promise.race([pause, ended]) : pause)) return;
  }
}

export async function untilQuiet(changes: () => string[]): Promise<void> {
  for (let waits = 0, last = ''; waits < MOST_QUIET_WAITS; waits++) {
    if (last === (last = changes().join('\n'))) return;
    await delay(QUIET_MS);
  }
}

/** The same for a test's repeats, and after its flow was read again. */
function keyOf({ flow, result: { row } }: Test): string {
  return row ? `${flow.name} [${flow.data!.rows[row - 1]!.label}]` : flow.name;
}

/** The rounds of tests that `test --watch` runs between one setup and its teardown. */
export class Rounds {
  private readonly flows: WatchedFlows;
  private readonly failed = new Set<string>();
  private readonly saidNotes = new Set<string>();

  constructor(
    private readonly run: Run,
    private readonly hooks: Hooks,
    /** What the setup and the teardown are made of. */
    private readonly hookFiles: ReadFiles,
    private readonly keys: Keys,
  ) {
    const { paths, setup, teardown } = run.args;
    const hookPaths = [setup, teardown].flatMap((file) => file ?? []);
    this.flows = new WatchedFlows(paths?.length ? paths : [process.cwd()], hookPaths, hooks.settings, (flow) =>
      checkStarts(run, hooks, flow.skip === undefined ? testsOf(flow) : []),
    );
  }

  /** Returns when the user quits or a hook is saved. Gives the names of what is failing then. */
  async watch(): Promise<string[]> {
    const { keys, flows, hookFiles } = this;
    const { cli, args } = this.run;
    const changes = (only?: RegExp): string[] => [...hookFiles.changes(only), ...flows.changes(only)];
    let left = new Set<string>();
    for (let isFirst = true; keys.wish !== 'quit' && hookFiles.changes().length === 0; isFirst = false) {
      const { wish } = keys;
      keys.wish = undefined;
      const { saved, removed } = await flows.refresh();
      const chosen = this.chosen();
      const savedFlows = new Set(saved.map(({ flow }) => flow));
      const ofSaved = chosen.filter(({ flow }) => savedFlows.has(flow));
      const isDue = (key: string): boolean =>
        wish === 'all' || left.has(key) || (Boolean(wish) && this.failed.has(key));
      let due = [...new Set([...ofSaved, ...chosen.filter((test) => isDue(keyOf(test)))])];
      if (isFirst && args.lastFailed) due = this.unlessRefused((notes) => takeLastFailed(due, notes));
      await this.tellOf(wish ? flows.all : saved, removed);
      left = new Set();
      if (due.length > 0) left = await this.round(due, () => keys.wish === 'quit' || changes(FLOW_FILE).length > 0);
      else await cli.emit(wish === 'failed' ? 'No test has failed.' : 'No test is to run.');
      if (left.size === 0) {
        const failing = this.failing();
        const more = failing.length > MOST_NAMED ? ` and ${failing.length - MOST_NAMED} more` : '';
        if (failing.length > 0) await cli.emit(forLog(`Failing: ${failing.slice(0, MOST_NAMED).join(', ')}${more}`));
        cli.notes.push('Watching. Enter runs the failed tests, a runs all, and q quits.');
        await cli.emit(undefined);
        await lookUntil(() => Boolean(keys.wish) || changes().length > 0, cli.signal);
      }
      await untilQuiet(changes);
    }
    return this.failing();
  }

  private failing(): string[] {
    const failed = this.chosen()
      .map(keyOf)
      .filter((key) => this.failed.has(key));
    return [...this.flows.all.flatMap(({ file, fault }) => (fault ? shownPath(file) : [])), ...failed];
  }

  private chosen(): Test[] {
    const tests = this.flows.all.flatMap(({ flow }) => (flow && !flow.helper ? testsOf(flow) : []));
    return tests.length > 0 ? this.unlessRefused((notes) => filterTests(tests, this.run.args, notes)) : [];
  }

  /** A choice that leaves no test is no reason to stop, as the next save may bring one. */
  private unlessRefused(choose: (notes: string[]) => Test[]): Test[] {
    const notes: string[] = [];
    let tests: Test[] = [];
    try {
      tests = choose(notes);
    } catch (error) {
      notes.push(messageOf(error));
    }
    this.run.cli.notes.push(...notes.filter((note) => !this.saidNotes.has(note)));
    for (const note of notes) this.saidNotes.add(note);
    return tests;
  }

  private async tellOf(read: WatchedFlow[], removed: WatchedFlow[]): Promise<void> {
    const { cli } = this.run;
    cli.notes.push(...removed.map(({ file }) => `${shownPath(file)} is gone.`));
    cli.notes.push(...new Set(read.flatMap(({ flow }) => (flow && !flow.helper ? flow.notes : []))));
    for (const fault of new Set(read.flatMap(({ fault }) => fault ?? []))) await cli.emit(forLog(fault));
  }

  /** Runs tests until they are done or `isOutdated`. Gives those that are still owed. */
  private async round(due: Test[], isOutdated: () => boolean): Promise<Set<string>> {
    const { cli, args } = this.run;
    const tests = repeated(due, args.repeat);
    const runnable = tests.filter(({ flow }) => flow.skip === undefined);
    for (const test of tests) if (test.flow.skip !== undefined) await cli.emit(flowLines(test.result).join('\n'));
    const began = performance.now();
    const cut = new AbortController();
    const running = runWorkers(
      // A development server is often away for a while, which must not end the watching.
      { ...this.run, hasLostApp: undefined, cli: withSignal(cli, AbortSignal.any([cli.signal, cut.signal])) },
      runnable,
    );
    try {
      await lookUntil(() => isOutdated() && (cut.abort(interrupted()), true), cli.signal, running);
    } finally {
      // The lines after `finally` come before the teardown.
      await running;
    }
    cli.showProgress('');
    rememberRun(tests, cli.notes);
    const having = (...statuses: string[]): string[] =>
      runnable.filter(({ result }) => statuses.includes(result.status)).map(keyOf);
    const skipped = tests.filter(({ flow }) => flow.skip !== undefined).map(keyOf);
    for (const key of [...skipped, ...having('passed', 'flaky')]) this.failed.delete(key);
    for (const key of args.failOnFlaky ? having('failed', 'flaky') : having('failed')) this.failed.add(key);
    cli.signal.throwIfAborted();
    const left = new Set(cut.signal.aborted ? having('skipped') : []);
    if (left.size === 0) await this.report(tests, Math.round(performance.now() - began));
    return left;
  }

  private async report(tests: Test[], durationMs: number): Promise<void> {
    const { cli, args } = this.run;
    const flows = tests.map(({ result }) => result);
    const { setup } = this.hooks;
    const suite = { flows, durationMs, ...countsOf(flows), ...(setup && { hooks: [setup.result] }) };
    const files = new ResultFiles();
    await clearReports(files, args);
    const { reports, unsaved } = await saveReports(files, suite, args);
    cli.notes.push(...unsaved);
    const paths = Object.entries(reports).flatMap(([kind, file]) => (file ? `${kind}: ${file.path}` : []));
    await cli.emit([summaryLine(suite), ...paths].join('\n'));
  }
}
