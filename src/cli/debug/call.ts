import type { Registry } from '../../commands/registry';
import type { TestOptions } from '../../config/test-options';
import type { RunCommand } from '../../protocol/messages';
import { Cli } from '../command-support/cli';

/** Without a file, it is a line of the flow that `debug` was given. */
export interface GivenLine {
  file?: string;
  line: number;
}

/** What the client sends. */
export type DebugArgs = {
  flow?: string;
  continue?: boolean;
  from?: GivenLine;
  until?: GivenLine;
  row?: number;
  /** The options that `debug` shares with `test`. */
  flags: TestOptions;
  json: boolean;
  /** How the user types `debug` for this session. */
  typed: string;
};

/** What the client prints while a call is running. */
export type Said = { progress: string } | { notes: string[]; text?: string };

/** One `debug` command, as the debugger sees it. What it prints goes to the client. */
export class Call extends Cli {
  readonly args: DebugArgs;

  constructor(
    private readonly request: RunCommand & { args: Record<string, unknown>; timeoutMs?: number },
    commands: Registry,
    signal: AbortSignal,
    private readonly say: (said: Said) => void,
  ) {
    const { session, timeoutMs } = request;
    const args = request.args as DebugArgs;
    const globals = { session, timeoutMs, json: args.json, quiet: false, help: false };
    super(globals, commands, { stdout: false, colour: false }, signal);
    this.args = args;
  }

  /** Makes the caller's folder and environment this process's, as `test` would have them. */
  enter(): void {
    for (const name of Object.keys(process.env)) delete process.env[name];
    Object.assign(process.env, this.request.env);
    process.chdir(this.request.cwd);
  }

  override emit(text: string | undefined): Promise<void> {
    if (text !== undefined || this.notes.length > 0) this.say({ notes: this.notes.splice(0), text });
    return Promise.resolve();
  }

  override showProgress(progress: string): void {
    this.say({ progress });
  }
}
