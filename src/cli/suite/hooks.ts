import { hideInLog } from '../../artifacts/log-secrets';
import type { SetupResult } from '../../browser/features/lifecycle/internal';
import type { TestOptions } from '../../config/test-options';
import { readFlow, type FlowSettings } from '../../flows/parse';
import { hideGivenSecrets } from '../../flows/secret-variables';
import { assignedIn } from '../../flows/step';
import { unwrap } from '../../protocol/outcome';
import { Failure, ignore, interrupted, messageOf } from '../../system/errors';
import type { SessionHandle } from '../client/session';
import { App, type AppPlan } from './app';
import { checkOptions } from './flow-start';
import { withSignal, type Run, type Test } from './run';
import { RunSecrets } from './run-secrets';
import { runTest, startWorker } from './workers';

export interface Hooks {
  setup?: Test;
  teardown?: Test;
  /** The run's settings, with the variables that the setup assigns known by name. */
  settings: FlowSettings;
}

/** Reads and checks what surrounds the tests. Nothing runs yet. */
export async function planHooks(args: TestOptions, given: FlowSettings, notes: string[]): Promise<Hooks> {
  if (args.app === undefined && args.appTimeout !== undefined) notes.push('--app-timeout has no effect without --app.');
  if (args.app?.trim() === '') throw new Failure('usage', '--app takes the command that starts the app.');
  if (args.app !== undefined && !/^https?:/i.test(given.baseUrl ?? ''))
    throw new Failure(
      'usage',
      '--app needs an HTTP --base-url, such as localhost:3000, to know when the app is ready.',
    );
  const read = async (role: 'setup' | 'teardown', settings: FlowSettings): Promise<Test | undefined> => {
    if (args[role] === undefined) return undefined;
    const flow = await readFlow(args[role], settings);
    if (flow.data || flow.skip !== undefined)
      throw new Failure('usage', `${flow.name} is the ${role}, which runs once, so it cannot have @data or @skip.`);
    notes.push(...flow.notes);
    const name = `${role}: ${flow.name}`;
    return { flow, result: { file: flow.name, name, tags: [], status: 'skipped', durationMs: 0, attempts: [] } };
  };
  const setup = await read('setup', given);
  const names = setup ? [...assignedIn(setup.flow.body)] : [];
  // The setup may read a variable that it was given before it assigns it anew.
  if (setup) setup.variables = Object.fromEntries(names.map((name) => [name, given.variables[name]]));
  const assigned = Object.fromEntries(names.map((name) => [name, undefined]));
  const settings = { ...given, variables: { ...given.variables, ...assigned } };
  return { setup, teardown: await read('teardown', settings), settings };
}

/** Refuses `@options` that cannot work, in the hooks and in the tests. */
export function checkStarts(run: Run, { setup, teardown }: Hooks, tests: Test[]): void {
  const saves = setup?.flow.steps.filter(({ spec }) => spec.name === 'state save') ?? [];
  checkOptions(run, setup ? [setup.flow] : [], () => false);
  checkOptions(
    run,
    [...tests, ...(teardown ? [teardown] : [])].map(({ flow }) => flow),
    (file) => saves.some(({ request }) => !request || request.args.filename === file),
  );
}

/** Gives nothing for a run that has no app to start or to watch. */
export function appPlanOf({ args, settings }: Pick<Run, 'args' | 'settings'>): AppPlan | undefined {
  if (!/^https?:/i.test(settings.baseUrl ?? '')) return undefined;
  const cwd = args.appFolder ?? process.cwd();
  const hide = (text: string): string => hideGivenSecrets(text, settings);
  return { command: args.app, cwd, url: settings.baseUrl!, limitMs: args.appTimeout, hide };
}

