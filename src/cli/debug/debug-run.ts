import { hideInLog } from '../../artifacts/log-secrets';
import { resolve } from 'node:path';
import { summaryOf } from '../../flows/flow-run';
import { explainRun } from '../../flows/reports/explain';
import { lastFailure } from '../../flows/results';
import type { FlowRunner } from '../../flows/run';
import { placeOf, waysTo, type LineName } from '../../flows/ways';
import type { AppError } from '../../protocol/app-errors';
import type { Output } from '../../protocol/outcome';
import { Failure, ignore, messageOf } from '../../system/errors';
import { formatProcessId, thisProcess } from '../../system/processes';
import { deferred } from '../../system/time';
import { stopDaemon } from '../client/control';
import type { LastChance } from '../client/last-chance';
import type { SessionHandle } from '../client/session';
import { attemptTest, type DrivenTest } from '../suite/attempt';
import { hideInSession, hideLateSecrets } from '../suite/hide-late';
import { appPlanOf, betweenFlows, checkStarts } from '../suite/hooks';
import type { Host, Run } from '../suite/run';
import { adviceOn } from './advice';
import type { Call, GivenLine } from './call';
import { HeldFlow } from './held-flow';
import { readFlows, type Flows, type Plan } from './plan';
import type { Stage } from './stage';

const NEVER = new AbortController().signal;

/** One `debug FLOW`, until it is wound up. It is a run of `test`, whose runner hands each flow over to be stepped through. */
export class DebugRun {
  private readonly run: Run;
  private handle!: Required<SessionHandle>;
  private held?: HeldFlow;
  private arrival = deferred<HeldFlow>();
  /** Resolves after the teardown, with the run's own failure. */
  private over?: Promise<unknown>;
  /** Cuts short the line that is running. */
  private cancel = NEVER;
  private isEnding = false;
  private call: Call;

  constructor(
    private readonly first: Call,
    private readonly plan: Plan,
    private readonly flows: Flows,
    private readonly stage: Stage,
    lastChance: LastChance,
  ) {
    this.call = first;
    const { args, launch } = plan;
    const cli: Host = {
      notes: [],
      unsaved: [],
      signal: NEVER,
      globals: first.globals,
      startPrivate: async () => this.handle,
      send: (handle, invocation, signal = NEVER) =>
        this.call.send(handle, invocation, AbortSignal.any([signal, this.cancel])),
      emit: async (text) => (this.isEnding ? undefined : this.call.emit(text)),
      showProgress: (text) => this.call.showProgress(text),
    };
    const appOutput = async (since: number): Promise<string> => (await stage.app?.printedSince(since)) ?? '';
    this.run = {
      cli,
      args,
      launch,
      lastChance,
      settings: flows.settings,
      appOutput,
      gatherEvidence: async () => undefined,
    };
    checkStarts(this.run, flows, flows.test === flows.setup ? [] : [flows.test]);
    const until = this.lineOf(first.args.until);
    if (until) waysTo(flows.test.flow.body, until);
  }

  get isHeld(): boolean {
    return this.held !== undefined;
  }

  async begin(): Promise<Output> {
    const { run, flows, stage, call } = this;
    this.handle = await stage.openSession(call, this.plan.launch);
    run.launch = (await this.handle.launch()) as Run['launch'];
    await stage.openApp(call, appPlanOf(run));
    for (const test of new Set([flows.setup, flows.test])) if (test) test.driver = this.driverOf(test);
    const body = async (ready: Run): Promise<unknown> => {
      if (this.isEnding || flows.test === flows.setup) return undefined;
      const { failure } = await attemptTest(ready, this.handle, flows.test);
      return failure && Failure.from(failure);
    };
    this.over = betweenFlows(run, flows, body, NEVER).catch((error: unknown) => error);
    await this.takeNextFlow();
    return this.go();
  }

