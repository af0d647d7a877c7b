import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join, resolve } from 'node:path';
import { projectFolder } from '../../config/project';
import { Failure, messageOf } from '../../system/errors';
import { ensurePrivateFolder } from '../../system/private-folder';
import type { Test } from './run';

function digest(...parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 24);
}

/** A project's record is a folder with files for each test, so shards can write it side by side. */
function recordFolder(): string {
  const all = join(tmpdir(), `browsecli-results-of-tests-${process.getuid?.() ?? userInfo().username}`);
  return join(ensurePrivateFolder(all, 'Remove it, or set TMPDIR to another folder.'), digest(projectFolder()));
}

function markOf({ flow, result: { row } }: Test): string {
  return digest(resolve(flow.name), row && flow.data?.rows[row - 1]?.label);
}

export function takeLastFailed(tests: Test[], notes: string[]): Test[] {
  const folder = recordFolder();
  if (!existsSync(folder)) {
    notes.push('No earlier run of this project is on record, so --last-failed leaves no test out.');
    return tests;
  }
  const failed = tests.filter((test) => test.flow.skip === undefined && existsSync(join(folder, markOf(test))));
  if (failed.length > 0) return failed;
  throw new Failure('usage', 'No test is left by --last-failed: none of them failed when it last ran.');
}

/** So that no worker begins a long test when the others are nearly done. One that has never run may be the longest. */
export function longestFirst(tests: Test[]): Test[] {
  const lastTime = (test: Test): number => {
    try {
      return Number(readFileSync(join(recordFolder(), `${markOf(test)}.ms`), 'utf8')) || 0;
    } catch {
      return Number.MAX_SAFE_INTEGER;
    }
  };
  const timed = tests.map((test) => ({ test, round: test.result.repeat ?? 0, ms: lastTime(test) }));
  return timed.sort((one, other) => one.round - other.round || other.ms - one.ms).map(({ test }) => test);
}

/** A test that did not run keeps its mark and its time. One failed repeat is enough for a mark. */
export function rememberRun(tests: Test[], notes: string[]): void {
  const ran = tests.filter(({ result }) => result.status !== 'skipped');
  if (ran.length === 0) return;
  const failed = new Set(ran.filter(({ result }) => result.status === 'failed').map(markOf));
  try {
    const folder = recordFolder();
    mkdirSync(folder, { recursive: true });
    for (const mark of new Set(ran.map(markOf))) {
      if (failed.has(mark)) writeFileSync(join(folder, mark), '');
      else rmSync(join(folder, mark), { force: true });
    }
    for (const test of ran)
      writeFileSync(join(folder, `${markOf(test)}.ms`), String(test.result.attempts.at(-1)?.durationMs ?? 0));
  } catch (error) {
    notes.push(`This run is not on record for --last-failed. ${messageOf(error)}`);
  }
}
