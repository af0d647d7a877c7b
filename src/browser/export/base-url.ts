import { toUrl } from '../../syntax/url';
import type { HistoryEntry } from './history';

/** The commands whose `url` is completed with the base URL. */
const TAKES_PATH = ['navigate', 'tabs new', 'request'];

/** What follows the origin, if the text begins with the base URL. */
function afterOrigin(text: string, base: URL): string | undefined {
  const prefix = base.origin + base.pathname.replace(/\/$/, '');
  if (!text.startsWith(prefix) || !/^([/?#]|$)/.test(text.slice(prefix.length))) return undefined;
  const rest = text.slice(base.origin.length);
  // Two slashes would name a host.
  return rest.startsWith('//') ? undefined : rest.startsWith('/') ? rest : `/${rest}`;
}

/** Under a base that is a folder, the path leaves the folder out, so that another base can have another. */
function pathTo(url: string, base: URL): string | undefined {
  const href = URL.canParse(url) ? new URL(url).href : url;
  const path = afterOrigin(href, base);
  if (path === undefined || base.pathname === '/' || !base.pathname.endsWith('/')) return path;
  const inFolder = path.slice(base.pathname.length);
  const isPlain = /^[\w-]+([/?#]|$)/.test(inFolder) && toUrl(inFolder, { cwd: '/', baseUrl: base.href }) === href;
  return isPlain ? inFolder : path;
}

function withPaths(entry: HistoryEntry, base: URL): HistoryEntry {
  const { spec, args } = entry;
  const changed = (name: string, change: (text: string) => string | undefined): HistoryEntry => {
    const value = typeof args[name] === 'string' ? change(args[name]) : undefined;
    return value === undefined ? entry : { ...entry, args: { ...args, [name]: value } };
  };
  if (TAKES_PATH.includes(spec.name)) return changed('url', (url) => pathTo(url, base));
  // A pattern or a part of a URL that had the origin would fail on another. The bare path `/` would match anything.
  const tail = (text: string): string | undefined => afterOrigin(text, base)?.replace(/^\/$/, '') || undefined;
  if (spec.name === 'expect url' && !args.exact && !args.regex) return changed('text', tail);
  if (!/^(route|unroute|expect (request|response))$/.test(spec.name)) return entry;
  return changed('glob' in args ? 'glob' : 'pattern', (glob) => tail(glob)?.replace(/^/, '**'));
}

/** Writes the URLs under `baseUrl` as paths. The notes say what is still tied to its origin. */
export function relativeToBase(given: HistoryEntry[], baseUrl: string): { entries: HistoryEntry[]; notes: string[] } {
  const base = new URL(baseUrl);
  const entries = given.map((entry) => withPaths(entry, base));
  const tied = entries.filter(({ args }) => JSON.stringify(args).includes(base.origin)).map(({ spec }) => spec.name);
  const notes = [];
  if (entries.every((entry, at) => entry === given[at])) notes.push(`No URL of this session is under ${baseUrl}.`);
  if (tied.length > 0) notes.push(`These still name ${base.origin}: ${[...new Set(tied)].join(', ')}.`);
  return { entries, notes };
}