  async goOn(call: Call): Promise<Output> {
    const { args, notes } = (this.call = call);
    const held = this.held!;
    const [from, until] = [this.lineOf(args.from), this.lineOf(args.until)];
    await this.stage.openApp(call, appPlanOf(this.run));
    try {
      notes.push(...(await this.readAgain(from, until)));
    } catch (error) {
      const kept = `The flow is still stopped, and \`${args.typed} --continue\` goes on once that is mended.`;
      throw new Failure('usage', `${messageOf(error)}\n${kept}`);
    }
    const next = await held.runner.nextLine();
    if (next) notes.push(`Going on from ${placeOf(next)}.`);
    for (const { text } of await this.takeAppErrors())
      notes.push(`While the flow was stopped, the app had an error: ${text}`);
    return this.go();
  }

  /** Runs what is still owed. Gives what was run, and what of it failed. */
  async windUp(): Promise<{ notes: string[]; unsaved: string[] }> {
    const { held, flows, handle, stage } = this;
    const [notes, unsaved]: [string[], string[]] = [[], []];
    if (!this.over) return { notes, unsaved };
    this.isEnding = true;
    this.call.notes.length = 0;
    this.enterOwnPlace();
    stage.wakeDaemon();
    const hasLostSession = !stage.hasSession;
    if (hasLostSession) this.moveToPrivateSession();
    if (held) await this.readAgain().catch(ignore);
    const owes = held?.giveUp();
    // What the flow has stored may outlive the app, so the clean-up needs it back.
    if (stage.app?.died.aborted && (owes || (held && flows.teardown)))
      await stage
        .openApp({ ...this.run.cli, notes }, appPlanOf(this.run))
        .catch((error: unknown) => notes.push(messageOf(error)));
    if (owes) {
      await this.run.cli.send({ id: handle.id }, { command: 'dialog dismiss', args: {}, timeoutMs: 0 }).catch(ignore);
      await this.takeAppErrors();
    }
    const ranBefore = held?.runner.steps.length;
    held?.released.resolve();
    await this.over;
    if (hasLostSession) await stopDaemon(handle.id);
    if (held && owes) {
      const { flow, failures, steps } = held.runner;
      const failure = summaryOf(failures);
      if (hasLostSession)
        notes.push(`The session had ended, so the lines after \`finally\` in ${flow.name} had no page.`);
      else if (failure) unsaved.push(`The clean-up of ${flow.name} failed.\n${explainRun({ failure, failures })}`);
      else if (steps.length > ranBefore!) notes.push(`Ran the lines after \`finally\` in ${flow.name}.`);
    }
    if (held && flows.teardown) {
      const { flow, result } = flows.teardown;
      const attempt = lastFailure(result);
      if (attempt) unsaved.push(`The teardown ${flow.name} failed.\n${explainRun(attempt)}`);
      else if (result.status === 'passed') notes.push(`Ran the teardown ${flow.name}.`);
    }
    return { notes: [...this.call.notes, ...notes], unsaved };
  }

  private driverOf(test: DrivenTest): DrivenTest['driver'] {
    return {
      drive: (runner: FlowRunner) => {
        const held = new HeldFlow(runner, test === this.flows.setup);
        this.arrival.resolve(held);
        return held.released.promise;
      },
      onStep: async ({ notes, file, line }, printed) => {
        this.call.notes.push(...notes.map((note) => `${file}:${line}: ${note}`));
        await this.run.cli.emit(test === this.flows.test ? printed : undefined);
      },
    };
  }

  private async takeNextFlow(): Promise<void> {
    this.held = undefined;
    const held = await Promise.race([this.arrival.promise, this.over]);
    this.arrival = deferred();
    this.stage.noteDaemon();
    // No flow has begun, as the browser could not be brought to its clean state.
    if (!(held instanceof HeldFlow)) throw held;
    this.held = held;
  }

  /** Whether the setup is stopped, with the flow to debug still to come. */
  private get isBeforeFlow(): boolean {
    return this.held!.isSetup && this.flows.test !== this.flows.setup;
  }

  private async readAgain(from?: LineName, until?: LineName): Promise<string[]> {
    const { flows, isBeforeFlow } = this;
    const fresh = await readFlows(this.plan, []);
    if (isBeforeFlow && until) waysTo(fresh.test.flow.body, until);
    const edited = this.held!.isSetup ? fresh.setup! : fresh.test;
    const notes = edited.flow.notes.filter((note) => !this.held!.runner.flow.notes.includes(note));
    const moved = this.held!.takeEdits(edited, from, isBeforeFlow ? undefined : until, this.call.args.typed);
    for (const role of ['setup', 'test', 'teardown'] as const)
      if (flows[role]) Object.assign(flows[role], { flow: fresh[role]!.flow, variables: fresh[role]!.variables });
    return [...notes, ...moved];
  }

