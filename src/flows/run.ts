import type { CommandSpec } from '../commands/spec';
import type { ErrorData } from '../system/errors';
import type { Invocation } from '../protocol/messages';
import { failed, type Outcome } from '../protocol/outcome';
import { requestOf, type Flow, type FlowSettings } from './parse';

export interface StepResult {
  line: number;
  command: string;
  ok: boolean;
  durationMs: number;
  result?: unknown;
  error?: ErrorData;
  notes: string[];
}

export interface FlowRun {
  steps: StepResult[];
  /** Its message begins with the file and the line. */
  failure?: ErrorData;
}

interface Hooks {
  send(spec: CommandSpec | undefined, invocation: Invocation): Promise<Outcome>;
  onStep?(step: StepResult, printed: string | undefined): Promise<void>;
}

/** Sends the steps one by one, each as the command that it is, until one fails. */
export async function runFlow(
  flow: Flow,
  { variables: given, baseUrl, timeoutMs }: FlowSettings,
  hooks: Hooks,
): Promise<FlowRun> {
  const values = new Map(Object.entries(given));
  const steps: StepResult[] = [];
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
    if (assigns) values.set(assigns, outcome.captured ?? '');
    await hooks.onStep?.(step, assigns ? undefined : printed);
    if (step.error)
      return { steps, failure: { ...step.error, message: `${flow.name}:${line}: ${step.error.message}` } };
  }
  // A dialog that opens only now has failed no step.
  const { notes } = await hooks.send(undefined, { command: ':finish', args: {}, cwd: flow.folder }).catch(failed);
  steps.at(-1)!.notes.push(...notes);
  await hooks.onStep?.({ ...steps.at(-1)!, notes }, undefined);
  return { steps };
}
