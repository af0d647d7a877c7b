import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { ResultFiles } from '../../artifacts/result-files';
import type { FileResult } from '../../protocol/outcome';
import { ignore, messageOf } from '../../system/errors';
import type { Suite } from '../results';
import { ASSETS, DATA_FILE, PAGE, writeFolder } from './folder';
import { toHtmlReport } from './html';
import { toJunit } from './junit';

export interface Wanted {
  junit?: string;
  /** A folder. */
  report?: string;
}

export interface Saved {
  reports: { junit?: FileResult; report?: FileResult };
  /** For each report that is not where it was wanted: why, and where it is. */
  unsaved: string[];
  /** The suite, with its evidence in the report's folder if there is one. */
  kept: Suite;
}

/** Refuses a bad destination before any flow has run. Only then does it remove an earlier run's reports, which must not pass for this one's. */
export async function clearReports(files: ResultFiles, { junit, report }: Wanted): Promise<void> {
  const paths = [junit, report && join(report, PAGE), report && join(report, DATA_FILE)].flatMap((destination) =>
    destination ? files.prepare({ destination }) : [],
  );
  for (const path of paths) await rm(path, { force: true });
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
      for (const name of [ASSETS, DATA_FILE])
        await rm(join(report, name), { recursive: true, force: true }).catch(ignore);
      await keepElsewhere(error, 'report', '.html', toHtmlReport(suite));
    }
  }
  if (junit) {
    const xml = toJunit(kept);
    reports.junit = await files
      .write({ destination: junit, shared: true }, xml)
      .catch((error: unknown) => keepElsewhere(error, 'junit', '.xml', xml));
  }
  return { reports: { ...(junit && { junit: reports.junit }), ...reports }, unsaved, kept };
}
