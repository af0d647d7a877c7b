import { readFile, rm } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ResultFiles } from '../../artifacts/result-files';
import type { FileResult } from '../../protocol/outcome';
import { ignore, messageOf } from '../../system/errors';
import type { Suite } from '../results';
import { toHtmlReport, type Keeper } from './html';
import { toJunit } from './junit';

const ASSETS = 'browsecli-evidence';

export interface Wanted {
  junit?: string;
  /** A folder. */
  report?: string;
}

export interface Saved {
  reports: { junit?: FileResult; report?: FileResult };
  /** For each report that is not where it was wanted: why, and where it is. */
  unsaved: string[];
}

/** Refuses a bad destination before any flow has run. Only then does it remove an earlier run's reports, which must not pass for this one's. */
export async function clearReports(files: ResultFiles, { junit, report }: Wanted): Promise<void> {
  const paths = [junit, report && join(report, 'index.html')].flatMap((destination) =>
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
  if (junit) {
    const xml = toJunit(suite);
    reports.junit = await files
      .write({ destination: junit, shared: true }, xml)
      .catch((error: unknown) => keepElsewhere(error, 'junit', '.xml', xml));
  }
  if (report) {
    reports.report = await writeFolder(files, suite, report).catch(async (error: unknown) => {
      await rm(join(report, ASSETS), { recursive: true, force: true }).catch(ignore);
      return keepElsewhere(error, 'report', '.html', await toHtmlReport(suite, linkInPlace));
    });
  }
  return { reports, unsaved };
}

const linkInPlace: Keeper = async (path) => path && pathToFileURL(path).href;

/** The page comes last, so that one that is there has all that it links to. */
async function writeFolder(files: ResultFiles, suite: Suite, folder: string): Promise<FileResult> {
  const destination = files.prepare({ destination: join(folder, 'index.html') });
  await rm(join(folder, ASSETS), { recursive: true, force: true });
  let kept = 0;
  const copy: Keeper = async (path, kind) => {
    const bytes = path && (await readFile(path).catch(ignore));
    if (!bytes) return undefined;
    const address = `${ASSETS}/${++kept}-${kind}${kind === 'snapshot' ? '.txt' : extname(path)}`;
    await files.write({ destination: join(folder, address), shared: true }, bytes);
    return address;
  };
  return files.write({ destination, shared: true }, await toHtmlReport(suite, copy));
}
