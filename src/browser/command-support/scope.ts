import type { OperationName, Operations } from '../../companion/operation-names';
import type { RecordingKind } from '../../companion/session/session';
import type { StrayDownloads } from './stray-downloads';
import type { History } from '../export/history';
import type { FlowContext } from '../../protocol/flow-context';
import type { BrowserOptions } from '../../protocol/launch';
import type { CommandScope } from '../../commands/scope';
import type { Registry } from '../../commands/registry';
import type { Args, CommandSpec, ToolInfo } from '../../commands/spec';
import type { Output } from '../../protocol/outcome';
import type { Budget, Waits } from '../../protocol/companion';

export type OperationArgs<Name extends OperationName> =
  Parameters<Operations[Name]> extends [unknown, infer Given] ? [Given] : [];
export type OperationResult<Name extends OperationName> = Extract<
  Awaited<ReturnType<Operations[Name]>>,
  { is: 'happened' }
>['value'];

/** What a browser session remembers in the daemon, from one command to the next. */
export interface BrowserState {
  options: BrowserOptions;
  history: History;
  /** Whether the server's `start-recording` is noting what a person does. */
  recordsActions?: boolean;
  /** The last snapshot of each view, for `--diff`. */
  snapshots: Map<string, string>;
  /** One that is `onlyForFailure` is not saved when the session stops. */
  recordings: Map<
    RecordingKind,
    {
      scratch: string;
      destination?: string;
      onlyForFailure?: boolean;

      keepSecrets?: boolean;
      ending?: boolean;
    }
  >;
  downloads: StrayDownloads;
  /** Failed writes that were no command's own. They make `stop` fail. */
  unsaved: string[];
}

export interface BrowserScope extends CommandScope {
  state: BrowserState;
  budget: Budget;
  commands: Registry<BrowserScope>;
  /** Runs an operation of the companion, and fails unless its verdict is that it happened. */
  page<Name extends OperationName>(name: Name, ...args: OperationArgs<Name>): Promise<OperationResult<Name>>;
  /** Calls one of the server's own tools on the current tab, and gives what it had to say. */
  tool(name: string, args: Args): Promise<string | undefined>;
  /** Opens a tab in an isolated context. `alone` first ends all other contexts, and forgets their state. */
  openIsolated(
    name: string,
    alone: boolean,
    start?: { context?: FlowContext; sparesClipboard?: boolean },
  ): Promise<void>;
  /** Only waits. */
  pendingWork(which: Waits): Promise<void>;
  /** Runs another command as if it had been typed. */
  run(spec: CommandSpec<BrowserScope>, args: Args): Promise<Output>;
  /** Asks the server for its tools. */
  listTools(): Promise<ToolInfo[]>;
  /** A path in the session's private work folder. */
  scratch(name: string): string;
  prepareVideo(): void;
}
