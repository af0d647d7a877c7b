import spawn from 'cross-spawn';
import { AppTree } from './app-tree';
import { ignore, systemCode } from './errors';
import { identify, type ProcessId } from './processes';

const LOOK_EVERY_MS = 500;

export interface ProgramOrder {
  program: string;
  args: string[];
  cwd: string;
  mark: string;
}

export type ProgramEnd =
  { type: 'exited'; code: number | null; signal: string | null } | { type: 'not-started'; code?: string };

export type FromProgramKeeper = { type: 'started'; root: ProcessId } | ProgramEnd;

/**
 * The whole of a small process that stands between a flow's runner and the program of a `spawn` line, which writes to
 * its stdout and stderr. It ends the program's processes when the channel closes, which it does however the runner ends.
 */
export function keepProgram(): void {
  let tree: AppTree | undefined;
  let leaving: Promise<never> | undefined;
  const send = (message: FromProgramKeeper): void => void process.send!(message, ignore);
  const leave = (): void => void (leaving ??= Promise.resolve(tree?.end()).then(() => process.exit(0)));
  const notStarted = (error: unknown): void => send({ type: 'not-started', code: systemCode(error) });

  function start({ program, args, cwd, mark }: ProgramOrder): void {
    const child = spawn(program, args, {
      cwd,
      env: { ...process.env, PWD: cwd, [mark]: '1' },
      stdio: ['ignore', 'inherit', 'inherit'],
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    child.on('error', notStarted).on('exit', (code, signal) => send({ type: 'exited', code, signal }));
    if (child.pid === undefined) return;
    const root = identify(child.pid) ?? { pid: child.pid, started: 'gone' };
    const members = (tree = new AppTree(root, mark));
    send({ type: 'started', root });
    setInterval(() => members.look(), LOOK_EVERY_MS);
  }

  process.on('message', (order: ProgramOrder) => {
    try {
      start(order);
    } catch (error) {
      notStarted(error);
    }
  });
  for (const event of ['disconnect', 'SIGINT', 'SIGTERM', 'SIGHUP']) process.on(event, leave);
}
