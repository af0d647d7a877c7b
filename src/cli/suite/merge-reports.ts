import { join } from 'node:path';
import { ResultFiles } from '../../artifacts/result-files';
import { readReport } from '../../flows/reports/data-file';
import { flowLines, summaryLine } from '../../flows/reports/lines';
import { mergeShards, type Part } from '../../flows/reports/merge';
import { checkReportPlaces, PAGE, touchesReport, type Wanted } from '../../flows/reports/own-files';
import { clearReports, saveReports } from '../../flows/reports/save';
import type { Suite } from '../../flows/results';
import type { Output } from '../../protocol/outcome';
import { Failure } from '../../system/errors';
import type { Cli } from '../command-support/cli';
import { unsavedFailure } from '../command-support/unsaved';

function refuseOverwriting(folders: string[], { report, junit }: Wanted): void {
  const written = [report && join(report, PAGE), junit];
  for (const folder of folders)
    if (written.some((path) => path && touchesReport(folder, path)))
      throw new Failure(
        'usage',
        `The merged report would overwrite the one in ${folder}, which it is made from. Write it elsewhere.`,
      );
}

function failureOf({ error, failed, flows, hooks = [] }: Suite): Failure | undefined {
  if (error) return Failure.from(error);
  if (failed > 0) return new Failure('check-failed', `${failed} of ${flows.length} flows failed.`);
  const hook = hooks.find(({ status }) => status === 'failed');
  return hook && new Failure('check-failed', `${hook.name} failed.`);
}

export async function mergeReports(cli: Cli, folders: string[], wanted: Wanted): Promise<Output> {
  if (cli.globals.timeoutMs !== undefined)
    throw new Failure('usage', 'merge-reports waits for nothing, and has no --timeout.');
  if (!wanted.report && !wanted.junit)
    throw new Failure('usage', 'Say where the merged report goes, with --report DIR or --junit FILE.');
  checkReportPlaces(wanted);
  const parts: Part[] = [];
  for (const folder of folders) parts.push({ folder, suite: await readReport(folder) });
  refuseOverwriting(folders, wanted);
  const merged = mergeShards(parts);
  const files = new ResultFiles();
  await clearReports(files, wanted);
  const { reports, unsaved, kept: suite } = await saveReports(files, merged, wanted);
  const troubled = [...(suite.hooks ?? []), ...suite.flows].filter(
    ({ status }) => status === 'failed' || status === 'flaky',
  );
  const paths = Object.entries(reports).flatMap(([kind, file]) => (file ? `${kind}: ${file.path}` : []));
  cli.partial = {
    result: { ...suite, ...reports },
    text: [...troubled.flatMap(flowLines), summaryLine(suite), ...paths].join('\n'),
  };
  const failure = failureOf(suite);
  if (unsaved.length > 0) throw unsavedFailure(unsaved, failure);
  if (failure) throw failure;
  return cli.partial;
}
