import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readTextFile } from './text-file';

const LARGEST = 256 * 1024 * 1024;

/** Playwright takes each file that it opens for plain UTF-8. For one with a BOM, this gives such a copy in `folder`. */
export function plainUtf8File(path: string, folder: string): string {
  const text = Buffer.from(readTextFile(path, LARGEST));
  if (text.equals(readFileSync(path))) return path;
  const copy = join(mkdtempSync(join(folder, 'text-')), basename(path));
  writeFileSync(copy, text);
  return copy;
}
