import type { CommandSpec } from '../commands/spec';
import type { ErrorData } from '../system/errors';
import type { Invocation } from '../protocol/messages';
import { failed, type Outcome } from '../protocol/outcome';
import { requestOf, type Flow, type FlowSettings } from './parse';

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
  /** The failing line, then the `run` lines that led to it. */
  at: Place[];
}

export interface FlowRun {
  steps: StepResult[];
  /** Its message begins with the file and the line. */
  failure?: ErrorData;
  failures: FlowFailure[];
  /** The ones that the flow assigned. They may be secret, so they are never printed or stored. */
  variables: Record<string, string>;
}

interface Hooks {
  send(spec: CommandSpec | undefined, invocation: Invocation): Promise<Outcome>;
  onStep?(step: StepResult, printed: string | undefined): Promise<void>;
  /** Called at the first failure, before any line after `finally` runs. */
  onFailure?(): Promise<void>;
}

/** Sends the steps one by one, each as the command that it is, until one fails. */
export async function runFlow(
  flow: Flow,
  { variables: given, baseUrl, timeoutMs }: FlowSettings,
  hooks: Hooks,
): Promise<FlowRun> {
  const values = new Map(Object.entries(given));
  const steps: StepResult[] = [];
  const variables: Record<string, string> = {};
  for (const planned of flow.steps) {
    const { line, source, spec, assigns, reads, json } = planned;
    const began = performance.now();
    const request = requestOf(planned, flow.folder, values);
    const env = reads === undefined ? {} : { [reads]: values.get(reads)! };
    const capture = assigns ? (json ? 'json' : 'text') : undefined;
    const outcome = await hooks
      .send(spec, {
        ...request,
        timeoutMs: request.timeoutMs ?? timeoutMs,
        cwd: flow.folder,
        env,
        baseUrl,
        label: source,
        capture,
      })
      .catch(failed);
    // Only the daemon knows what is secret in the line; without its answer, the name alone is safe to show.
    const { ok, notes, result, label: command = spec.name } = outcome;
    const step = {
      file: flow.name,
      line,
      command,
      ok,
      durationMs: Math.round(performance.now() - began),
      result,
      notes,
      error: outcome.ok ? undefined : outcome.error,
    };
    steps.push(step);
    const printed = json && ok ? JSON.stringify(result ?? null) : outcome.text;
    if (assigns) values.set(assigns, (variables[assigns] = outcome.captured ?? ''));
    await hooks.onStep?.(step, assigns ? undefined : printed);
    if (!step.error) continue;
    await hooks.onFailure?.();
    const failure = { ...step.error, message: `${flow.name}:${line}: ${step.error.message}` };
    const at = [{ file: flow.name, line, source: command }];
    return { steps, failure, failures: [{ error: step.error, soft: false, at }], variables };
  }
  // A dialog that opens only now has failed no step.
  const { notes } = await hooks.send(undefined, { command: ':finish', args: {}, cwd: flow.folder }).catch(failed);
  steps.at(-1)!.notes.push(...notes);
  await hooks.onStep?.({ ...steps.at(-1)!, notes }, undefined);
  return { steps, failures: [], variables };
}
