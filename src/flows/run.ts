import { isCredential } from '../artifacts/secret-names';
import { markerOf } from '../artifacts/secrets';
import type { CommandSpec } from '../commands/spec';
import type { AppError } from '../protocol/app-errors';
import type { Invocation, TypedCommand } from '../protocol/messages';
import { failed, type Outcome } from '../protocol/outcome';
import { EXIT_CODES, type ErrorData } from '../system/errors';
import { failureOf, isExpected } from './app-errors';
import { Cursor } from './cursor';
import { summaryOf, type FlowFailure, type FlowRun, type Place, type StepResult, type Via } from './flow-run';
import { markOf } from './mark';
import type { Flow, FlowSettings } from './parse';
import type { Scene } from './scene';
import { secretsOfStep } from './secret-variables';
import { ECHO, requestOf, type Step } from './step';
import { firstUnset, UNIQUE, uniqueValue, type Values } from './variables';

export type { FlowFailure, FlowRun, Place, StepResult };

export interface Hooks {
  /** `isCleanup` marks the lines after `finally`, which Ctrl-C does not cancel. */
  send(spec: CommandSpec | undefined, invocation: Invocation, isCleanup: boolean): Promise<Outcome>;
  onStep?(step: StepResult, printed: string | undefined): Promise<void>;
  /** Called once if the flow fails, before any line after `finally` runs. After a soft check, that is at its end. */
  onFailure?(): Promise<void>;
  /** Says what else went wrong before a failure. */
  sceneOf?(error: ErrorData, soft: boolean, steps: StepResult[]): Promise<Scene | undefined>;
  /** With this, the app's own errors fail the flow, apart from those that contain one of these texts. */
  allowedErrors?: string[];
  /** For `debug`, which runs the lines at its own pace. Whatever it leaves runs afterwards. */
  drive?(runner: FlowRunner): Promise<void>;
}

/** Sends the steps one by one, each as the command that it is, until one fails. What follows `finally` runs even then. */
export async function runFlow(flow: Flow, settings: FlowSettings, hooks: Hooks): Promise<FlowRun> {
  const runner = new FlowRunner(flow, settings, hooks);
  await hooks.drive?.(runner);
  for (let step; (step = await runner.nextLine());) if (!(await runner.runLine(step))) runner.cursor.fail();
  await runner.finish();
  const { steps, failures, variables } = runner;
  return { steps, failure: summaryOf(failures), failures, variables };
}

/** A line that has run. */
interface Ran {
  step: Step;
  callers: Step[];
  result: StepResult;
}

export class FlowRunner {
  readonly steps: StepResult[] = [];
  readonly failures: FlowFailure[] = [];
  readonly variables: Record<string, string> = {};
  readonly values: Values;
  readonly cursor: Cursor;
  private readonly earlyNotes: string[] = [];
  private toldOfFailure = false;
  /** Whether the last command that was sent let the flow go on. */
  private unfinished = false;
  /** The latest two actions, the latest first. What goes wrong between lines is their doing. */
  private actions: Ran[] = [];
  private last?: Ran;
  private readonly vias = new Map<Step, Via>();

  constructor(
    public flow: Flow,
    public settings: FlowSettings,
    private readonly hooks: Hooks,
  ) {
    this.values = new Map(Object.entries(settings.variables));
    if (!this.values.get(UNIQUE)) this.values.set(UNIQUE, uniqueValue());
    this.cursor = new Cursor(flow.body, this.values);
  }

  /** Gives nothing at the flow's end. */
  async nextLine(): Promise<Step | undefined> {
    const { cursor } = this;
    for (let caller; !cursor.current() && (caller = cursor.callers[0]); cursor.leave()) {
      // Asked only now, since the other flow may have made a secret of a word in this line.
      const { label = 'run', notes } = await this.echo(undefined, caller, '');
      this.viaOf(caller).command = label;
      await this.note(notes);
    }
    return cursor.current();
  }