  private async go(): Promise<Output> {
    const { call, stage, isBeforeFlow } = this;
    const held = this.held!;
    const { runner } = held;
    const ranBefore = runner.steps.length;
    runner.settings = { ...runner.settings, timeoutMs: call.globals.timeoutMs ?? this.plan.given.timeoutMs };
    this.cancel = AbortSignal.any([call.signal, stage.app?.died ?? NEVER]);
    const failures = await held
      .advance(isBeforeFlow ? undefined : this.lineOf(call.args.until), this.cancel)
      .finally(() => (this.cancel = NEVER));
    const next = await runner.nextLine();
    if (failures.length === 0 && !next && isBeforeFlow) {
      held.released.resolve();
      await this.takeNextFlow();
      return this.go();
    }
    call.notes.push(...this.run.cli.notes.splice(0), ...this.run.cli.unsaved.splice(0));
    const ran = { steps: runner.steps.slice(ranBefore), failure: summaryOf(failures), failures };
    const told = await hideLateSecrets(this.run.cli, this.handle, ran);
    const status = told.failure ? 'failed' : next ? 'stopped' : 'passed';
    const result = {
      status,
      flow: runner.flow.name,
      next: next && { file: next.file, line: next.line },
      steps: told.steps,
    };
    call.partial = { result };
    call.signal.throwIfAborted();
    const goOn = `\`${call.args.typed} --continue\``;
    if (stage.app?.died.aborted || (told.failure && (await stage.app?.hasGone(call.signal)))) {
      const { code, message } = stage.app!.died.reason as Failure;
      const [safe = message] = (await hideInSession(this.run.cli, this.handle, [message])) ?? [];
      throw new Failure(code, `${hideInLog(safe)}\nThe page is kept, and ${goOn} tries the app and the line again.`);
    }
    if (told.failure) {
      const message = call.args.json ? told.failure.message : explainRun(told);
      const isLost = !stage.hasSession || ['not-running', 'state-lost'].includes(told.failure.code);
      const advice = isLost
        ? `The page is lost. \`${call.args.typed} FLOW\` begins again.`
        : adviceOn(failures[0]!, next, call.args.typed);
      throw Failure.from({ ...told.failure, message: `${message}\n${advice}` });
    }
    if (next) {
      call.notes.push(`Look at the page with any command. ${goOn} goes on.`);
      return { result, text: `stopped before ${placeOf(next)}` };
    }
    if (held.wasContinued)
      call.notes.push(`It passed in pieces. \`${call.args.typed} FLOW\` runs it from its first line.`);
    return { result, text: `passed  ${runner.flow.name}` };
  }

  private lineOf(given: GivenLine | undefined): LineName | undefined {
    return given && { file: given.file ?? resolve(this.plan.file), line: given.line };
  }

  /** What the user's own commands have set off must not be blamed on the flow's next line. */
  private async takeAppErrors(): Promise<AppError[]> {
    const invocation = { command: ':app-errors', args: {}, baseUrl: this.plan.given.baseUrl };
    const outcome = await this.run.cli.send({ id: this.handle.id }, invocation).catch(ignore);
    return outcome?.ok ? (outcome.result as AppError[]) : [];
  }

  /** The next flow may have been given in another folder. The clean-up is tried even if this one is gone. */
  enterOwnPlace(): void {
    try {
      this.first.enter();
    } catch {
      // The lines hold their own folders.
    }
  }

  /** The user may have started the session again by now, and its pages are not the teardown's to reset. */
  private moveToPrivateSession(): void {
    const owner = thisProcess();
    const id = { name: `debug-${formatProcessId(owner)}` };
    const launch = { ...this.run.launch, id, owner, options: { ...this.run.launch.options, userDataDir: undefined } };
    Object.assign(this.handle, { id, launch: async () => launch });
  }
}
