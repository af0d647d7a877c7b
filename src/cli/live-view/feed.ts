import { EventEmitter, once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { join } from 'node:path';
import { statusOf } from '../client/control';
import { request } from '../client/request';
import { checkedFiles, describe, notRunning } from '../client/session';
import { whySilent } from '../client/silence';
import { engineOf, refuseCommand } from '../../protocol/abilities';
import { encodeFrame, onFrames } from '../../protocol/framing';
import type { SessionId } from '../../protocol/launch';
import {
  GIVEN_FOLDER,
  VIEW_SOCKET,
  type FromView,
  type Gesture,
  type News,
  type ToView,
  type ViewState,
} from '../../protocol/live-view';
import { SILENCE_LIMIT_MS } from '../../protocol/messages';
import { readRecord, whyEnded, type SessionRecord } from '../../sessions/record';
import { socketPath } from '../../sessions/runtime-folder';
import { BUILD } from '../../system/build';
import { Failure, ignore } from '../../system/errors';
import { isAlive } from '../../system/processes';
import { deferred, poll, TIMED_OUT, unlessAborted, within } from '../../system/time';

/** The screencast goes on for this long after a viewer last asked for news. */
const LINGER_MS = 2000;
const WAKE_LIMIT_MS = 2000;
const REPORT_USE_EVERY_MS = 500;
const CLEAN_UP_LIMIT_MS = 3000;

/** The session as `show` knows it. Only the newest picture is kept, so a slow viewer skips the others. */
export class Feed {
  /** Says why, when the session has ended. */
  readonly ended: Promise<Failure>;
  private readonly greeting = deferred<'ready' | 'closed'>();
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private readonly awaitingDone: (() => void)[] = [];
  private version = 0;
  private state?: ViewState;
  private picture?: { jpeg: string; version: number };
  private farewell?: string;
  private asking = 0;
  private watching = false;
  private watchedFrom = 0;
  private linger?: NodeJS.Timeout;
  private reportedUseAt = -Infinity;

  private constructor(
    private readonly id: SessionId,
    private readonly socket: Socket,
    private readonly record: SessionRecord,
  ) {
    onFrames<FromView>(socket, (message) => this.hear(message));
    const closed = new Promise((resolve) => socket.on('error', ignore).once('close', resolve));
    void closed.then(() => this.greeting.resolve('closed'));
    this.ended = closed.then(() => (this.farewell ? new Promise<never>(ignore) : explainEnd(id, record)));
  }

  static async open(id: SessionId, signal: AbortSignal): Promise<Feed> {
    const started = { until: Infinity, signal };
    const status = await poll(
      () => statusOf(id, signal),
      (each) => each?.state !== 'starting',
      started,
    );
    const record = readRecord(checkedFiles(id).record);
    if (!status || status.state === 'stopping' || !record?.workFolder) throw notRunning(id);
    if (status.state === 'unresponsive') throw whySilent(status.socket);
    const restart = `Run \`browsecli restart -s ${id.name}\`.`;
    if (status.version !== BUILD)
      throw new Failure(
        'version-mismatch',
        `The daemon is browsecli ${status.version}, and this command is ${BUILD}. ${restart}`,
      );
    if (record.launch.kind === 'browser') refuseCommand(engineOf(record.launch.options), 'show');
    const feed = new Feed(id, connect(socketPath(record.workFolder, VIEW_SOCKET)), record);
    const greeting = await within(SILENCE_LIMIT_MS, unlessAborted(signal, feed.greeting.promise).catch(ignore));
    if (greeting === 'ready') return feed;
    feed.close();
    signal.throwIfAborted();
    const fault = greeting === TIMED_OUT ? 'does not answer' : 'cannot be reached';
    throw new Failure('unresponsive', `The server of the ${describe(id)} ${fault}. ${restart}`);
  }

  /** Waits until there is something newer than `version`, or until the signal aborts. */
  async newsAfter(version: number, signal: AbortSignal): Promise<News> {
    clearTimeout(this.linger);
    this.asking++;
    this.watch(true);
    if (version >= this.version && !this.farewell) await once(this.changes, 'change', { signal }).catch(ignore);
    if (--this.asking === 0) this.linger = setTimeout(() => this.watch(false), LINGER_MS).unref();
    const jpeg = this.picture && this.picture.version > version ? this.picture.jpeg : undefined;
    return { version: this.version, state: this.state, jpeg, ended: this.farewell };
  }

  /** Returns when the browser has taken them, so that a viewer cannot run ahead of it. */
  async perform(gestures: Gesture[]): Promise<void> {
    this.reportUse();
    await this.wake();
    if (this.farewell) return;
    this.send({ type: 'gestures', gestures });
    return new Promise((done) => this.awaitingDone.push(done));
  }

  /** Where the files for this question go, if it is the one that is open and asks for files. */
  async folderFor(id: number): Promise<string | undefined> {
    this.reportUse();
    await this.wake();
    const question = this.state?.question;
    if (question?.id !== id || question.kind !== 'files') return undefined;
    return join(this.record.workFolder!, GIVEN_FOLDER, String(id));
  }

  close(farewell = 'The view has ended. `browsecli show` prints the address of a new one.'): void {
    this.farewell = farewell;
    this.changes.emit('change');
    for (const done of this.awaitingDone.splice(0)) done();
    this.socket.destroy();
  }

  /** Input may come before news is asked for again, as after a lost connection. It needs a picture to be aimed at. */
  private async wake(): Promise<void> {
    if (this.watching && this.state && (this.picture ?? this.state.question)) return;
    if (this.watching && performance.now() > this.watchedFrom + WAKE_LIMIT_MS) return;
    await this.newsAfter(this.version, AbortSignal.timeout(WAKE_LIMIT_MS));
    if (!this.farewell) await this.wake();
  }

  private watch(on: boolean): void {
    if (on === this.watching) return;
    this.watching = on;
    this.watchedFrom = performance.now();
    this.state = this.picture = undefined;
    this.send({ type: 'watch', on });
  }

  /** An idle timeout must not end a login. The daemon counts this command line as use, and declines it at once. */
  private reportUse(): void {
    if (performance.now() - this.reportedUseAt < REPORT_USE_EVERY_MS) return;
    this.reportedUseAt = performance.now();
    const command = { type: 'run_command' as const, argv: ['show'], cwd: '/', build: BUILD, session: this.id.name };
    request(checkedFiles(this.id).socket, command).catch(ignore);
  }

  private send(message: ToView): void {
    this.socket.write(encodeFrame(message));
  }

  private hear(message: FromView): void {
    if (message.type === 'done') return this.awaitingDone.shift()?.();
    if (message.type === 'ready') return this.greeting.resolve(message.type);
    this.version++;
    if (message.type === 'state') this.state = message.state;
    else this.picture = { jpeg: message.jpeg, version: this.version };
    this.changes.emit('change');
  }
}

/** The daemon leaves its reason in the record as it goes. After a `stop` there is no record. */
async function explainEnd(id: SessionId, { daemon }: SessionRecord): Promise<Failure> {
  const gone = await poll(() => !isAlive(daemon), Boolean, { until: performance.now() + CLEAN_UP_LIMIT_MS });
  const left = readRecord(checkedFiles(id).record);
  const why = !gone ? '' : `: ${left?.daemon.pid === daemon.pid ? whyEnded(left) : 'it was stopped'}`;
  return new Failure('not-running', `The ${describe(id)} has ended, and the view with it${why}.`);
}
