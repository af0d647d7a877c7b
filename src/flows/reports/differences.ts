import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { firstMarked } from '../../artifacts/images';
import { ignore } from '../../system/errors';
import type { Suite } from '../results';
import { failuresOf } from './explain';
import type { View } from './html-view';

/** Read here, since a page that is opened from a file may not read the pixels of its images. */
export async function differencesIn({ hooks = [], flows }: Suite, folder: string): Promise<View['differences']> {
  const failures = [...hooks, ...flows].flatMap(({ attempts }) => attempts.flatMap(failuresOf));
  const differences: View['differences'] = new Map();
  for (const diff of new Set(failures.flatMap(({ error }) => error.images?.diff ?? []))) {
    const first = await readFile(join(folder, diff)).then(firstMarked).catch(ignore);
    if (first) differences.set(diff, first);
  }
  return differences;
}
