// What is known of a flow that has run.
import type { ErrorData } from '../system/errors';
import type { Scene } from './scene';

export type Via = Pick<StepResult, 'file' | 'line' | 'command'>;

export interface StepResult {
  /** The flow that holds the line. */
  file: string;
  line: number;
  command: string;
  ok: boolean;
  durationMs: number;
  result?: unknown;
  error?: ErrorData;
  notes: string[];
  /** By the wall clock. */
  startedAt?: number;
  /** The `run` lines that led here, the outermost first. */
  via?: Via[];
  /** The path of a picture of the page after the step. */
  picture?: string;
}

export interface Place {
  file: string;
  line: number;
  /** The line, with secrets hidden. */
  source: string;
  /** Where the cause stands in `source`. */
  mark?: [start: number, end: number];
}

export interface FlowFailure {
  error: ErrorData;
  soft: boolean;
  /** The line stands after `finally`. */
  inCleanup?: true;
  /** The failing line, then the `run` lines that led to it. */
  at: Place[];
  scene?: Scene;
}

export interface FlowRun {
  steps: StepResult[];
  /** It has the code of the first failure that was not soft. Its message tells of all, each with its file and line. */
  failure?: ErrorData;
  failures: FlowFailure[];
  /** The ones that the flow assigned. They may be secret, so they are never printed or stored. */
  variables: Record<string, string>;
}

export function summaryOf(failures: FlowFailure[]): ErrorData | undefined {
  const leading =
    failures.find(({ error }) => error.code === 'interrupted') ?? failures.find(({ soft }) => !soft) ?? failures[0];
  const told = failures.map(({ error, at }) =>
    at.map(({ file, line }, depth) => (depth ? `  run from ${file}:${line}` : `${file}:${line}: ${error.message}`)),
  );
  return leading && { ...leading.error, message: told.flat().join('\n') };
}
