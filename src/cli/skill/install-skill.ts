import { createHash } from 'node:crypto';
import { existsSync, lstatSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ResultFiles } from '../../artifacts/result-files';
import type { FileResult } from '../../protocol/outcome';
import { Failure, messageOf } from '../../system/errors';
import { requireWritableFolder } from '../../system/file-facts';
import { readTextFile } from '../../system/text-file';

/** Claude Code reads the second, and most other agents the first. */
const USUAL_FOLDERS = ['.agents/skills', '.claude/skills'];
const LARGEST_SKILL = 1024 * 1024;
const STAMP = /\n<!-- `browsecli skill --install` updates this file until it is edited\. (\w+) -->$/;

/** Git and editors change line ends and trailing spaces, which is no edit. */
function tidy(text: string): string {
  return text.replace(/[ \t\r]+$/gm, '').trim();
}

function checksum(text: string): string {
  return createHash('sha256').update(tidy(text)).digest('hex').slice(0, 16);
}

/** The checksum lets any later version tell its own untouched file from the user's work. */
function stamped(guide: string): string {
  return `${tidy(guide)}\n\n<!-- \`browsecli skill --install\` updates this file until it is edited. ${checksum(guide)} -->\n`;
}

function projectFolder(): string {
  for (let folder = process.cwd(); ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
    if (folder === dirname(folder)) return process.cwd();
  }
}

/** Gives the tidied text of a file that may be replaced, or nothing if there is none. Any other file is an error. */
function replaceable(path: string, guide: string): string | undefined {
  const refuse = (why: string): Failure =>
    new Failure('usage', `Nothing was installed, because ${path} ${why}. Move it away, or name another folder.`);
  let text: string;
  try {
    if (!lstatSync(path, { throwIfNoEntry: false })) return void requireWritableFolder(dirname(path));
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw refuse('is not a regular file');
    text = tidy(readTextFile(path, LARGEST_SKILL));
  } catch (error) {
    throw error instanceof Failure ? error : new Failure('usage', `Cannot write ${path}: ${messageOf(error)}.`);
  }
  const stamp = STAMP.exec(text);
  if (stamp ? stamp[1] === checksum(text.slice(0, stamp.index)) : text === tidy(guide)) return text;
  throw refuse('was edited, or was not written by `skill --install`');
}

export async function installSkill(guide: string, folder?: string): Promise<FileResult[]> {
  const folders = folder === undefined ? USUAL_FOLDERS.map((usual) => join(projectFolder(), usual)) : [folder];
  const paths = folders.map((each) => join(each, 'browsecli', 'SKILL.md'));
  const present = paths.map((path) => replaceable(path, guide));
  const content = stamped(guide);
  const files: FileResult[] = [];
  for (const [at, path] of paths.entries())
    files.push(
      present[at] === tidy(content)
        ? { path, bytes: statSync(path).size }
        : await new ResultFiles().write({ destination: path, shared: true }, content),
    );
  return files;
}
