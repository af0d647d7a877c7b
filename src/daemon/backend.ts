import type { ResultFiles } from '../artifacts/result-files';
import type { Secrets } from '../artifacts/secrets';
import type { CommandScope } from '../commands/scope';
import type { Globals } from '../commands/parse';
import type { Declined, Invocation } from '../protocol/messages';
import type { FileResult, Output } from '../protocol/outcome';
import type { ProcessId } from '../system/processes';

/** What the daemon lends to the server that it holds. */
export interface Host {
  secrets: Secrets;
  log(line: string): void;
  /** Notes down what must be cleaned up, even if the daemon itself is killed. */
  own(what: { child?: ProcessId; workFolder?: string }): void;
  /** Notes down what `stop` or the next daemon must report, if this one ends with no chance to save. */
  noteUnsaved(messages: string[]): void;
  /** Ends the daemon, because what it holds is gone. */
  lose(why: string): void;
}

export interface ReadyCommand {
  name: string;
  globals: Globals;
  run(scope: CommandScope): Promise<Output>;
}

export interface StopReport {
  files: FileResult[];
  notes: string[];
  /** For each result that is not where it was wanted: why, and where it is if it was kept. */
  unsaved: string[];
}

/** An MCP server with its commands. The browser is one, and each server of `browsecli.yaml` another. */
export interface Backend {
  readonly files: ResultFiles;
  /** How it was started, with secrets masked. */
  readonly args: string[];
  readonly serverPid?: number;
  readonly browserPid?: number;
  /** `lost` says why the previous daemon of this session ended, if it was not stopped. Gives notes. */
  start(lost: string | undefined): Promise<string[]>;
  prepare(invocation: Invocation, signal: AbortSignal): Promise<ReadyCommand | Declined>;
  /** Saves what can be saved and asks the server to leave. The daemon kills what stays. */
  stop(): Promise<StopReport>;
}
