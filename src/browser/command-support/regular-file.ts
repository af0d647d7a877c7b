import { accessSync, constants, statSync } from 'node:fs';
import { Failure, messageOf, systemCode } from '../../system/errors';
import { tooLarge } from '../../system/text-file';

export const LARGEST_BODY = 64 * 1024 * 1024;

/** For a file that the companion reads by its name, perhaps more than once. */
export function requireRegularFile(path: string, maxBytes = LARGEST_BODY): void {
  let size: number;
  try {
    accessSync(path, constants.R_OK);
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error('it is not a regular file');
    size = stats.size;
  } catch (error) {
    const why = systemCode(error) === 'ENOENT' ? 'there is no such file' : messageOf(error);
    throw new Failure('usage', `Cannot read ${path}: ${why}.`);
  }
  if (size > maxBytes) throw tooLarge(path, maxBytes);
}
