/**
 * As in Playwright's routes, `*` stops at a slash, `**` does not, and `{a,b}` is a choice. The pattern may also
 * start at any slash of the URL and leave out its query, so `/api/cart` is enough.
 */
export function urlPattern(glob: string): RegExp {
  const source = glob.replace(/\*{2,}|\*|\{[^{}]*\}|[^*]/gs, (part) => {
    if (part.startsWith('**')) return '.*';
    if (part === '*') return '[^/]*';
    return part.length > 1 ? `(?:${part.slice(1, -1).split(',').map(escapeRegExp).join('|')})` : escapeRegExp(part);
  });
  return new RegExp(`${/^(\/|\*\*)/.test(glob) ? '' : '(?:^|/)'}${source.replace(/^\.\*/, '')}(?:[?#].*)?$`);
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

/** `wanted` is a status such as 404 or a class such as 5xx. */
export function statusMatches(status: number | null, wanted: string): boolean {
  return status !== null && String(status).startsWith(wanted.replace(/x+$/i, ''));
}
