import { availableParallelism } from 'node:os';
import { ResultFiles } from '../artifacts/result-files';
import { stopSession } from './client/control';
import { write } from './client/print';
import type { SessionHandle } from './client/session';
import type { Args } from '../commands/spec';
import { findFlows, shardOf } from '../flows/discover';
import { readFlow, type Flow, type FlowSettings } from '../flows/parse';
import { annotation, flowLines, summaryLine } from '../flows/reports/lines';
import { clearReports, saveReports } from '../flows/reports/save';
import { countsOf, statusOf, type Attempt, type FlowResult } from '../flows/results';
import { runFlow } from '../flows/run';
import { Failure, toErrorData } from '../system/errors';
import { failed, type Outcome, type Output } from '../protocol/outcome';
import type { Cli } from './cli';
import { gatherEvidence } from './evidence';
import { unsavedFailure } from './unsaved';

interface TestArgs extends Args {
  paths?: string[];
  workers?: number;
  shard?: string;
  retries?: number;
  junit?: string;
  report?: string;
}

interface Run {
  cli: Cli;
  args: TestArgs;
  settings: FlowSettings;
  flows: Flow[];
  results: FlowResult[];
}

export async function runTests(cli: Cli, args: TestArgs, settings: FlowSettings): Promise<Output> {
  const files = new ResultFiles();
  await clearReports(files, args);
  // A CI system that cancels a job still wants its reports.
  for (const name of ['SIGTERM', 'SIGHUP']) process.once(name, () => process.emit('SIGINT'));
  const flows: Flow[] = [];
  for (const file of shardOf(findFlows(args.paths ?? [process.cwd()]), args.shard))
    flows.push(await readFlow(file, settings));
  cli.notes.push(...flows.flatMap(({ notes }) => notes));
  if (flows.length === 0) cli.notes.push('There are more shards than flows, and this one is empty.');

  const results = flows.map((flow): FlowResult => ({
    file: flow.name,
    status: 'skipped',
    durationMs: 0,
    attempts: [],
  }));
  const began = performance.now();
  const trouble = await runWorkers({ cli, args, settings, flows, results });
  for (const result of trouble && !cli.signal.aborted ? results.filter(({ status }) => status === 'skipped') : []) {
    Object.assign(result, {
      status: 'failed',
      attempts: [{ steps: [], durationMs: 0, failure: toErrorData(trouble) }],
    });
  }
  const suite = { flows: results, durationMs: Math.round(performance.now() - began), ...countsOf(results) };
  const { reports, unsaved } = await saveReports(files, suite, args);
  const paths = Object.entries(reports).flatMap(([kind, file]) => (file ? `${kind}: ${file.path}` : []));
  cli.showProgress('');
  cli.partial = { result: { ...suite, ...reports }, text: [summaryLine(suite), ...paths].join('\n') };
  const failedFlows = suite.failed > 0 ? new Failure('check-failed', `${suite.failed} of ${flows.length} flows failed.`) : undefined;
  const failure: unknown = cli.signal.reason ?? trouble ?? failedFlows;
  if (unsaved.length > 0) throw unsavedFailure(unsaved, failure);
  if (failure) throw failure;
  return cli.partial;
}

/** Gives the reason if flows were left unrun because no browser would start. */
async function runWorkers(run: Run): Promise<unknown> {
  const { cli, args, flows, results } = run;
  const launch = await cli.browserLaunch('test', args);
  if (launch.options.userDataDir)
    cli.notes.push('Each flow has a clean state, so the profile is not used. --storage-state gives flows a login.');
  delete launch.options.userDataDir;
  const waiting = flows.entries();
  const work = async (_: unknown, worker: number): Promise<void> => {
    const handle = await cli.startPrivate(`test${worker + 1}`, launch);
    for (const [at, flow] of waiting) {
      cli.signal.throwIfAborted();
      await testFlow(run, handle, flow, results[at]!);
    }
  };
  const length = Math.min(flows.length, args.workers ?? Math.max(1, Math.floor(availableParallelism() / 2)));
  const ends = await Promise.allSettled(Array.from({ length }, work));
  return results.some(({ status }) => status === 'skipped')
    ? ends.find((end) => end.status === 'rejected')?.reason
    : undefined;
}

async function testFlow(run: Run, handle: SessionHandle, flow: Flow, result: FlowResult): Promise<void> {
  const { cli, args, results } = run;
  do {
    cli.showProgress(`[${results.filter(({ status }) => status !== 'skipped').length}/${results.length}] ${flow.name}`);
    const attempt = await attemptFlow(run, handle, flow);
    if (attempt.failure?.code === 'interrupted') break;
    result.attempts.push(attempt);
    result.durationMs += attempt.durationMs;
  } while (result.attempts.at(-1)!.failure && result.attempts.length <= (args.retries ?? 0));
  result.status = statusOf(result.attempts);
  await cli.emit(flowLines(result).join('\n'));
  const note = process.env.GITHUB_ACTIONS === 'true' && annotation(result, process.env.GITHUB_WORKSPACE);
  if (note) await write(cli.globals.json ? 2 : 1, `${note}\n`);
}

async function attemptFlow({ cli, args, settings }: Run, handle: SessionHandle, flow: Flow): Promise<Attempt> {
  const began = performance.now();
  const traced = Boolean(args.report) && !flow.steps.some(({ spec }) => spec.name.startsWith('trace '));
  const reset = (): Promise<Outcome> => cli.send(handle, { command: ':reset', args: { trace: traced } }).catch(failed);
  let clean = await reset();
  // A browser that died with the last flow must not cost this one too.
  if (!clean.ok && !cli.signal.aborted) {
 cli.unsaved.push(...(await stopSession(handle.id)).unsaved);
 clean = await reset();
}
  // Only the reset may start the browser: a flow that lost its pages has failed.
  const ran = clean.ok
    ? await runFlow(flow, settings, { send: (_, invocation) => cli.send({ id: handle.id }, invocation) })
    : { steps: [], failure: clean.error };
  const durationMs = Math.round(performance.now() - began);
  return { ...ran, durationMs, evidence: ran.failure && (await gatherEvidence(cli, handle, Boolean(args.report))) };
}
