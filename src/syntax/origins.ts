import { Failure } from '../system/errors';

export const EVERY_ORIGIN = '*';

/** The origin of an http or ws URL. A WebSocket counts as of the site that serves it. */
export function webOrigin(url: string | undefined): string | undefined {
  if (url === undefined || !/^(http|ws)s?:/i.test(url) || !URL.canParse(url)) return undefined;
  return new URL(url).origin.replace(/^ws/, 'http');
}

export function parseCredentialsOrigin(word: string): string {
  if (word === EVERY_ORIGIN) return word;
  const origin = /^\w+:\/\/[^/?#@*;,\s]+\/?$/.test(word) ? webOrigin(word) : undefined;
  if (origin) return origin;
  throw new Failure(
    'usage',
    "--credentials-origin takes one origin with its scheme and no path, such as https://api.example.com, or '*' for every origin. Repeat it for more.",
  );
}

/**
 * Turns a list with semicolons into a test of origins. Each entry is a whole origin or a bare host, in which `*`
 * stands for any text and `{a,b}` for a choice.
 */
export function originsPattern(list: string): RegExp | undefined {
  const entries = list.split(';').flatMap((entry) => entry.trim() || []);
  return entries.length > 0 ? new RegExp(`^(?:${entries.map(entrySource).join('|')})$`, 'i') : undefined;
}

function entrySource(entry: string): string {
  const written = (!/[*{]/.test(entry) && webOrigin(entry)) || entry.replace(/^ws(s?:\/\/)/i, 'http$1');
  return (written.includes('://') ? written : `*://${written}`)
    .replace(/(?<!\/)\/\**$/, '')
    .replace(/[^\w*]/g, '\\$&')
    .replace(/\\:\*$/, '(?::\\d+)?')
    .replace(/\\\{(.*?)\\\}/g, (_, choices: string) => `(?:${choices.replaceAll('\\,', '|')})`)
    .replace(/\*+/g, '[^/]*');
}
