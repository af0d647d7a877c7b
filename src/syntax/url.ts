import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Failure } from '../system/errors';

const SCHEME = /^([a-z][a-z\d+.-]*:\/\/|(about|data|blob|file|view-source):)/i;
const LOCAL_HOST = /^(([\w-]+\.)*localhost|\d+(\.\d+){3}|\[[\da-f:]+\]|[\w-]+(?=:\d))(:\d+)?([/?#]|$)/i;
/** Endings that mark a name such as `users.json` or `v1.2` as a file or a folder of the site, and not as a host. */
const FILE_ENDING = new RegExp(
  `^[^/:]*\\.(${`[sx]?html? json\\w* xml rss atom txt md csv tsv log ya?ml toml pdf docx? xlsx? pptx? zip gz tar wasm
    php aspx? ashx jsp cgi cfm action [cm]?js css map webmanifest ics svg png jpe?g gif webp avif ico mp[34] webm \\d\\w*`
    .split(/\s+/)
    .join('|')})(/|$)`,
  'i',
);

/** What people type for a page, as a URL. */
export function toUrl(typed: string, { cwd, baseUrl }: { cwd: string; baseUrl?: string }): string {
  const text = typed.trim();
  const url = complete(text, cwd, baseUrl);
  if (!URL.canParse(url))
    throw new Failure('usage', `${JSON.stringify(typed.replace(/(:\/\/[^/:]*:).*@/s, '$1***@'))} is not a URL.`);
  return url;
}

function complete(text: string, cwd: string, baseUrl: string | undefined): string {
  if (text === '' || SCHEME.test(text)) return text;
  if (LOCAL_HOST.test(text)) return `http://${text}`;
  const [, file = '', suffix = ''] = /^([^?#]*)(.*)$/s.exec(text)!;
  const relative = /^\.\.?[/\\]/.test(text);
  const namesHost = /^[\w-]+(\.[\w-]+)+(:\d+)?(\/|$)/.test(file) && !/^[^/]*\.html?$/.test(file);
  if (baseUrl && !relative && (!namesHost || FILE_ENDING.test(file))) return new URL(text, baseUrl).href;
  if (!relative && !isAbsolute(text) && (namesHost || !/\.html?$/.test(file))) {
    return `${/^[^/]*:(?!443\b)\d+/.test(text) ? 'http' : 'https'}://${text}`;
  }
  if (existsSync(resolve(cwd, text))) return pathToFileURL(resolve(cwd, text)).href;
  if (existsSync(resolve(cwd, file))) return pathToFileURL(resolve(cwd, file)).href + suffix;
  const hint = text.startsWith('/') ? ' A path on a site needs the whole URL, or --base-url in a flow.' : '';
  throw new Failure('usage', `There is no file ${resolve(cwd, file)}.${hint}`);
}

/** The address of what a browser shows in place of a page that did not load. */
export function isErrorPage(url: string): boolean {
  return /^(chrome-error:|about:(neterror|certerror|blocked|httpsonlyerror))/.test(url);
}
