/** The line that opened the code block in which `text` ends, if it ends in one. */
function openFence(text: string): { opening: string; closing: string } | undefined {
  let open: { opening: string; closing: string; length: number } | undefined;
  for (const [opening, prefix = '', fence = ''] of text.matchAll(/^((?:[ >]|[-*] |\d+[.)] )*)(`{3,})[^`\n]*$/gm)) {
    if (!open) open = { opening, closing: prefix.replace(/[^>]/g, ' ') + fence, length: fence.length };
    else if (fence.length >= open.length) open = undefined;
  }
  return open;
}

/** Between blocks if that wastes little, else between lines, words or characters. */
function placeToCut(whole: string, from: number, limit: number): number {
  const room = whole.slice(from, from + limit);
  for (const between of ['\n\n', '\n', ' ']) {
    const at = room.lastIndexOf(between);
    if (at >= limit / 2) return from + at + between.length;
  }
  return from + limit + (/[\ud800-\udbff]$/.test(room) ? 1 : 0);
}

/** At most `limit` characters of the Markdown, and where the next part begins. A code block that is cut stays fenced. */
export function partOf(whole: string, from: number, limit: number): { text: string; next?: number } {
  const next = limit > 0 && whole.length - from > limit ? placeToCut(whole, from, limit) : undefined;
  const before = openFence(whole.slice(0, from));
  const after = next === undefined ? undefined : openFence(whole.slice(0, next));
  const body = whole.slice(from, next).replace(after ? /\n$/ : /\n+$/, '');
  return { text: [before?.opening, body, after?.closing].filter(Boolean).join('\n').toWellFormed(), next };
}
