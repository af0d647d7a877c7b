import { ResultFiles } from '../artifacts/result-files';
import type { TestOptions } from '../config/test-options';
import type { FlowSettings } from '../flows/parse';
import { summaryLine } from '../flows/reports/lines';
import { clearReports, saveReports } from '../flows/reports/save';
import { countsOf } from '../flows/results';
import type { BrowserLaunch } from '../protocol/launch';
import type { Output } from '../protocol/outcome';
import { Failure, toErrorData } from '../system/errors';
import type { Cli } from './cli';
import { gatherEvidence } from './evidence';
import { checkStarts, planHooks, withHooks } from './suite/hooks';
import { planTests } from './suite/plan';
import type { Run } from './suite/run';
import { runWorkers } from './suite/workers';
import { unsavedFailure } from './unsaved';

export async function runTests(cli: Cli, args: TestOptions, given: FlowSettings): Promise<Output> {
  const files = new ResultFiles();
  await clearReports(files, args);
  // A CI system that cancels a job still wants its reports.
  for (const name of ['SIGTERM', 'SIGHUP']) process.once(name, () => process.emit('SIGINT'));
  const hooks = await planHooks(args, given, cli.notes);
  const { settings } = hooks;
  const tests = await planTests(args, settings, cli.notes);
  const run: Run = {
    cli,
    args,
    settings,
    launch: await cleanLaunch(cli, args),
    gatherEvidence: (handle) => gatherEvidence(cli, handle, Boolean(args.report)),
  };
  checkStarts(run, hooks, tests);

  const began = performance.now();
  const trouble = tests.length > 0 ? await withHooks(run, hooks, (ready) => runWorkers(ready, tests)) : undefined;
  const results = tests.map(({ result }) => result);
  const suite = {
    flows: results,
    durationMs: Math.round(performance.now() - began),
    ...countsOf(results),
    ...((hooks.setup ?? hooks.teardown) && {
      hooks: [hooks.setup, hooks.teardown].flatMap((hook) => hook?.result ?? []),
    }),
    ...(Boolean(trouble) && { error: toErrorData(trouble) }),
  };

  const { reports, unsaved } = await saveReports(files, suite, args);
  const paths = Object.entries(reports).flatMap(([kind, file]) => (file ? `${kind}: ${file.path}` : []));
  cli.showProgress('');
  cli.partial = { result: { ...suite, ...reports }, text: [summaryLine(suite), ...paths].join('\n') };
  const failedFlows =
    suite.failed > 0 ? new Failure('check-failed', `${suite.failed} of ${tests.length} flows failed.`) : undefined;
  const failure: unknown = cli.signal.reason ?? trouble ?? failedFlows;
  if (unsaved.length > 0) throw unsavedFailure(unsaved, failure);
  if (failure) throw failure;
  return cli.partial;
}

async function cleanLaunch(cli: Cli, args: TestOptions): Promise<BrowserLaunch> {
  const launch = await cli.browserLaunch('test', args);
  if (launch.options.userDataDir)
    cli.notes.push('Each flow has a clean state, so the profile is not used. --storage-state gives flows a login.');
  delete launch.options.userDataDir;
  return launch;
}
