import { ResultFiles } from '../artifacts/result-files';
import { browserCommands } from './features';
import type { BrowserScope } from './command-support/scope';
import { internal, loadStartState } from './features/lifecycle/internal';
import { recordCommands } from './features/record/record';
import { stopRecording } from './features/recordings/recordings';
import { readLoginState } from './features/storage/storage';
import { StrayDownloads } from './command-support/stray-downloads';
import { Registry } from '../commands/registry';
import { hideSecretsOf, shownOptions } from '../config/private-options';
import { sessionOrigins } from '../config/origin-settings';
import type { Backend, StopReport, Host, ReadyCommand } from '../daemon/backend';
import type { RecordingKind } from '../companion/session/session';
import { History } from './export/history';
import { ignore, messageOf } from '../system/errors';
import type { CommandScope } from '../commands/scope';
import { scanArguments } from '../protocol/scan-arguments';
import type { BrowserLaunch } from '../protocol/launch';
import type { Declined, Invocation } from '../protocol/messages';
import type { FileResult } from '../protocol/outcome';
import { identify } from '../system/processes';
import { TIMED_OUT, within } from '../system/time';
import { scopeFor, runInBrowser, type BrowserSession } from './run-in-browser';
import { PlaywrightServer } from './launch/server';
import { isAttached } from './launch/server-setup';
import { refuseHeldProfile, requireProfileFolder } from './launch/start-failures';

const LONGEST_STEP_NAME = 300;
const RESPONSE_LIMIT_MS = 3500;
const PENDING_LIMIT_MS = 7000;
const CLOSE_LIMIT_MS = 4000;
/** Just under the 30 s after which Playwright kills a browser that is closing. */
const PROFILE_LIMIT_MS = 25_000;

export class BrowserBackend implements Backend {
  readonly files: ResultFiles;
  private inTraceStep = false;
  readonly args: string[];
  browserPid?: number;
  private readonly session: BrowserSession;
  private notedUnsaved = '';

  constructor(
    private readonly launch: BrowserLaunch,
    private readonly host: Host,
  ) {
    const { options } = launch;
    this.files = new ResultFiles(options.outputDir, options.outputMaxSize);
    this.args = shownOptions(options);
    const downloads = new StrayDownloads(this.files, host.secrets, (message) => {
      this.session.state.unsaved.push(message);
      this.noteUnsaved();
    });
    this.session = {
      server: new PlaywrightServer(host),
      state: { options, history: new History(), snapshots: new Map(), recordings: new Map(), downloads, unsaved: [] },
      commands: new Registry([...browserCommands, ...internal, ...recordCommands]),
      lose: host.lose,
    };
    this.session.server.channel.onDownload = (news) => downloads.hear(news);
  }

  get serverPid(): number | undefined {
    return this.session.server.connection?.pid;
  }

  async start(lost: string | undefined): Promise<string[]> {
    const { options } = this.launch;
    hideSecretsOf(options, this.host.secrets);
    if (options.storageState) readLoginState(options.storageState);
    if (!isAttached(options)) {
      requireProfileFolder(this.launch);
      refuseHeldProfile(this.launch);
    }
    // A results folder that cannot be written is refused before anything depends on it.
    this.files.prepare({});
    const settings = {
      origins: sessionOrigins(options),
      overCdp: Boolean(options.cdpEndpoint),
      realTime: options.realTime,
      pageScript: options.pageScript !== false,
      quietMs: options.timeoutSettle ?? 0,
    };
    const notes = await this.session.server.start(options);
    const scope = this.ownScope();
    const pid = await scope.page('open', { settings, lost });
    if (pid && !isAttached(options)) this.host.own({ child: identify((this.browserPid = pid)) });
    await loadStartState(scope);
    return notes;
  }

  async prepare(invocation: Invocation): Promise<ReadyCommand | Declined> {
    const { input, env } = invocation;
    if (!('command' in invocation) && !this.isBrowserCommand(invocation.argv))
      return { type: 'declined', reason: 'needs-client' };
    const { spec, args, globals } = this.session.commands.read(invocation);
    const wants = globals.help ? undefined : spec.wants?.(args);
    const lacking = (wants?.input && input === undefined) || (wants?.env !== undefined && env === undefined);
    if (globals.help || lacking) return { type: 'declined', reason: 'needs-client' };
    return {
      name: spec.name,
      globals,
      run: async (scope) => {
        await this.nameTraceStep(scope);
        return runInBrowser(this.session, scope, spec, args).finally(() => this.noteUnsaved());
      },
    };
  }

