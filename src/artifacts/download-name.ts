import { extname } from 'node:path';
import type { Secrets } from './secrets';

/** File systems allow 255 bytes, and a prefix or a number may be added. */
const MOST_NAME_BYTES = 200;

/** The file name for a download. Secrets go first: a name that is cut may leave a part of one, which nothing would find. */
export function downloadName(suggested: string, secrets: Secrets): string {
  const name = secrets.redact(suggested, { isFileName: true }).replace(/[/\\<>*:]/g, '_');
  const extension = extname(name).length <= 16 ? extname(name) : '';
  const stem = [...name.slice(0, name.length - extension.length)].slice(0, MOST_NAME_BYTES);
  while (Buffer.byteLength(stem.join('') + extension) > MOST_NAME_BYTES) stem.pop();
  return stem.join('') + extension;
}
