import { once } from 'node:events';
import { chmodSync, existsSync, statSync, writeFileSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { systemCode } from '../system/errors';
import type { Launch } from '../protocol/launch';
import type { SessionFiles } from '../sessions/files';
import { readRecord, remove, sweep, writeRecord, type SessionRecord } from '../sessions/record';
import { withLock } from '../system/lock';
import { ensureRuntimeFolder } from '../system/private-folder';
import { thisProcess, type ProcessId } from '../system/processes';

const WINDOWS = process.platform === 'win32';

/** A daemon's hold on a session's socket and files. */
export class Claim {
  readonly record: SessionRecord;
  private readonly inode: bigint | undefined;

  private constructor(
    readonly files: SessionFiles,
    launch: Launch,
    /** The record of a daemon that ended without being stopped. */
    readonly previous: SessionRecord | undefined,
  ) {
    this.record = { launch, daemon: thisProcess(), children: [] };
    this.inode = this.currentInode();
    writeRecord(files.record, this.record);
    writeFileSync(files.pid, `${process.pid}\n`, { mode: 0o600 });
  }

  /** Gives `undefined` when another daemon has the session. */
  static take(files: SessionFiles, launch: Launch, onConnection: (socket: Socket) => void): Promise<Claim | undefined> {
    ensureRuntimeFolder(files.folder);
    return withLock(files.lock, async () => {
      if (await isListening(files.socket)) return undefined;
      await sweep(files, readRecord(files.record));
      // Read again: a daemon that was still leaving has had its last word by now.
      const previous = readRecord(files.record);
      // It is never closed: closing unlinks the path, which may be a successor's by then.
      await once(createServer({ pauseOnConnect: true }, onConnection).listen(files.socket), 'listening');
      if (!WINDOWS) chmodSync(files.socket, 0o600);
      try {
        return new Claim(files, launch, previous);
      } catch (error) {
        await sweep(files, undefined);
        if (!previous) remove(files.record);
        throw error;
      }
    });
  }

  /** False once the socket was deleted or replaced, since no client can find this daemon then. */
  get holds(): boolean {
    return this.currentInode() === this.inode;
  }

  own({ child, workFolder }: { child?: ProcessId; workFolder?: string }): void {
    if (child) this.record.children.push(child);
    this.record.workFolder ??= workFolder;
    if (this.holds) writeRecord(this.files.record, this.record);
  }

  noteUnsaved(messages: string[]): void {
    this.record.unsaved = messages;
    try {
      // A record that is gone was released, and must not come back.
      if (this.holds && existsSync(this.files.record)) writeRecord(this.files.record, this.record);
    } catch {
      // A full disk must not turn the outcome of the command that has just run into another.
    }
  }

  /** `lasting` is the record to leave for the next daemon. */
  release(lasting: SessionRecord | undefined): void {
    if (!this.holds) return;
    try {
      if (lasting) writeRecord(this.files.record, lasting);
      else remove(this.files.record);
    } catch {
      // In a full folder the record stays as it was, and the daemon must still leave.
    }
    // Nobody will ask for the log of a session with a made-up name.
    if (!lasting && this.record.launch.owner) remove(this.files.log);
    remove(this.files.shell);
    remove(this.files.pid);
    if (!WINDOWS) remove(this.files.socket);
  }

  private currentInode(): bigint | undefined {
    return statSync(WINDOWS ? this.files.folder : this.files.socket, { bigint: true, throwIfNoEntry: false })?.ino;
  }
}

async function isListening(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    return Boolean(await once(socket, 'connect'));
  } catch (error) {
    return systemCode(error) === 'EAGAIN';
  } finally {
    socket.destroy();
  }
}
