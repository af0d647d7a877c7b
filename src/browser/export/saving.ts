import type { Support, Writer } from './writer';

const SAVE: Support[] = [
  { top: "import { mkdir, writeFile } from 'node:fs/promises';" },
  { top: "import { dirname } from 'node:path';" },
  {
    top: `async function save(path = '', content) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, typeof content === 'string' || Buffer.isBuffer(content) ? content : (JSON.stringify(content) ?? ''));
}`,
  },
];

/** A statement that writes text, bytes or else JSON to a file. `content` and `path` are source code. */
export function saving(content: string, path: string, write: Writer): string {
  SAVE.forEach(write.use);
  return `await save(${path}, ${content});`;
}