/** Runs `body` with the app up, after the setup and before the teardown. Gives why the run itself failed, if it did. */
export async function withHooks(run: Run, hooks: Hooks, body: (run: Run) => Promise<unknown>): Promise<unknown> {
  const { cli } = run;
  const plan = appPlanOf(run);
  if (!plan) return betweenFlows(run, hooks, body, cli.signal);
  const app = new App(plan);
  const secrets = plan.command === undefined ? undefined : new RunSecrets();
  const watched = {
    ...run,
    ...(secrets && { secrets, cli: { ...withSignal(cli, cli.signal), send: secrets.learningFrom(cli) } }),
    hasLostApp: () => app.hasGone(cli.signal),
    appOutput: (since: number) => app.printedSince(since).then((text) => secrets?.hide(text) ?? text),
  };
  // The flows that the app's death cuts short are not to blame for it.
  const halt = new AbortController();
  app.died.addEventListener('abort', () => halt.abort(interrupted()));
  const trouble = await app
    .start(cli)
    .then(() => betweenFlows(watched, hooks, body, AbortSignal.any([cli.signal, halt.signal])))
    .catch((error: unknown) => error);
  const death = await app.stop();
  if (!death || !secrets) return death ?? trouble;
  return new Failure(death.code, hideInLog(secrets.hide(death.message)));
}

/** Runs `body` after the setup and before the teardown. */
export async function betweenFlows(
  given: Run,
  { setup, teardown }: Hooks,
  body: (run: Run) => Promise<unknown>,
  signal: AbortSignal,
): Promise<unknown> {
  const run = { ...given, cli: withSignal(given.cli, signal) };
  if (!setup && !teardown) return body(run);
  let handle: SessionHandle | undefined;
  let trouble: unknown;
  try {
    handle = run.firstSession = await startWorker(run, 0);
    if (setup) await runSetup(run, handle, setup);
    trouble = await body(run);
  } catch (error) {
    trouble = error;
  }
  if (!teardown || !handle) return trouble;
  await run.lastChance.use(async (lastSignal) => {
    const last = { ...run, cli: withSignal(given.cli, lastSignal) };
    // A setup that was cut short may have logged in, and made things.
    if (setup && !last.setupResult) last.setupResult = await setupResultOf(last, handle).catch(ignore);
    await runHook(last, handle, teardown);
  });
  given.cli.notes.push(...notesOn(teardown));
  if (teardown.result.status !== 'failed') return trouble;
  return trouble ?? new Failure('check-failed', `The teardown ${teardown.flow.name} failed.`);
}

/** After a failed setup, a teardown passes without the lines that lack a variable. That must not go unsaid. */
function notesOn({ result: { status, attempts } }: Test): string[] {
  if (status === 'skipped') return ['The teardown was cut short.'];
  const steps = attempts.flatMap((attempt) => attempt.steps);
  if (status === 'passed' && steps.length === 0)
    return ['The teardown did nothing, as each line needs a variable that the setup never assigned.'];
  return steps.flatMap(({ notes }) => notes);
}

/** Leaves in `run` what the flows after the setup begin with. */
async function runSetup(run: Run, handle: SessionHandle, setup: Test): Promise<void> {
  await runHook(run, handle, setup);
  run.settings = { ...run.settings, variables: { ...run.settings.variables, ...setup.assigned } };
  run.cli.signal.throwIfAborted();
  if (setup.result.status !== 'passed')
    throw new Failure('check-failed', `The setup ${setup.flow.name} failed, so no test ran.`);
  run.setupResult = await setupResultOf(run, handle).catch((error: unknown) => {
    throw new Failure('state-lost', `What the setup left could not be read, so no test ran: ${messageOf(error)}`);
  });
}

function runHook(run: Run, handle: SessionHandle, hook: Test): Promise<void> {
  return runTest({ ...run, args: { ...run.args, retries: 0 } }, handle, hook, '');
}

async function setupResultOf({ cli }: Run, { id }: SessionHandle): Promise<SetupResult> {
  return unwrap(await cli.send({ id }, { command: ':setup-result', args: {} })).result as SetupResult;
}
