import { fork, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { stripVTControlCharacters } from 'node:util';
import { maskUrl } from '../../config/masks';
import { forLog } from '../../protocol/outcome';
import type { AppReport, FromKeeper, ToKeeper } from '../../system/app-keeper';
import { AppTree } from '../../system/app-tree';
import { packagePath } from '../../system/build';
import { formatDuration } from '../../system/duration';
import { Failure, ignore } from '../../system/errors';
import { poll, TIMED_OUT, within } from '../../system/time';
import { listensLocally, probe, type Probe } from './app-probe';
import { printedSince } from './printed';
import type { Host } from './run';

const DEFAULT_LIMIT_MS = 60_000;
const FIRST_PROBE_MS = 2000;
const LEAST_PROBE_MS = 500;
const REPORT_LIMIT_MS = 2000;
/** An app that is back within this time was restarting. */
const ABSENCE_MS = 1000;
const SHOWN_LINES = 30;

export interface AppPlan {
  /** Without one, the app is somebody else's, and is only watched. */
  command?: string;
  cwd: string;
  url: string;
  limitMs?: number;
  /** Takes the secrets out of what the app printed. */
  hide(text: string): string;
}

/** The app under test. A keeper process starts and ends it, so that it goes even if this process is killed. */
export class App {
  private readonly death = new AbortController();
  /** Aborts, with the failure, when the app ends or goes away. */
  readonly died = this.death.signal;
  private keeper?: ChildProcess;
  private gone?: Promise<void>;
  private answered = false;
  private onReport: (report: AppReport) => void = ignore;

  constructor(readonly plan: AppPlan) {}

  /** Returns when the base URL answers. */
  async start(cli: Host): Promise<void> {
    const { command, url, limitMs = DEFAULT_LIMIT_MS } = this.plan;
    if (command === undefined) return void (this.answered = await listensLocally(url));
    const signal = AbortSignal.any([cli.signal, this.died]);
    const first = await probe(url, FIRST_PROBE_MS, signal);
    signal.throwIfAborted();
    if (first.state === 'absent') this.launch(command);
    else cli.notes.push(`An app is running at ${maskUrl(url)} already, so it is used and left running.`);
    const until = performance.now() + limitMs;
    const ask = (): Promise<Probe> => probe(url, Math.max(until - performance.now(), LEAST_PROBE_MS), signal);
    const isReady = ({ state }: Probe): boolean => state === 'ready';
    cli.showProgress(`Waiting up to ${formatDuration(limitMs)} for ${maskUrl(url)}`);
    const last = isReady(first) ? first : await poll(ask, isReady, { until, signal, longestPauseMs: 100 });
    signal.throwIfAborted();
    this.answered = isReady(last);
    if (this.answered) return;
    const late = `The app did not answer at ${maskUrl(url)} within ${formatDuration(limitMs)}: the last try ${last.seen}.`;
    const report = await this.report();
    throw new Failure(
      'start-failed',
      `${late} Check --base-url, or allow more time with --app-timeout.${report ? outputOf(report, this.plan) : ''}`,
    );
  }

  /** For when a flow has failed. No process tells of an app that was borrowed, or that died under a file watcher. */
  async hasGone(interruption: AbortSignal): Promise<boolean> {
    if (!this.answered) return false;
    const { command, url } = this.plan;
    const signal = AbortSignal.any([interruption, this.died]);
    const whyGone = async (): Promise<string | undefined> => {
      if (command === undefined) return (await listensLocally(url)) ? undefined : 'did not connect';
      const { state, seen } = await probe(url, FIRST_PROBE_MS, signal);
      return state === 'absent' || state === 'unavailable' ? seen : undefined;
    };
    const until = performance.now() + ABSENCE_MS;
    const seen = await poll(whyGone, (why) => !why, { until, signal, longestPauseMs: 250 }).catch(ignore);
    if (seen && !signal.aborted) this.death.abort(await this.absence(seen));
    return this.died.aborted;
  }

  /** What the app has printed since a time of the wall clock. */
  async printedSince(time: number): Promise<string> {
    return this.plan.hide(await printedSince(this.keeper, time));
  }

  /** Ends what was started here. Gives the failure if the app had died before. */
  async stop(): Promise<Failure | undefined> {
    await this.report();
    const failure = this.died.reason as Failure | undefined;
    if (this.keeper?.connected) this.keeper.disconnect();
    await this.gone;
    return failure;
  }

  private launch(command: string): void {
    const mark = `BROWSECLI_APP_${randomUUID().replaceAll('-', '')}`;
    // In a group of its own, so that Ctrl-C leaves the app running for the teardown.
    const keeper = (this.keeper = fork(packagePath('dist', 'app-keeper.cjs'), {
      detached: true,
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    }));
    let tree: AppTree | undefined;
    keeper.on('message', (message: FromKeeper) => {
      if (message.type === 'started') return void (tree = new AppTree(message.shell, mark));
      if (message.ending) this.death.abort(this.failureOf(message));
      this.onReport(message);
    });
    this.gone = new Promise((done) => keeper.once('exit', done).once('error', done)).then(async (code) => {
      this.death.abort(new Failure('crashed', 'The process that looks after the app was ended, and the app with it.'));
      if (code !== 0) await tree?.end();
    });
    this.send({ type: 'start', command, cwd: this.plan.cwd, mark });
  }

  private send(message: ToKeeper): void {
    this.keeper!.send(message, ignore);
  }

  private async report(): Promise<AppReport | undefined> {
    if (!this.keeper?.connected) return undefined;
    this.send({ type: 'report' });
    const report = await within(REPORT_LIMIT_MS, new Promise<AppReport>((done) => (this.onReport = done)));
    return report === TIMED_OUT ? undefined : report;
  }

  private async absence(seen: string): Promise<Failure> {
    const went = `The app at ${maskUrl(this.plan.url)} went away in the middle of the run: the last try ${seen}.`;
    const report = await this.report();
    if (report) return new Failure('crashed', `${went}${outputOf(report, this.plan)}`);
    const next = 'Keep it running until the tests end, or give this run its own with --app and another port.';
    return new Failure('crashed', `${went} This run did not start it, and whoever did may have ended it. ${next}`);
  }

  private failureOf(report: AppReport): Failure {
    if (this.answered)
      return new Failure('crashed', `The app ${report.ending} in the middle of the run.${outputOf(report, this.plan)}`);
    const next = `Try the command of --app in ${this.plan.cwd}; it must keep running.`;
    return new Failure(
      'start-failed',
      `The app ${report.ending} before ${maskUrl(this.plan.url)} answered. ${next}${outputOf(report, this.plan)}`,
    );
  }
}

function outputOf({ output, cut }: AppReport, plan: AppPlan): string {
  const lines = plan
    .hide(stripVTControlCharacters(output))
    .split(/[\r\n]+/)
    .filter((line) => line.trim());
  if (lines.length === 0) return cut ? ' The end of its output is blank.' : ' It printed nothing.';
  const heading = cut || lines.length > SHOWN_LINES ? 'The end of its output' : 'Its output';
  return `\n${heading}:\n${forLog(lines.slice(-SHOWN_LINES).join('\n')).replace(/^/gm, '  ')}`;
}
