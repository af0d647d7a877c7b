import { readFile, rm, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { ResultFiles } from '../../artifacts/result-files';
import type { FileResult } from '../../protocol/outcome';
import { ignore } from '../../system/errors';
import type { FlowResult, Suite } from '../results';
import { differencesIn } from './differences';
import { moveEvidence } from './evidence-files';
import { toHtmlReport } from './html';
import { ASSETS, DATA_FILE, earlierReport, PAGE } from './own-files';

export { ASSETS, DATA_FILE, PAGE };
/** Raised when an older `merge-reports` would misread the file. */
export const DATA_VERSION = 1;

const SUFFIXES: Record<string, string> = {
  step: '.jpg',
  trace: '.zip',
  snapshot: '.txt',
  console: '.txt',
  requests: '.txt',
};

/** What steps printed and what variables hold stay out of a folder that gets passed around. */
function forStoring({ attempts, ...flow }: FlowResult): unknown {
  return {
    ...flow,
    attempts: attempts.map(({ steps, durationMs, failure, failures, evidence }) => ({
      steps: steps.map(({ result, error, startedAt, ...step }) => step),
      durationMs,
      failure,
      failures,
      evidence,
    })),
  };
}

/** Whatever else is in the folder stays. */
export async function removeReport(folder: string): Promise<void> {
  for (const path of earlierReport(folder)) await rm(path, { force: true });
  await rmdir(join(folder, ASSETS)).catch(ignore);
}

/** Gives the page, and the suite with its evidence in the folder. The page comes last, so that one that is there has all that it links to. */
export async function writeFolder(
  files: ResultFiles,
  suite: Suite,
  folder: string,
): Promise<{ page: FileResult; kept: Suite }> {
  const put = (name: string, content: string | Buffer): Promise<FileResult> =>
    files.write({ destination: join(folder, name), shared: true }, content);
  files.prepare({ destination: join(folder, PAGE) });
  await removeReport(folder);
  let copied = 0;
  const portable = await moveEvidence(suite, async (path, kind) => {
    const bytes = await readFile(path).catch(ignore);
    if (!bytes) return undefined;
    const address = `${ASSETS}/${++copied}-${kind}${SUFFIXES[kind] ?? '.png'}`;
    await put(address, bytes);
    return address;
  });
  const { durationMs, shard, error, hooks = [], flows } = portable;
  const data = {
    version: DATA_VERSION,
    durationMs,
    shard,
    error,
    hooks: hooks.map(forStoring),
    flows: flows.map(forStoring),
  };
  await put(DATA_FILE, `${JSON.stringify(data)}\n`);
  const page = await put(PAGE, toHtmlReport(portable, folder, await differencesIn(portable, folder)));
  return { page, kept: await moveEvidence(portable, async (address) => join(folder, address)) };
}
