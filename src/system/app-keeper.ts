import { spawn } from 'node:child_process';
import { ignore, messageOf } from './errors';
import { AppTree } from './app-tree';
import { identify, type ProcessId } from './processes';
import { within } from './time';
import { TimedLines } from './timed-lines';

const KEPT_BYTES = 8 * 1024;
const LOOK_EVERY_MS = 500;
const LAST_OUTPUT_MS = 200;

export type ToKeeper =
  | { type: 'start'; command: string; cwd: string; mark: string }
  | { type: 'report'; printed?: { id: string; since: number } };

export interface AppReport {
  type: 'report';
  /** How the app ended, if it has. */
  ending?: string;
  output: string;
  /** Whether it printed more than `output`. */
  cut: boolean;
  /** What it printed since the time that was asked for. */
  printed?: { id: string; text: string };
}

export type FromKeeper = { type: 'started'; shell: ProcessId } | AppReport;

/**
 * The whole of a small process that stands between `test` and its app. It ends the app's processes when the channel
 * to `test` closes, which it does however `test` ends.
 */
export function keepApp(): void {
  let tree: AppTree | undefined;
  let [tail, cut] = [Buffer.alloc(0), false];
  const lines = new TimedLines();
  let ending: string | undefined;
  let leaving: Promise<never> | undefined;
  const send = (message: FromKeeper): void => void process.send!(message, ignore);
  const report = (printed?: AppReport['printed']): void =>
    send({ type: 'report', ending, output: tail.toString(), cut, printed });
  const leave = (): void => void (leaving ??= Promise.resolve(tree?.end()).then(() => process.exit(0)));

  function keep(chunk: Buffer): void {
    cut ||= tail.length + chunk.length > KEPT_BYTES;
    tail = Buffer.concat([tail, chunk.subarray(-KEPT_BYTES)]).subarray(-KEPT_BYTES);
  }

  function start({ command, cwd, mark }: ToKeeper & { type: 'start' }): void {
    // Its stdin stays open, since some development servers leave when it ends.
    const app = spawn(command, {
      shell: true,
      cwd,
      env: { ...process.env, [mark]: '1' },
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    const closed = new Promise((done) => app.once('close', done));
    const ended = (how: string): void => {
      if (ending !== undefined) return;
      ending = how;
      void within(LAST_OUTPUT_MS, closed).then(() => report());
    };
    app.on('error', (error) => ended(`could not be started (${messageOf(error)})`));
    if (app.pid === undefined) return;
    for (const stream of [app.stdout, app.stderr]) stream.on('data', keep).on('data', lines.listener());
    const shell = identify(app.pid) ?? { pid: app.pid, started: 'gone' };
    const members = (tree = new AppTree(shell, mark));
    send({ type: 'started', shell });
    // A command such as `server &` succeeds at once, and what it has left running is the app.
    const look = (): void => {
      if (members.look().length === 0 && app.exitCode === 0) ended('ended with exit code 0');
    };
    setInterval(look, LOOK_EVERY_MS);
    app.on('exit', (code, signal) =>
      code === 0 ? look() : ended(signal ? `was ended by ${signal}` : `ended with exit code ${code}`),
    );
  }

  process.on('message', (message: ToKeeper) => {
    if (message.type === 'start') start(message);
    else report(message.printed && { id: message.printed.id, text: lines.since(message.printed.since) });
  });
  for (const event of ['disconnect', 'SIGINT', 'SIGTERM', 'SIGHUP']) process.on(event, leave);
}
