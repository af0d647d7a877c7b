import { existsSync } from 'node:fs';
import { readFile, rm, rmdir, stat, utimes, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { ResultFiles } from '../../artifacts/result-files';
import type { FileResult } from '../../protocol/outcome';
import { ignore, messageOf } from '../../system/errors';
import type { Suite } from '../results';
import { removeReport, writeFolder } from './folder';
import { toHtmlReport } from './html';
import { toJunit } from './junit';
import { ASSETS, checkReportPlaces, earlierJunit, PAGE, type Wanted } from './own-files';

export interface Saved {
  reports: { junit?: FileResult; report?: FileResult };
  /** For each report that is not where it was wanted: why, and where it is. */
  unsaved: string[];
  /** The suite, with its evidence in the report's folder if there is one. */
  kept: Suite;
}

/** The deepest comes first. */
function missingFolders(path: string): string[] {
  const folder = dirname(path);
  return existsSync(folder) || folder === path ? [] : [folder, ...missingFolders(folder)];
}

/**
 * Takes an earlier run's reports away, so that they cannot pass for this one's if it is killed. Their evidence stays until
 * the new report is written. Gives the way to put all back, as a browser may yet refuse the run's options.
 */
export async function clearReports(files: ResultFiles, { junit, report }: Wanted): Promise<() => Promise<void>> {
  const paths = checkReportPlaces({ junit, report }).filter((path) => basename(dirname(path)) !== ASSETS);
  const earlier = await Promise.all(
    paths.map(async (path) => ({ path, stats: await stat(path), bytes: await readFile(path) })),
  );
  const made: string[] = [];
  const putBack = async (): Promise<void> => {
    for (const { path, stats, bytes } of earlier) {
      if (existsSync(path)) continue;
      await writeFile(path, bytes, { mode: stats.mode });
      await utimes(path, stats.atime, stats.mtime);
    }
    for (const folder of made) await rmdir(folder).catch(ignore);
  };
  try {
    for (const destination of [junit, report && join(report, PAGE)]) {
      if (!destination) continue;
      made.unshift(...missingFolders(destination));
      files.prepare({ destination });
    }
    for (const path of paths) await rm(path, { force: true });
  } catch (error) {
    await putBack();
    throw error;
  }
  return putBack;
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
