import { launchDaemon } from '../client/launch';
import { write } from '../client/print';
import { checkedFiles, send, type SessionHandle } from '../client/session';
import { spawnStep } from '../client/spawn-step';
import type { Globals } from '../../commands/parse';
import type { Registry } from '../../commands/registry';
import { declare, type Args } from '../../commands/spec';
import { browserLaunch } from '../../config/browser-launch';
import { loadProject } from '../../config/project';
import type { Project } from '../../config/project-file';
import { Failure, ignore } from '../../system/errors';
import { sessionName } from '../../protocol/scan-arguments';
import type { BrowserLaunch, Launch } from '../../protocol/launch';
import type { Caller, TypedCommand, Words } from '../../protocol/messages';
import { oneLine, unwrap, type Outcome, type Output } from '../../protocol/outcome';
import { render, type Terminal } from '../../protocol/render';
import { readRecord } from '../../sessions/record';
import { formatProcessId, isAlive, parseProcessId, thisProcess } from '../../system/processes';

/** Set by `exec`: ties its session to its process, even when a command of the job starts that session again. */
export const OWNER_VARIABLE = 'BROWSECLI_OWNER';

export const cliCommand = declare<Cli>();

/** What the commands that run in the client have to work with. */
export class Cli {
  readonly notes: string[] = [];
  /** What private sessions could not save. `main` fails for it. */
  readonly unsaved: string[] = [];
  /** What a command that fails has to show all the same. */
  partial?: Output;
  exitCode?: number;
  /** `main` stops these, however the command ends. */
  readonly privateSessions: Launch['id'][] = [];
  private progress = '';
  private loaded?: Promise<Project | undefined>;

  constructor(
    public globals: Globals,
    readonly commands: Registry,
    readonly terminal: Terminal,
    readonly signal: AbortSignal,
  ) {}

  get session(): string {
    return sessionName(this.globals.session);
  }

  project(): Promise<Project | undefined> {
    return (this.loaded ??= loadProject().then((project) => {
      for (const name of project?.serverNames.filter((each) => this.commands.firstWords().includes(each)) ?? []) {
        this.notes.push(
          `Warning: the server ${name} has the name of a command. Call it as \`browsecli server ${name}\`.`,
        );
      }
      return project;
    }));
  }

  async browserLaunch(name: string, flags: Args = {}): Promise<BrowserLaunch> {
    const launch = browserLaunch(name, flags, await this.project());
    const owner = process.env[OWNER_VARIABLE];
    if (!owner || name !== `exec-${owner}`) return launch;
    if (isAlive(parseProcessId(owner))) return { ...launch, owner: parseProcessId(owner) };
    throw new Failure('not-running', 'The `browsecli exec` that this session belonged to has ended.');
  }

  /** A session that was not stopped starts again with the options that it had. */
  browserSession(name = this.session, flags?: Args): Required<SessionHandle> {
    const launch = async (): Promise<Launch> => {
      const captured = flags ? undefined : readRecord(checkedFiles({ name }).record)?.launch;
      return captured && (!captured.owner || isAlive(captured.owner)) ? captured : this.browserLaunch(name, flags);
    };
    return { id: { name }, launch };
  }

  /** Starts a session that nobody else knows of, and that ends with this process. */
  async startPrivate(prefix: string, template: Launch): Promise<Required<SessionHandle>> {
    const owner = thisProcess();
    const launch = { ...template, id: { ...template.id, name: `${prefix}-${formatProcessId(owner)}` }, owner };
    this.privateSessions.push(launch.id);
    for (const note of (await launchDaemon(launch, this.signal)) ?? [])
      if (!this.notes.includes(note)) this.notes.push(note);
    return { id: launch.id, launch: async () => launch };
  }

  send(
    handle: SessionHandle,
    invocation: Partial<Caller> & (Words | TypedCommand),
    signal = this.signal,
  ): Promise<Outcome> {
    // Only a line of a flow has an origin.
    if ('command' in invocation && invocation.command === 'spawn' && invocation.origin !== undefined)
      return spawnStep(invocation, (request) => this.send(handle, request, signal), signal);
    const onProgress = (text: string): void => this.showProgress(text);
    return send(handle, { cwd: process.cwd(), ...invocation }, { signal, notes: this.notes, onProgress }).finally(() =>
      this.showProgress(''),
    );
  }

  /** Sends a command whose notes and failure become this command's own. */
  async forward(handle: SessionHandle, invocation: Partial<Caller> & (Words | TypedCommand)): Promise<Output> {
    const outcome = await this.send(handle, invocation);
    this.notes.push(...outcome.notes);
    if (!outcome.ok && outcome.effects) this.partial = { result: undefined, effects: outcome.effects };
    return unwrap(outcome);
  }

  /** Prints a part of the result now, with the notes so far. With --json, all waits for the one object. */
  async emit(text: string | undefined): Promise<void> {
    if (this.globals.json) return;
    this.showProgress('');
    const { stdout, stderr } = render(
      { ok: true, result: null, text, notes: this.notes.splice(0) },
      this.globals,
      this.terminal,
    );
    await write(2, stderr);
    await write(1, stdout);
  }

  /** One line that is rewritten in place, on a terminal only. */
  showProgress(text: string): void {
    if (text === this.progress || this.globals.quiet || !process.stderr.isTTY) return;
    this.progress = text;
    write(2, `\r\x1b[K${oneLine(text).slice(0, (process.stderr.columns || 80) - 1)}`).catch(ignore);
  }
}
