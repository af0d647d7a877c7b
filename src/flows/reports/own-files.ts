import { lstatSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Failure, messageOf } from '../../system/errors';
import { headOf, isWithin, landingPlace, requireWritableFolder } from '../../system/file-facts';

export const PAGE = 'index.html';
export const ASSETS = 'browsecli-evidence';
export const DATA_FILE = 'browsecli-report.json';

export interface Wanted {
  junit?: string;
  /** A folder. */
  report?: string;
}

/** How each of our files begins, in earlier releases too. */
const JUNIT_HEAD = /^<\?xml [^>]*>\s*<testsuites name="browsecli" /;
const PAGE_HEAD = /^<!doctype html>\s*<html lang="en"><head>(<meta [^>]*>\s*)*<title>browsecli report<\/title>/;
const DATA_HEAD = /^\{\s*"version":\s*\d+,\s*"durationMs":/;
const EVIDENCE_NAME =
  /^[1-9]\d*-((screenshot|baseline|actual|diff)\.png|(snapshot|console|requests)\.txt|step\.jpg|trace\.zip)$/;

function refusing<Value>(path: string, look: () => Value): Value {
  try {
    return look();
  } catch (error) {
    throw error instanceof Failure ? error : new Failure('usage', `Cannot write ${path}: ${messageOf(error)}.`);
  }
}

function notOurs(path: string, kind: string, option: string): Failure {
  return new Failure(
    'usage',
    `${path} is not ${kind} that browsecli wrote, so it was left as it is. Give ${option} a place of its own, or move that away.`,
  );
}

/** Gives the file if it is there. An empty one, as from `mktemp`, has nothing to lose. */
function ownFile(path: string, head: RegExp | undefined, refusal: Failure): string[] {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return [];
  if (!stats.isFile() || (head && stats.size > 0 && !head.test(headOf(path)))) throw refusal;
  return [path];
}

/** The file that an earlier `--junit` left at this place. Any other file there is an error. */
export function earlierJunit(junit: string): string[] {
  if (/\.flow$/i.test(junit))
    throw new Failure(
      'usage',
      `--junit takes the file to write, and ${junit} names a flow. Write \`--junit junit.xml\`, and then the flows.`,
    );
  return refusing(junit, () => {
    requireWritableFolder(dirname(junit));
    const real = landingPlace(junit);
    requireWritableFolder(dirname(real));
    return ownFile(real, JUNIT_HEAD, notOurs(junit, 'a JUnit file', '--junit'));
  });
}

/** The files that an earlier `--report` left in this folder, the page first. Any other file in their way is an error. */
export function earlierReport(folder: string): string[] {
  const refusal = (path: string): Failure => notOurs(path, 'a part of a report', '--report');
  const own = (path: string, head?: RegExp): string[] => ownFile(path, head, refusal(path));
  return refusing(folder, () => {
    requireWritableFolder(folder);
    const assets = join(folder, ASSETS);
    const stats = lstatSync(assets, { throwIfNoEntry: false });
    if (stats && !stats.isDirectory()) throw refusal(assets);
    const evidence = stats ? readdirSync(assets).filter((name) => EVIDENCE_NAME.test(name)) : [];
    return [
      ...own(join(folder, PAGE), PAGE_HEAD),
      ...own(join(folder, DATA_FILE), DATA_HEAD),
      ...evidence.flatMap((name) => own(join(assets, name))),
    ];
  });
}

/** Whether writing the one path would disturb the report in this folder. */
export function touchesReport(folder: string, path: string): boolean {
  return refusing(path, () => {
    const real = landingPlace(path);
    const parts = [PAGE, DATA_FILE, ASSETS].map((name) => landingPlace(join(folder, name)));
    return parts.some((part) => isWithin(part, real) || isWithin(real, part));
  });
}

/** Refuses a place that cannot be written or holds something of the user's. It changes nothing, and gives our earlier files. */
export function checkReportPlaces({ junit, report }: Wanted): string[] {
  const earlier = [...(report ? earlierReport(report) : []), ...(junit ? earlierJunit(junit) : [])];
  if (junit && report && touchesReport(report, junit))
    throw new Failure('usage', `--junit and --report would both write ${junit}. Give --junit another name.`);
  return earlier;
}
