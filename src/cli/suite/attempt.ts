import type { Attempt } from '../../flows/results';
import { runFlow, type Hooks } from '../../flows/run';
import type { Invocation } from '../../protocol/messages';
import { failed, type Outcome } from '../../protocol/outcome';
import { ignore } from '../../system/errors';
import { statusOf, stopDaemon } from '../client/control';
import type { SessionHandle } from '../client/session';
import { startOf } from './flow-start';
import { hideLateSecrets } from './hide-late';
import { withSignal, type Run, type Test } from './run';
import { witness } from './witness';

const MOST_RESTARTS = 2;

export interface DrivenTest extends Test {
  /** With this, `debug` takes the test through its lines. */
  driver?: Pick<Hooks, 'drive' | 'onStep'>;
}

/** The sessions whose last attempt passed. After a failure, and so for each retry, a tab is not kept. */
const afterAPass = new WeakSet<SessionHandle>();

/** Runs a test once, from a clean state. It begins anew if the session ended before the flow had done anything. */
export async function attemptTest(run: Run, handle: SessionHandle, test: DrivenTest): Promise<Attempt> {
  const attempt = await runFromCleanState(run, handle, test);
  const [first] = attempt.steps;
  const code = first?.error?.code;
  const hadNotBegun = code === 'not-running' || (code === 'crashed' && test.flow.steps[0]!.spec.name === 'navigate');
  if (!hadNotBegun || test.driver) return attempt;
  // A page that crashes only its own tab has failed the test.
  const status = await statusOf(handle.id, run.lastChance.signal).catch(ignore);
  if (status && status.state !== 'stopping') return attempt;
  run.cli.notes.push(`The browser's session ended as ${test.result.name} began, so both were started again.`);
  return runFromCleanState(run, handle, test);
}

async function runFromCleanState(run: Run, handle: SessionHandle, test: DrivenTest): Promise<Attempt> {
  const { flow, variables } = test;
  const { cli, args } = run;
  const settings = { ...run.settings, variables: { ...run.settings.variables, ...variables } };
  const began = performance.now();
  const traced = Boolean(args.report) && !flow.steps.some(({ spec }) => spec.name.startsWith('trace '));
  const manner = {
    trace: traced,
    more: test.isFollowed,
    fresh: args.freshContexts,
    afterPass: afterAPass.delete(handle),
  };
  const reset = (): Promise<Outcome> =>
    cli.send(handle, { command: ':reset', args: { ...manner, start: startOf(run, flow) } }).catch(failed);
  let clean = await reset();
  // A browser that died with the last flow must not cost this one too.
  for (let starts = 0; !clean.ok && !cli.signal.aborted && starts < MOST_RESTARTS; starts++) {
    cli.unsaved.push(...(await stopDaemon(handle.id)).unsaved);
    clean = await reset();
  }
  let evidence: Attempt['evidence'];
  const gather = async (): Promise<Attempt['evidence']> => (evidence = await run.gatherEvidence(handle));
  if (!clean.ok) await gather();
  // Only the reset may start the browser: a flow that lost its pages has failed.
  const ran = clean.ok
    ? await runFlow(flow, settings, {
        send(_, invocation, isCleanup) {
          const send = (signal?: AbortSignal): Promise<Outcome> =>
            cli.send({ id: handle.id }, args.update ? updating(invocation) : invocation, signal);
          return isCleanup ? run.lastChance.use(send) : send();
        },
        ...witness(run, handle, gather),
        allowedErrors: args.allowErrors ?? [],
        ...test.driver,
      })
    : { steps: [], failure: clean.error, failures: [], variables: {} };
  test.assigned = ran.variables;
  if (!ran.failure) afterAPass.add(handle);
  const durationMs = Math.round(performance.now() - began);
  // What the session answers here is all that `run.secrets` learns of a line that the app's death cut short.
  const isReported = ran.failure ? ran.failure.code !== 'interrupted' || run.secrets : args.report;
  // Ctrl-C in the lines after `finally` must not keep a secret from being hidden.
  const told = isReported ? await hideLateSecrets(withSignal(cli, run.lastChance.signal), handle, ran) : ran;
  await run.secrets?.hideInScenes(told);
  return { ...ran, ...told, variables: {}, durationMs, evidence };
}

/** A check that the page differs from a baseline must not write that baseline. */
function updating(invocation: Invocation): Invocation {
  if (!('command' in invocation) || invocation.command !== 'expect screenshot' || invocation.args.not)
    return invocation;
  return { ...invocation, args: { ...invocation.args, update: true } };
}
