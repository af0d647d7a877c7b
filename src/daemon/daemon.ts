import { Secrets } from '../artifacts/secrets';
import { BUILD } from '../system/build';
import { formatDuration } from '../system/duration';
import { Failure, ignore, messageOf } from '../system/errors';
import type { Launch } from '../protocol/launch';
import type { Reply, Request, RunCommand, Status } from '../protocol/messages';
import { removeWorkFolder, type SessionRecord, whatWasLost } from '../sessions/record';
import { endProcessTrees, isAlive, pidExists, processTrees } from '../system/processes';
import { deferred, unlessAborted, within } from '../system/time';
import type { Backend, StopReport, Host } from './backend';
import type { Claim } from './claim';
import { openLog } from './log';
import { Queue } from './queue';
import { runCommand } from './run-command';

const WATCH_EVERY_MS = 500;
const CANCEL_LIMIT_MS = 500;
const GRACE_MS = 1000;

interface Ending {
  why: string;
  /** What commands in flight and in the queue are told. */
  failure: Failure;
  /** The record to leave behind. Without one, the session is forgotten. */
  lasting?: SessionRecord;
  /** Whether the server can still be asked to save and leave. */
  orderly: boolean;
}

/** A session's life, from its start to the moment when nothing of it is left. */
export class Daemon {
  /** Resolves when everything is cleaned up. */
  readonly ended = deferred<StopReport>();
  private readonly launch: Launch;
  private readonly host: Host;
  /** The values of `${VAR}`. They stay out of logs and status, but a tool may well answer with a path under ${HOME}. */
  private readonly variables = new Secrets();
  private readonly queue = new Queue();
  private readonly running = new Set<AbortController>();
  private readonly leaving = new AbortController();
  private backend?: Backend;
  private started!: Promise<string[]>;
  private ready = false;
  private idleTimer?: NodeJS.Timeout;

  constructor(private readonly claim: Claim) {
    this.launch = claim.record.launch;
    const [secrets, hidden] = [new Secrets(), this.variables];
    for (const [name, value] of Object.entries(this.launch.variables)) hidden.add(name, value);
    this.host = {
      secrets,
      log: openLog(claim.files.log, (line) => hidden.redact(secrets.redact(line))),
      own: (what) => claim.own(what),
      noteUnsaved: (messages) => claim.noteUnsaved(messages),
      lose: (why) => this.lose(why),
    };
  }

  /** Gives notes. When it rejects, nothing is left of the attempt. */
  async start(makeBackend: (host: Host) => Backend): Promise<string[]> {
    const { previous } = this.claim;
    this.host.log(`Starting ${this.launch.id.name} (browsecli ${BUILD}, pid ${process.pid}).`);
    setInterval(() => this.watch(), WATCH_EVERY_MS);
    this.started = (async () =>
      (this.backend = makeBackend(this.host)).start(previous && whatWasLost(previous)))().catch((error: unknown) => {
      const message = this.variables.redact(this.host.secrets.redact(messageOf(error)));
      const ours = error instanceof Failure && (error.code === 'usage' || error.code === 'config');
      const failure = new Failure(ours ? error.code : 'start-failed', message);
      this.end({ why: `it could not start: ${message}`, failure, lasting: previous, orderly: false });
      throw failure;
    });
    try {
      const notes = await unlessAborted(this.leaving.signal, this.started);
      this.ready = true;
      this.restartIdleTimer();
      return notes;
    } catch (error) {
      await this.ended.promise;
      throw error;
    }
  }

  async answer(request: Request, signal: AbortSignal, progress: (text: string) => void): Promise<Reply> {
    if (request.type === 'stop') {
      this.stop('it was stopped');
      return { type: 'stopped', ...(await this.ended.promise) };
    }
    this.checkChildren();
    // Looking at a session is no use of it, or a monitor would keep every session alive.
    if (request.type === 'status') return { type: 'status', status: this.status() };
    this.restartIdleTimer();
    if (this.leaving.signal.aborted) return { type: 'declined', reason: 'closing' };
    this.checkBuild(request);
    const command = new AbortController();
    if (signal.aborted) command.abort(signal.reason);
    signal.addEventListener('abort', () => command.abort(signal.reason));
    this.running.add(command);
    try {
      return await runCommand(
        { host: this.host, backend: this.backend!, queue: this.queue, started: this.started },
        request,
        command.signal,
        progress,
      );
    } finally {
      this.running.delete(command);
      this.restartIdleTimer();
    }
  }

