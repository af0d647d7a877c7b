import { statfsSync } from 'node:fs';

const LEAST_FREE_BYTES = 1024 ** 2;

/** A file system that gives no size does not count as full. */
export function isDiskFull(folder: string): boolean {
  try {
    const { blocks, bavail, bsize } = statfsSync(folder);
    return blocks > 0 && bavail * bsize < LEAST_FREE_BYTES;
  } catch {
    return false;
  }
}
