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

const SAVE_DOWNLOAD: Support[] = [
  { top: "import { constants, copyFile } from 'node:fs/promises';" },
  { top: "import { join, parse } from 'node:path';" },
  {
    top: `async function saveInFolder(folder = '', suggested = '', source = '') {
  const { name, ext } = parse(suggested);
  for (let number = 0; ; number++) {
    try {
      return await copyFile(source, join(folder, name + (number ? ' (' + number + ')' : '') + ext), constants.COPYFILE_EXCL);
    } catch (error) {
      if (Object(error).code !== 'EEXIST') throw error;
    }
  }
}`,
  },
];

/** A statement that saves the variable `download` under the server's name for it, with a number if that is taken. */
export function savingInFolder(folder: string, write: Writer): string {
  [...SAVE.slice(0, 1), ...SAVE_DOWNLOAD].forEach(write.use);
  return `await mkdir(${folder}, { recursive: true });
  await saveInFolder(${folder}, download.suggestedFilename(), await download.path());`;
}

/** A statement that writes text, bytes or else JSON to a file. `content` and `path` are source code. */
export function saving(content: string, path: string, write: Writer): string {
  SAVE.forEach(write.use);
  return `await save(${path}, ${content});`;
}