  stop(why: string): void {
    this.end({
      why,
      failure: new Failure('not-running', `The session ended before the command was done: ${why}.`),
      orderly: true,
    });
  }

  /** Ends the daemon so that the next command starts another with the same options, and says what was lost. */
  lose(why: string, orderly = false): void {
    const failure = new Failure(
      'crashed',
      `The session ended before the command was done: ${why}. The next command starts it again.`,
    );
    this.end({ why, failure, lasting: { ...this.claim.record, endedBecause: why }, orderly });
  }

  private checkBuild({ build }: RunCommand): void {
    if (build === BUILD) return;
    const name = this.launch.kind === 'server' ? this.launch.id.name : `-s ${this.launch.id.name}`;
    throw new Failure(
      'version-mismatch',
      `The daemon is browsecli ${BUILD}, and this command is ${build}. Run \`browsecli restart ${name}\`.`,
    );
  }

  /** The news of a death may be on its way still, and a command must not be the one to find it out. */
  private checkChildren(): void {
    const { serverPid, browserPid } = (this.ready && this.backend) || {};
    if (serverPid && !pidExists(serverPid)) this.lose('the MCP server died');
    else if (browserPid && !pidExists(browserPid)) this.lose('the browser closed or crashed');
  }

  private watch(): void {
    const { owner } = this.launch;
    if (!this.claim.holds) this.stop('its socket was deleted');
    else if (owner && !isAlive(owner)) this.stop('the process that it was started for ended');
    // A child of the server can keep its pipes open, so that its death is never announced.
    else this.checkChildren();
  }

  private restartIdleTimer(): void {
    const { idleTimeoutMs } = this.launch;
    clearTimeout(this.idleTimer);
    if (idleTimeoutMs === 0 || !this.ready) return;
    const leaveIfIdle = (): void =>
      void (this.running.size === 0 && this.lose(`it was idle for ${formatDuration(idleTimeoutMs)}`, true));
    this.idleTimer = setTimeout(leaveIfIdle, idleTimeoutMs);
  }

  private end(ending: Ending): void {
    if (this.leaving.signal.aborted) return;
    this.leaving.abort(ending.failure);
    for (const command of this.running) command.abort(ending.failure);
    this.host.log(`Leaving, because ${ending.why}.`);
    void this.cleanUp(ending).then(this.ended.resolve);
  }

  private async cleanUp({ lasting, orderly }: Ending): Promise<StopReport> {
    const { record } = this.claim;
    // Listed first: once a parent has gone, its children can no longer be told from strangers.
    const members = processTrees(
      [record.daemon, ...record.children],
      record.children.map(({ pid }) => pid),
    );
    let stopReport: StopReport | undefined;
    if (orderly && this.ready) {
      await within(CANCEL_LIMIT_MS, this.queue.drained);
      stopReport = await this.backend!.stop().catch(ignore);
    }
    const { files = [], notes = [], unsaved = record.unsaved ?? [] } = stopReport ?? {};
    for (const line of [...notes, ...files.map(({ path }) => `Saved ${path}`), ...unsaved]) this.host.log(line);
    await endProcessTrees([record.daemon, ...record.children, ...members], stopReport ? GRACE_MS : 0);
    await removeWorkFolder(record.workFolder).catch((error: unknown) => this.host.log(messageOf(error)));
    // After a start that failed, the record is the previous daemon's, whose news is still to be told.
    this.claim.release(lasting && this.ready ? { ...lasting, unsaved, saved: files } : lasting);
    return { files, notes, unsaved };
  }

  private status(): Status {
    const { backend, claim, launch } = this;
    return {
      session: launch.id.name,
      kind: launch.kind,
      state: this.leaving.signal.aborted ? 'stopping' : !this.ready ? 'starting' : this.queue.busy ? 'busy' : 'idle',
      pid: process.pid,
      serverPid: backend?.serverPid ?? null,
      browserPid: backend?.browserPid ?? null,
      socket: claim.files.socket,
      log: claim.files.log,
      args: this.variables.redactDeep(backend?.args ?? []),
      version: BUILD,
      uptimeMs: Math.round(process.uptime() * 1000),
    };
  }
}