  /** The first variable that the line needs, and that has no value. */
  unsetIn(step: Step): string | undefined {
    const uses = step.reads === undefined ? step.variables : [...step.variables, { name: step.reads }];
    return firstUnset(uses, this.values, (name) => this.values.get(name) !== undefined);
  }

  /** Runs what `nextLine` gave, and gives whether the flow goes on. If not, the cursor stays at the line. */
  async runLine(step: Step): Promise<boolean> {
    const { cursor } = this;
    if (cursor.beginsCleanup) await this.tellOfFailure();
    const unset = this.unsetIn(step);
    // Only after a failure, in `finally` or a teardown: what was never made needs no cleaning up.
    if (unset) await this.note([`The line is left out, as ${unset} never got its value.`], step);
    else if (!step.runs && !(await this.runStep(step, cursor.callers))) return false;
    if (step.runs && !unset) cursor.enter();
    else cursor.pass();
    return true;
  }

  /** From here on only what follows `finally` runs, and the work of the lines so far is not waited for. */
  giveUp(): void {
    this.unfinished = false;
    this.cursor.giveUp();
  }

  async finish(): Promise<void> {
    if (this.unfinished) {
      this.unfinished = false;
      // A dialog that opens only now has failed no step.
      const outcome = await this.send(undefined, { command: ':finish', args: {}, cwd: this.flow.folder });
      await this.note(outcome.notes);
      if (!outcome.ok && outcome.error.code === 'not-actionable' && this.last)
        await this.fail(this.last, outcome.error);
      else await this.failOnAppErrors();
    }
    await this.tellOfFailure();
  }

  private async runStep(planned: Step, callers: Step[]): Promise<boolean> {
    const { file, line, spec, assigns, json } = planned;
    const [began, startedAt] = [performance.now(), Date.now()];
    const outcome = await this.perform(planned, requestOf(planned, this.values));
    // Only the daemon knows what is secret in the line; without its answer, the name alone is safe to show.
    const { ok, notes, result, label: command = spec.name } = outcome;
    notes.unshift(...this.earlyNotes.splice(0));
    const error = outcome.ok ? undefined : outcome.error;
    const durationMs = Math.round(performance.now() - began);
    const step: StepResult = { file, line, command, ok, durationMs, result, notes, error, startedAt };
    if (assigns && isCredential(assigns, outcome.captured ?? '')) step.result = markerOf(assigns);
    if (callers.length > 0) step.via = callers.map((caller) => this.viaOf(caller)).reverse();
    this.steps.push(step);
    if (assigns && ok) this.values.set(assigns, (this.variables[assigns] = outcome.captured ?? ''));
    const printed = json && ok ? JSON.stringify(result ?? null) : outcome.text;
    await this.hooks.onStep?.(step, assigns ? undefined : printed);
    const soft = Boolean(planned.soft && error && EXIT_CODES[error.code] === 1);
    if (spec !== ECHO) this.unfinished = ok || soft;
    const ran = (this.last = { step: planned, callers, result: step });
    if (spec.traits?.some((trait) => trait === 'acts' || trait === 'leaves-page'))
      this.actions = [ran, ...this.actions.slice(0, 1)];
    if (error) await this.fail(ran, error, soft);
    // The line that has failed may have told of them already.
    const isTold = error !== undefined && (spec.name === 'expect no-errors' || error.code === 'http-status');
    const canAsk = spec !== ECHO && (!error || EXIT_CODES[error.code] < EXIT_CODES.crashed);
    const appFailed = canAsk && (await this.failOnAppErrors(isTold));
    // An error of the app's is no reason to leave the cleaning up undone.
    const goesOn = (!error || soft) && (!appFailed || this.cursor.inCleanup);
    if (goesOn) return true;
    this.unfinished = false;
    await this.tellOfFailure();
    return false;
  }

  private async fail({ step, callers, result }: Ran, error: ErrorData, soft = false): Promise<void> {
    result.ok = false;
    result.error ??= error;
    const at = [this.placeOf(step, result.command, error)];
    for (const caller of callers) {
      const { label = 'run' } = await this.echo(undefined, caller, '');
      at.push(this.placeOf(caller, label, error));
    }
    const scene = await this.hooks.sceneOf?.(error, soft, this.steps);
    this.failures.push({ error, soft, at, ...(scene && { scene }), ...(this.cursor.inCleanup && { inCleanup: true }) });
  }

