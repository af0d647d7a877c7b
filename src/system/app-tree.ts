import { markedProcesses, processTrees, signalProcess, waitUntilGone, type ProcessId } from './processes';

const GRACE_MS = 3000;
const KILL_LIMIT_MS = 2000;
const MOST_KILL_ROUNDS = 5;

/**
 * The processes that one command has led to. One that has lost its parent and left its group is still known, by
 * having been seen before or by `mark`, a variable that only the command was given.
 */
export class AppTree {
  private members: ProcessId[];
  /** Once the group has been empty, its id may be a stranger's. */
  private groups: number[];

  constructor(
    private readonly shell: ProcessId,
    private readonly mark: string,
  ) {
    this.members = [shell];
    this.groups = [shell.pid];
  }

  /** Gives the living. */
  look(): ProcessId[] {
    this.members = processTrees([...this.members, ...markedProcesses(this.mark, this.shell)], this.groups);
    if (!groupExists(this.shell.pid)) this.groups = [];
    return this.members;
  }

  async end(): Promise<void> {
    for (const member of this.look()) signalProcess(member, 'SIGTERM');
    await waitUntilGone(this.members, GRACE_MS);
    // A process may start another while it is being ended.
    for (let round = 0; round < MOST_KILL_ROUNDS && this.look().length > 0; round++) {
      for (const member of this.members) signalProcess(member, 'SIGKILL');
      await waitUntilGone(this.members, KILL_LIMIT_MS);
    }
  }
}

function groupExists(id: number): boolean {
  try {
    return process.kill(-id, 0);
  } catch {
    return false;
  }
}
