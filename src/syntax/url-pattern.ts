const PARTS = /(?<=\/)\*{2,}\/|\*+|\{[^{}]*\}|./gs;
const PARTS_WITH_ESCAPES = /\\.|(?<=\/)\*{2,}\/|\*+|\{(?:\\.|[^{}\\])*\}|./gs;

/**
 * The one dialect for URLs. As in Playwright's routes, `*` stops at a slash, `**` does not, `{a,b}` is a choice, and
 * a backslash takes the next character as it is. The pattern may also start at any slash of the URL and leave out
 * its query, so `/api/cart` is enough.
 */
export function urlPattern(glob: string): RegExp {
  if (glob === '') return /(?:)/;
  // A query may hold a backslash, so the pattern is also read with no escapes.
  const readings = [
    anchored(glob, PARTS),
    anchored(glob, PARTS_WITH_ESCAPES),
    anchored(asBrowsersWriteIt(glob), PARTS_WITH_ESCAPES),
  ];
  return new RegExp(`(?:${[...new Set(readings)].join('|')})(?:[?#].*)?$`);
}

function anchored(glob: string, parts: RegExp): string {
  return `${/^(\/|\*\*)/.test(glob) ? '' : '(?:^|/)'}${translate(glob, parts).replace(/^\.\*/, '')}`;
}

function translate(glob: string, parts: RegExp, inChoice = false): string {
  return glob.replace(parts, (part) => {
    if (part.startsWith('**')) return part.endsWith('/') ? '(?:.*/)?' : '.*';
    if (part === '*') return '[^/]*';
    if (part === ',' && inChoice) return '|';
    if (part.length > 1 && part.startsWith('{')) return `(?:${translate(part.slice(1, -1), parts, true)})`;
    return escapeRegExp(part.at(-1)!);
  });
}

/** A browser lowers the host, drops a default port, resolves dots, encodes spaces and never leaves the path empty. */
function asBrowsersWriteIt(glob: string): string {
  const [, origin, rest = ''] = /^([^/]+:\/\/[^/?]*)(.*)$/s.exec(glob.replaceAll('\\\\?', '?')) ?? [];
  if (!origin) return glob.replace(/^(\.\.?\/)+/, '/');
  const wild: string[] = [];
  const masked = rest.replace(/[^/?]*[*{}\\][^/?]*/g, (part) => `$wild${wild.push(part) - 1}$`);
  const path = new URL(`http://host${masked}`).href.slice('http://host'.length);
  const isPlain = !/[*{}\\]/.test(origin) && URL.canParse(origin);
  const written = isPlain ? new URL(origin).href.replace(/\/$/, '') : origin.toLowerCase();
  return written + path.replace(/\$wild(\d+)\$/g, (mask, index: string) => wild[Number(index)] ?? mask);
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

/** `wanted` is a status such as 404 or a class such as 5xx. */
export function statusMatches(status: number | null, wanted: string): boolean {
  return status !== null && String(status).startsWith(wanted.replace(/x+$/i, ''));
}
