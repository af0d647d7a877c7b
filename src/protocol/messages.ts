import type { ErrorData } from '../system/errors';
import type { FileResult } from './outcome';
import type { Printed, Terminal } from './render';

/** Below the 10 MiB at which MCP's stdio transport drops the connection. */
export const MAX_REQUEST_BYTES = 9 * 1024 * 1024;
export const MAX_INPUT_BYTES = 8 * 1024 * 1024;

export const HEARTBEAT_MS = 1000;
/** The client's own deadline: a daemon that has not even sent a heartbeat for this long is given up on. */
export const SILENCE_LIMIT_MS = 7000;

/** A command line, as the thin client and the shell function have it, and as a configured server's tools take it. */
export interface Words {
  argv: string[];
}

/** A command as data. The daemon checks `args` against the command's declaration. */
export interface TypedCommand {
  command: string;
  args: Record<string, unknown>;
  timeoutMs?: number;
  /** Asks an action for what it set off, as `--json` does. */
  wantsEffects?: boolean;
  /** Why the caller could not make the arguments. It comes back as the failure, with the session's secrets hidden. */
  fault?: ErrorData;
}

/** What a command needs to know of its caller. */
export interface Caller {
  cwd: string;
  env?: Record<string, string>;
  input?: string;
  baseUrl?: string;

  /** The secret variables of a flow. Those that it has `assigned` itself are only kept out of files. */
  secrets?: Record<'given' | 'assigned', [name: string, value: string][]>;
  /** Asks for all that the session knows to be secret, to hide it in what does not pass through the session. */
  wantsSecrets?: boolean;
  /** The caller's name for the command. It comes back in the outcome with secrets hidden. */
  label?: string;
  /** The `file:line` of a flow's step. With the label, it names the step in a trace. */
  origin?: string;
  /** Asks for the output as a flow's variable must hold it: as text or as JSON, and with no secret hidden. */
  capture?: 'text' | 'json';
}

export type Invocation = Caller & (Words | TypedCommand);

export type RunCommand = Invocation & {
  type: 'run_command';
  build: string;
  session: string;
  /** With a terminal, the reply is ready to print. Without one, its stdout is the outcome as JSON. */
  terminal?: Terminal;
};

/** `status` and `stop` keep their shape, so that a new release can end a daemon of the last one. */
export type Request = RunCommand | { type: 'status' } | { type: 'stop' };

export interface Status {
  session: string;
  kind: 'browser' | 'server';
  state: 'starting' | 'idle' | 'busy' | 'stopping' | 'unresponsive';
  pid: number;
  serverPid: number | null;
  browserPid: number | null;
  socket: string;
  log: string;
  args: string[];
  version: string;
  uptimeMs: number;
}

/** Why a command was not run. Only after one of these may a request be sent again. */
export interface Declined {
  type: 'declined';
  reason: 'closing' | 'needs-input' | 'needs-client';
  /** For input that the caller did not announce: how long to wait for it to begin. */
  patienceMs?: number;
}

export type Reply =
  | ({ type: 'printed' } & Printed)
  | Declined
  | { type: 'status'; status: Status }
  | { type: 'stopped'; files: FileResult[]; notes: string[]; unsaved: string[] }
  | { type: 'refused'; error: ErrorData };

export type Interim = { type: 'heartbeat' } | { type: 'progress'; text: string };
