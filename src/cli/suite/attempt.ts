import type { Attempt } from '../../flows/results';
import { runFlow } from '../../flows/run';
import type { Invocation } from '../../protocol/messages';
import { failed, type Outcome } from '../../protocol/outcome';
import { stopSession } from '../client/control';
import type { SessionHandle } from '../client/session';
import { startOf } from './flow-start';
import type { Run, Test } from './run';

/** Runs a test once, from a clean state. */
export async function attemptTest(run: Run, handle: SessionHandle, test: Test): Promise<Attempt> {
  const { flow, variables } = test;
  const { cli, args } = run;
  const settings = { ...run.settings, variables: { ...run.settings.variables, ...variables } };
  const began = performance.now();
  const traced = Boolean(args.report) && !flow.steps.some(({ spec }) => spec.name.startsWith('trace '));
  const reset = (): Promise<Outcome> =>
    cli
      .send(handle, { command: ':reset', args: { trace: traced, more: test.isFollowed, start: startOf(run, flow) } })
      .catch(failed);
  let clean = await reset();
  // A browser that died with the last flow must not cost this one too.
  if (!clean.ok && !cli.signal.aborted) {
    cli.unsaved.push(...(await stopSession(handle.id)).unsaved);
    clean = await reset();
  }
  let evidence: Attempt['evidence'];
  const gather = async (): Promise<void> => void (evidence = await run.gatherEvidence(handle));
  if (!clean.ok) await gather();
  // Only the reset may start the browser: a flow that lost its pages has failed.
  const ran = clean.ok
    ? await runFlow(flow, settings, {
        send: (_, invocation) => cli.send({ id: handle.id }, args.update ? updating(invocation) : invocation),
        onFailure: gather,
      })
    : { steps: [], failure: clean.error, failures: [], variables: {} };
  test.assigned = ran.variables;
  const durationMs = Math.round(performance.now() - began);
  return { ...ran, variables: {}, durationMs, evidence };
}

/** A check that the page differs from a baseline must not write that baseline. */
function updating(invocation: Invocation): Invocation {
  if (!('command' in invocation) || invocation.command !== 'expect screenshot' || invocation.args.not)
    return invocation;
  return { ...invocation, args: { ...invocation.args, update: true } };
}