  /** A command that is no line of a flow ends the last line's step, so that it is not taken for a part of it. */
  private async nameTraceStep(scope: CommandScope): Promise<void> {
    const { origin, label } = scope.invocation;
    const trace = this.session.state.recordings.get('trace');
    if (!trace || (origin === undefined && !this.inTraceStep)) return;
    this.inTraceStep = origin !== undefined;
    const whole = origin && scope.secrets.redact(`${origin}: ${label}`);
    const name = whole && whole.length > LONGEST_STEP_NAME ? `${whole.slice(0, LONGEST_STEP_NAME)}…` : whole;
    await scopeFor(this.session, scope, { need: 'ignores' }).page('nameTraceStep', {
      name,
      forReport: trace.onlyForFailure,
    });
  }

  async stop(): Promise<StopReport> {
    const scope = this.ownScope();
    const { unsaved, downloads } = scope.state;
    if ((await within(RESPONSE_LIMIT_MS, scope.page('responsive').catch(ignore))) !== true)
      return { files: [], notes: ['The browser did not answer, and was killed.'], unsaved: this.unsavedNow() };
    await within(PENDING_LIMIT_MS, scope.pendingWork('before-leaving').catch(ignore));
    const files: FileResult[] = [];
    for (const kind of this.recordingsToSave()) {
      await stopRecording(scope, kind, { last: true }).then(
        (file) => files.push(file),
        (error: unknown) => unsaved.push(messageOf(error)),
      );
    }
    const notes = [...scope.notes, ...(await downloads.finish())].filter((note) => !unsaved.includes(note));
    if (!isAttached(this.launch.options)) notes.push(...(await this.closeBrowser(scope)));
    await this.session.server.connection?.close();
    const { secrets } = this.host;
    return { files, notes: secrets.redactDeep(notes), unsaved: secrets.redactDeep(unsaved) };
  }

  /** Gives notes. A profile that is kept is worth waiting for; a throwaway one is not. */
  private async closeBrowser(scope: BrowserScope): Promise<string[]> {
    const { userDataDir } = this.launch.options;
    const closed = await within(userDataDir ? PROFILE_LIMIT_MS : CLOSE_LIMIT_MS, scope.page('close').catch(ignore));
    if (closed !== TIMED_OUT || !userDataDir) return [];
    return [
      `The browser was still writing the profile ${userDataDir} after ${PROFILE_LIMIT_MS / 1000}s, and was killed. Its last changes may be lost.`,
    ];
  }

  private recordingsToSave(): RecordingKind[] {
    return [...this.session.state.recordings].flatMap(([kind, { onlyForFailure }]) => (onlyForFailure ? [] : kind));
  }

  /** What there is to say if the session ends now, with no chance to save. */
  private unsavedNow(): string[] {
    const lost = this.recordingsToSave().map((kind) => `The ${kind} that was being recorded could not be saved.`);
    return this.host.secrets.redactDeep([...this.session.state.unsaved, ...lost]);
  }

  private noteUnsaved(): void {
    const unsaved = this.unsavedNow();
    if (unsaved.join() === this.notedUnsaved) return;
    this.notedUnsaved = unsaved.join();
    this.host.noteUnsaved(unsaved);
  }

  private isBrowserCommand(argv: string[]): boolean {
    const { commands } = this.session;
    const first = argv[scanArguments(argv).wordsAt[0] ?? -1] ?? '';
    return commands.get(first) !== undefined || commands.family(first).length > 0;
  }

  /** For what the session does by itself, at its start and its end. */
  private ownScope(): BrowserScope {
    const base = {
      invocation: { argv: [], cwd: '/' },
      signal: new AbortController().signal,
      notes: [],
      progress: ignore,
    };
    return scopeFor(this.session, { ...base, secrets: this.host.secrets, files: this.files }, { need: 'ignores' });
  }
}
