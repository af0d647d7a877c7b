import { ResultFiles } from '../../artifacts/result-files';
import { checkShakeOptions, type TestOptions } from '../../config/test-options';
import { flowLines, summaryLine } from '../../flows/reports/lines';
import { checkReportPlaces } from '../../flows/reports/own-files';
import { clearReports, saveReports } from '../../flows/reports/save';
import { countsOf, type FlowResult } from '../../flows/results';
import { flowSettings } from '../../flows/settings';
import type { Output } from '../../protocol/outcome';
import { EXIT_CODES, Failure, toErrorData } from '../../system/errors';
import { shellQuote } from '../../system/shell-quote';
import type { Cli } from '../command-support/cli';
import { LastChance } from '../client/last-chance';
import { gatherEvidence } from '../command-support/evidence';
import { checkStarts, planHooks, withHooks } from './hooks';
import { rememberRun } from './earlier-runs';
import { listTests } from './list';
import { hasFlows, suiteLaunch, suiteOptions, withPathsOutOfAllowErrors } from './options';
import { notesOnOtherConfigs } from './other-config';
import { planTests } from './plan';
import type { Run, Test } from './run';
import { watchTests } from './watch';
import { runWorkers } from './workers';
import { unsavedFailure } from '../command-support/unsaved';

const UPDATING = 'With --update, `expect screenshot` writes its baseline and compares nothing.';

/** Some options are judged only by the session that is to start with them. */
function wasRefused(trouble: unknown, tests: (Test | undefined)[]): boolean {
  const began = tests.some((test) => test?.result.attempts.some(({ steps }) => steps.length > 0));
  return Boolean(trouble) && EXIT_CODES[toErrorData(trouble).code] === EXIT_CODES.usage && !began;
}

function debugAdvice(results: FlowResult[]): string[] {
  const { file, row } = results.find(({ status }) => status === 'failed') ?? {};
  if (!file) return [];
  const words = `debug ${shellQuote(file)}${row && row > 1 ? ` --row ${row}` : ''}`;
  return [`\`browsecli ${words}\` keeps the page where it fails, and goes on once it is mended.`];
}

export async function runTests(cli: Cli, typed: TestOptions): Promise<Output> {
  const flags = withPathsOutOfAllowErrors(typed);
  const project = await cli.project();
  const args = suiteOptions(flags, project);
  checkShakeOptions(args);
  const given = flowSettings(args, cli.globals.timeoutMs ?? args.timeout);
  if (!args.list) checkReportPlaces(args);
  const lastChance = new LastChance(cli);
  // --watch may begin before there is a flow.
  if (!args.watch || hasFlows(args.paths)) cli.notes.push(...notesOnOtherConfigs(args.paths, project?.file));
  if (args.failOnFlaky && !args.retries && flags.failOnFlaky)
    cli.notes.push('--fail-on-flaky has no effect without --retries.');
  const hooks = await planHooks(args, given, args.watch ? [] : cli.notes);
  const { settings } = hooks;
  const run: Run = {
    cli,
    args,
    settings,
    lastChance,
    launch: suiteLaunch(flags, project, cli.notes),
    gatherEvidence: (handle) => gatherEvidence(cli, handle, Boolean(args.report)),
  };
  if (args.watch) {
    if (args.update) cli.notes.push(UPDATING);
    return watchTests(run, hooks, given);
  }
  const { tests, shard, isAllSkipped } = await planTests(args, hooks, cli.notes);
  const runnable = tests.filter(({ flow }) => flow.skip === undefined);
  checkStarts(run, hooks, runnable);
  if (args.list) return listTests({ tests, shard });
  const files = new ResultFiles();
  const putReportsBack = await clearReports(files, args);
  if (args.update) cli.notes.push(UPDATING);
  for (const test of tests) if (test.flow.skip !== undefined) await cli.emit(flowLines(test.result).join('\n'));

  const began = performance.now();
  const trouble = runnable.length > 0 ? await withHooks(run, hooks, (ready) => runWorkers(ready, runnable)) : undefined;
  if (wasRefused(trouble, [hooks.setup, ...tests])) {
    await putReportsBack();
    throw trouble;
  }
  rememberRun(tests, cli.notes);
  const results = tests.map(({ result }) => result);
  // An interrupted shard must not pass when it is merged.
  const noneRan = isAllSkipped ? new Failure('usage', 'No test ran: each one that was chosen has @skip.') : undefined;
  const broke: unknown = cli.signal.reason ?? trouble ?? noneRan;
  const suite = {
    flows: results,
    durationMs: Math.round(performance.now() - began),
    ...countsOf(results),
    shard,
    ...((hooks.setup ?? hooks.teardown) && {
      hooks: [hooks.setup, hooks.teardown].flatMap((hook) => hook?.result ?? []),
    }),
    ...(Boolean(broke) && { error: toErrorData(broke) }),
  };

  const { reports, unsaved } = await saveReports(files, suite, args);
  const paths = Object.entries(reports).flatMap(([kind, file]) => (file ? `${kind}: ${file.path}` : []));
  cli.showProgress('');
  cli.partial = { result: { ...suite, ...reports }, text: [summaryLine(suite), ...paths].join('\n') };
  const failedFlows =
    suite.failed > 0 ? new Failure('check-failed', `${suite.failed} of ${tests.length} flows failed.`) : undefined;
  const flakyFlows =
    args.failOnFlaky && suite.flaky > 0
      ? new Failure('check-failed', `${suite.flaky} of ${tests.length} flows passed only on a retry.`)
      : undefined;
  if (!broke && !args.shake && !process.env.CI) cli.notes.push(...debugAdvice(results));
  const failure: unknown = broke ?? failedFlows ?? flakyFlows;
  if (unsaved.length > 0) throw unsavedFailure(unsaved, failure);
  if (failure) throw failure;
  return cli.partial;
}
