import type { Evidence, SetupResult } from '../../browser/features/lifecycle/internal';
import type { Globals } from '../../commands/parse';
import type { TestOptions } from '../../config/test-options';
import type { Flow, FlowSettings } from '../../flows/parse';
import type { Attempt, FlowResult } from '../../flows/results';
import type { BrowserLaunch, Launch } from '../../protocol/launch';
import type { Caller, TypedCommand, Words } from '../../protocol/messages';
import type { Outcome } from '../../protocol/outcome';
import type { LastChance } from '../client/last-chance';
import type { SessionHandle } from '../client/session';

/** What a suite needs of `Cli`, which this folder cannot import without a ring. */
export interface Host {
  readonly notes: string[];
  readonly unsaved: string[];
  readonly signal: AbortSignal;
  readonly globals: Globals;
  startPrivate(prefix: string, template: Launch): Promise<Required<SessionHandle>>;
  send(
    handle: SessionHandle,
    invocation: Partial<Caller> & (Words | TypedCommand),
    signal?: AbortSignal,
  ): Promise<Outcome>;
  emit(text: string | undefined): Promise<void>;
  showProgress(text: string): void;
}

/** A flow, with one row of its data. */
export interface Test {
  flow: Flow;
  /** The row's variables, which win over the run's. */
  variables?: FlowSettings['variables'];
  /** Skipped until the test has run. */
  result: FlowResult;
  /** The variables that its last attempt assigned. They may be secret, so they stay out of the result. */
  assigned?: Record<string, string>;
  /** Whether its worker is likely to run another test after it. */
  isFollowed?: boolean;
}

/** One call of `test`. */
export interface Run {
  cli: Host;
  args: TestOptions;
  settings: FlowSettings;
  launch: BrowserLaunch;
  lastChance: LastChance;
  /** Looks whether the app has gone away, which ends the run. */
  hasLostApp?(): Promise<boolean>;
  /** What the app of `--app` has printed since a time of the wall clock. */
  appOutput?(since: number): Promise<string>;
  /** Of a run whose tests share the app of `--app`. */
  secrets?: { hideInScenes(told: Pick<Attempt, 'failures'>): Promise<void> };
  /** Under `--watch`, the workers' sessions, which last from one round of tests to the next. */
  keptSessions?: SessionHandle[];
  /** What the setup left. */
  setupResult?: SetupResult;
  /** The session of the setup and the teardown, which is the first worker's too. */
  firstSession?: SessionHandle;
  gatherEvidence(handle: SessionHandle): Promise<Evidence | undefined>;
}

export function withSignal(cli: Host, signal: AbortSignal): Host {
  const { notes, unsaved, globals } = cli;
  return {
    notes,
    unsaved,
    globals,
    signal,
    startPrivate: (prefix, template) => cli.startPrivate(prefix, template),
    send: (handle, invocation, own = signal) => cli.send(handle, invocation, own),
    emit: (text) => cli.emit(text),
    showProgress: (text) => cli.showProgress(text),
  };
}
