import { parse } from 'dotenv';
import { Failure } from '../system/errors';
import { readTextFile } from '../system/text-file';

const LARGEST_FILE = 1024 * 1024;
/** A value in quotes, which may span lines, or else one line. */
const ENTRY = /^[^\n#=:]*[=:][^\S\n]*(['"`])(?:\\\1|(?!\1)[^])*\1[^\S\n]*(?:#.*)?$|^.*$/gm;
const ASSIGNMENT = /^\s*(?:export\s+)?[\w.-]+(?:\s*=|:\s)(.*)$/s;

export function readSecretsFile(path: string): Record<string, string> {
  return parseSecrets(readTextFile(path, LARGEST_FILE, 'config'), path);
}

/** `dotenv` passes over a line that it cannot read, and cuts a value at a `#`. The errors quote nothing of the file. */
export function parseSecrets(source: string, file: string): Record<string, string> {
  const text = source.replace(/\r\n?/g, '\n');
  const secrets: Record<string, string> = {};
  for (const { 0: entry, 1: quote, index } of text.matchAll(ENTRY)) {
    if (/^\s*(#|$)/.test(entry)) continue;
    const fault = faultOf(entry, quote !== undefined);
    if (fault) throw new Failure('config', `${file}:${text.slice(0, index).split('\n').length}: ${fault}`);
    Object.assign(secrets, parse(entry));
  }
  if (Object.keys(secrets).length > 0) return secrets;
  throw new Failure('config', `${file}:1: The file has no secret. Give each one a line NAME=VALUE.`);
}

function faultOf(entry: string, quoted: boolean): string | undefined {
  const value = ASSIGNMENT.exec(entry)?.[1];
  if (value === undefined)
    return 'The line gives no secret. Write it as NAME=VALUE, with no `set` or `$env:` before the name.';
  if (quoted) return undefined;
  if (/^\s*['"`“”‘’„]/.test(value))
    return 'The value begins with a quote, but is not one text in straight quotes. Close the quote, or put another kind of quotes around the whole value.';
  if (/^[^#]*(?<!\s)#|^\s*#\S/.test(value))
    return 'A # here may be part of the value or begin a comment. Put the value in quotes, or spaces around the #.';
  return undefined;
}
