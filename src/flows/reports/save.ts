import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { ResultFiles } from '../../artifacts/result-files';
import type { FileResult } from '../../protocol/outcome';
import { ignore, messageOf } from '../../system/errors';
import type { Suite } from '../results';
import { removeReport, writeFolder } from './folder';
import { toHtmlReport } from './html';
import { toJunit } from './junit';
import { checkReportPlaces, earlierJunit, PAGE, type Wanted } from './own-files';

export interface Saved {
  reports: { junit?: FileResult; report?: FileResult };
  /** For each report that is not where it was wanted: why, and where it is. */
  unsaved: string[];
  /** The suite, with its evidence in the report's folder if there is one. */
  kept: Suite;
}

/** For when nothing else can refuse the run. An earlier run's reports go, so that they cannot pass for this one's if it is killed. */
export async function clearReports(files: ResultFiles, { junit, report }: Wanted): Promise<void> {
  const earlier = checkReportPlaces({ junit, report });
  for (const destination of [junit, report && join(report, PAGE)]) if (destination) files.prepare({ destination });
  for (const path of earlier) await rm(path, { force: true });
}

/** Each report is tried by itself, and goes to the results folder if its own place fails. */
export async function saveReports(files: ResultFiles, suite: Suite, { junit, report }: Wanted): Promise<Saved> {
  const unsaved: string[] = [];
  const keepElsewhere = async (error: unknown, kind: string, suffix: string, content: string): Promise<undefined> => {
    const where = await files.writeAnywhere({ kind, suffix }, content).then(
      ({ path }) => `The report is kept as ${path}`,
      (second: unknown) => `Nor could the report be kept elsewhere. ${messageOf(second)}`,
    );
    unsaved.push(`${messageOf(error)} ${where}`);
  };
  const reports: Saved['reports'] = {};
  let kept = suite;
  if (report) {
    try {
      ({ page: reports.report, kept } = await writeFolder(files, suite, report));
    } catch (error) {
      await removeReport(report).catch(ignore);
      await keepElsewhere(error, 'report', '.html', toHtmlReport(suite));
    }
  }
  if (junit) {
    const xml = toJunit(kept);
    try {
      // The run may have put a file there meanwhile.
      earlierJunit(junit);
      reports.junit = await files.write({ destination: junit, shared: true }, xml);
    } catch (error) {
      await keepElsewhere(error, 'junit', '.xml', xml);
    }
  }
  return { reports: { ...(junit && { junit: reports.junit }), ...reports }, unsaved, kept };
}