  /** Gives whether there was one that the flow does not expect. With `forget`, none counts. */
  private async failOnAppErrors(forget = false): Promise<boolean> {
    const { flow, values, last, hooks } = this;
    if (!hooks.allowedErrors || !last) return false;
    const rules = { flow, values, allowed: hooks.allowedErrors };
    const { baseUrl } = this.settings;
    const outcome = await this.send(undefined, { command: ':app-errors', args: {}, cwd: flow.folder, baseUrl });
    await this.note(outcome.notes);
    if (forget || (!outcome.ok && !last.result.ok)) return false;
    if (!outcome.ok) return this.fail(last, outcome.error).then(() => true);
    const causeOf = ({ isOlder }: AppError): Ran => this.actions[Number(isOlder)] ?? this.actions[0] ?? last;
    const errors = (outcome.result as AppError[]).filter((each) => !isExpected(each, causeOf(each).step, rules));
    if (errors[0]) await this.fail(causeOf(errors[0]), failureOf(errors));
    return errors.length > 0;
  }

  private async perform(step: Step, request: TypedCommand): Promise<Outcome> {
    const { spec, source, folder, assigns, reads, json } = step;
    if (spec === ECHO) {
      const text = ((request.args.text ?? []) as string[]).join(' ');
      if (!assigns) return this.echo(spec, step, text);
      // A later line may make the text a secret, so it is not shown.
      return {
        ok: true,
        result: undefined,
        notes: [],
        label: `${assigns} = echo …`,
        captured: json ? JSON.stringify(text) : text,
      };
    }
    return this.send(spec, {
      ...request,
      timeoutMs: request.timeoutMs ?? this.settings.timeoutMs,
      cwd: folder,
      env: reads === undefined ? {} : { [reads]: this.values.get(reads)! },
      baseUrl: this.settings.baseUrl,
      label: source,
      secrets: secretsOfStep(step, this.values, this.variables),
      origin: `${step.file}:${step.line}`,
      capture: assigns ? (json ? 'json' : 'text') : undefined,
    });
  }

  private send(spec: CommandSpec | undefined, invocation: Invocation): Promise<Outcome> {
    return this.hooks.send(spec, invocation, this.cursor.inCleanup).catch(failed);
  }

  /** Has the daemon hide the secrets in `text`, and in the step's line. */
  private echo(spec: CommandSpec | undefined, step: Step, text: string): Promise<Outcome> {
    const secrets = secretsOfStep(step, this.values, this.variables);
    return this.send(spec, { command: ':echo', args: { text }, cwd: step.folder, label: step.source, secrets });
  }

  /** All the steps under a `run` line share this. It gets the line's words when that has ended. */
  private viaOf(caller: Step): Via {
    if (!this.vias.has(caller)) this.vias.set(caller, { file: caller.file, line: caller.line, command: 'run' });
    return this.vias.get(caller)!;
  }

  private placeOf(step: Step, source: string, error: ErrorData): Place {
    return { file: step.file, line: step.line, source, mark: markOf(step, source, this.values, error) };
  }

  private async tellOfFailure(): Promise<void> {
    if (this.toldOfFailure || this.failures.length === 0) return;
    this.toldOfFailure = true;
    await this.hooks.onFailure?.();
  }

  /** Adds to the notes of the last step that ran, or else of the first one to run. They may be `about` a line that did not run. */
  private async note(notes: string[], about?: Step): Promise<void> {
    const last = this.steps.at(-1);
    (last?.notes ?? this.earlyNotes).push(
      ...notes.map((note) => (about ? `${about.file}:${about.line}: ${note}` : note)),
    );
    if (!last || notes.length === 0) return;
    const { file, line } = about ?? last;
    await this.hooks.onStep?.({ ...last, file, line, notes }, undefined);
  }
}
