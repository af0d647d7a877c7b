import { accessSync, constants, statSync } from 'node:fs';
import { chmod, copyFile, link, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { tmpNameSync } from 'tmp';
import { Failure, ignore, messageOf, systemCode, toErrorData } from '../system/errors';
import { landingPlace } from '../system/file-facts';
import type { FileResult } from '../protocol/outcome';
import { makeFolder } from '../system/make-folder';
import { ensurePrivateFolder } from '../system/private-folder';

const LIMITS = { ageMs: 3 * 24 * 3_600_000, bytes: 1024 ** 3 };
/** A script may still be about to read a file this young. */
const SPARED_MS = 10 * 60_000;
const PRUNE_EVERY_MS = 60_000;
/** What `uniqueName` makes, with any suffix. */
const MADE_UP_NAME = /^\.?[a-z]+-[a-zA-Z\d]{6}($|[.-])/;

/** Either the name that the user gave, or the makings of a temp file's. */
export interface Place {
  destination?: string;
  kind?: string;
  suffix?: string;
  /** Leaves the mode to the umask: a CI system may read a report as another user. */
  shared?: boolean;
  /** The user did not choose the destination's name, so it gets a number if it is taken. */
  numbered?: boolean;
}

function tempResultsFolder(): string {
  const path = join(tmpdir(), `browsecli-results-${process.getuid?.() ?? userInfo().username}`);
  return ensurePrivateFolder(path, 'Remove it, or set TMPDIR to another folder.');
}

function modeOf({ shared }: Place): number {
  return shared ? 0o666 & ~process.umask() : 0o600;
}

/** Deletes the files that we named by age, and then the oldest until the rest fit. */
export async function prune(folder: string, limits = LIMITS): Promise<void> {
  const paths = (await readdir(folder)).filter((name) => MADE_UP_NAME.test(name)).map((name) => join(folder, name));
  const stats = await Promise.all(paths.map(async (path) => ({ path, stats: await stat(path).catch(ignore) })));
  const files = stats.flatMap(({ path, stats: each }) =>
    each?.isFile() ? [{ path, size: each.size, age: Date.now() - each.mtimeMs }] : [],
  );
  let kept = 0;
  for (const { path, size, age } of files.sort((a, b) => a.age - b.age)) {
    kept += size;
    if (age > limits.ageMs || (kept > limits.bytes && age > SPARED_MS)) await rm(path, { force: true });
  }
}

/** Puts results on disk, whole or not at all. */
export class ResultFiles {
  private prunedAt = -Infinity;

  constructor(
    private readonly outputDir?: string,
    private readonly maxBytes = LIMITS.bytes,
  ) {}

  /** A name in the temp folder, whatever `--output-dir` says. Nothing outside that folder is ever pruned. */
  tempName(kind: string, suffix = ''): string {
    const folder = tempResultsFolder();
    if (performance.now() - this.prunedAt > PRUNE_EVERY_MS) {
      this.prunedAt = performance.now();
      prune(folder, { ...LIMITS, bytes: this.maxBytes }).catch(ignore);
    }
    return uniqueName(folder, kind) + suffix;
  }

  /** Gives the path that a result will have, once sure that it can be written. */
  prepare({ destination, kind = 'result', suffix = '', numbered }: Place): string {
    const folder = destination === undefined ? this.outputDir : dirname(destination);
    if (folder === undefined) return this.tempName(kind, suffix);
    try {
      makeFolder(folder);
      accessSync(folder, constants.W_OK);
      if (destination === undefined) return uniqueName(folder, kind) + suffix;
      if (!numbered && statSync(destination, { throwIfNoEntry: false })?.isFile() === false)
        throw new Error('it is not a regular file');
      return destination;
    } catch (error) {
      throw new Failure('usage', `Cannot write ${destination ?? folder}: ${messageOf(error)}.`);
    }
  }

  write(place: Place, content: string | Buffer): Promise<FileResult> {
    return this.put(place, (path) => writeFile(path, content, { mode: modeOf(place) }));
  }

  /** Writes to the results folder, or to the temp one if `--output-dir` fails. */
  writeAnywhere({ kind = 'result', suffix }: Place, content: string): Promise<FileResult> {
    return this.write({ kind, suffix }, content).catch(() =>
      this.write({ destination: this.tempName(kind, suffix) }, content),
    );
  }

  /** Moves a finished file into place, also from another file system. If that fails, the source is still there. */
  async adopt(place: Place, source: string): Promise<FileResult> {
    const file = await this.put(place, async (path) => {
      await chmod(source, modeOf(place));
      await linkOrCopy(source, path);
    });
    await rm(source, { force: true });
    return file;
  }

  /**
   * Adopts a file that cannot be made again. If its place fails, it is kept in the results folder, and the error says
   * where. It goes by way of the temp one, so that it also outlives a kill during a long copy.
   */
  async deliver(place: Place, source: string): Promise<FileResult> {
    const { destination, kind = 'result', suffix } = place;
    const toTemp = async (): Promise<FileResult> => this.adopt({ destination: this.tempName(kind, suffix) }, source);
    if (destination === undefined && this.outputDir === undefined) return toTemp();
    const safe = await toTemp().catch(ignore);
    const from = safe?.path ?? source;
    try {
      return await this.adopt(place, from);
    } catch (error) {
      const kept = (this.outputDir && (await this.adopt({ kind, suffix }, from).catch(ignore))) || safe;
      const { code, message } = toErrorData(error);
      const where = kept ? `is kept as ${kept.path}` : `is deleted when the session ends, and until then is ${source}`;
      throw new Failure(code, `${message} The ${kind} ${where}`);
    }
  }

  private async put(place: Place, fill: (path: string) => Promise<void>): Promise<FileResult> {
    let path = this.prepare(place);
    // A link that the user names is written through, not replaced.
    const real = place.numbered ? path : landingPlace(path);
    let partial: string | undefined;
    try {
      partial = uniqueName(dirname(real), '.partial');
      await fill(partial);
      if (place.numbered) path = await linkToFreeName(partial, path);
      else await rename(partial, real);
    } catch (error) {
      throw new Failure('tool-error', `Cannot write ${path}: ${messageOf(error)}.`);
    } finally {
      if (partial) await rm(partial, { force: true }).catch(ignore);
    }
    return { path, bytes: statSync(path).size };
  }
}

/** Both ways fail if the name is taken, so two processes cannot get the same one. Some file systems have no links. */
function linkOrCopy(source: string, path: string): Promise<void> {
  return link(source, path).catch(() => copyFile(source, path, constants.COPYFILE_EXCL));
}

/** Numbers the name as a browser does. */
async function linkToFreeName(source: string, wanted: string): Promise<string> {
  const [, stem, extension] = /^(.+?)((?:\.tar)?\.[^.]*|)$/s.exec(basename(wanted))!;
  for (let number = 0; ; number++) {
    const path = number === 0 ? wanted : join(dirname(wanted), `${stem} (${number})${extension}`);
    try {
      await linkOrCopy(source, path);
      return path;
    } catch (error) {
      if (systemCode(error) !== 'EEXIST') throw error;
    }
  }
}

function uniqueName(folder: string, kind: string): string {
  return join(folder, basename(tmpNameSync({ tmpdir: folder, template: `${kind}-XXXXXX` })));
}
