import { markerOf, type Secrets } from './secrets';

/** Longer than any spelling of a stretch of a secret. */
export const OVERLAP = 16_384;
const CONTEXT = 60;

/** Pictures, sound and fonts cannot be searched, and a script or a style sheet is the same for every visitor. */
export type BodyKind = 'media' | 'code' | 'json' | 'other';

/** Takes a MIME type or the name of a file. */
export function bodyKind(type = ''): BodyKind {
  if (/^(image|audio|video|font)\/(?!svg)|\.(jpe?g|png|gif|webp|avif|ico|woff2?|[ot]tf|mp[34]|webm)$|wasm$/.test(type))
    return 'media';
  if (/(java|ecma)script|text\/css|\.(m?js|css)$/.test(type)) return 'code';
  return /json/.test(type) ? 'json' : 'other';
}

/** A password such as "password" or 1234 is also a part of the page's code, which must go on working in a replay. */
function replacement(kind: BodyKind, before: string, match: string, after: string, name: string): string {
  const isNumber = /^\d+$/.test(match);
  if (!(isNumber ? match.length <= 6 : /^[A-Za-z][a-z]{0,9}$/.test(match)))
    return isNumber && kind === 'json' ? asJson(before, after, name) : markerOf(name);
  const isInLongerWord = /(?<!%[\dA-F]?|\\)\w$|\w\.$/.test(before.replace(/%[\dA-F]{2}$/, ' ')) || /^\w/.test(after);
  const isName =
    /^(\\*"\s*:|=)/.test(after) || /\b(type|id|name|for|class|autocomplete)=\\*["']?[\w -]*$|["']#$/.test(before);
  if (kind === 'code' || isInLongerWord || isName) return match;
  return isNumber && kind === 'json' ? asJson(before, after, name) : markerOf(name);
}

function asJson(before: string, after: string, name: string): string {
  const isBare = /("\s*:|[[,])\s*$/.test(before) && /^\s*[,}\]]/.test(after);
  return isBare ? `"${markerOf(name)}"` : markerOf(name);
}

/** Hides what begins from `start` and before `limit`. Gives the text up to where it got, and that place. */
function hideStretch(text: string, start: number, limit: number, kind: BodyKind, secrets: Secrets): [string, number] {
  let [hidden, at] = ['', start];
  for (const { from, to, name } of secrets.find(text)) {
    if (from >= limit || to <= at) continue;
    const begin = Math.max(from, at);
    const [before, after] = [text.slice(Math.max(begin - CONTEXT, 0), begin), text.slice(to, to + CONTEXT)];
    hidden += text.slice(at, begin) + replacement(kind, before, text.slice(begin, to), after, name);
    at = to;
  }
  const end = Math.max(at, limit);
  return [secrets.withoutUrlParameters(hidden + text.slice(at, end)), end];
}

export function hideInBody(text: string, kind: BodyKind, secrets: Secrets): string {
  return kind === 'media' ? text : hideStretch(text, 0, text.length, kind, secrets)[0];
}

/** Each byte is taken for a character, so that all but the secrets comes out as it went in. */
export async function* hideInBytes(
  chunks: AsyncIterable<Buffer>,
  kind: BodyKind,
  secrets: Secrets,
): AsyncGenerator<Buffer> {
  if (kind === 'media') return yield* chunks;
  let [text, start] = ['', 0];
  for await (const chunk of chunks) {
    text += chunk.toString('latin1');
    if (text.length < 8 * OVERLAP) continue;
    // A cut at the end of a word leaves the value of a URL's parameter whole.
    const limit = text.length - OVERLAP + Math.max(text.slice(-OVERLAP, -OVERLAP / 2).search(/[\s"'<>]/), 0);
    const [hidden, end] = hideStretch(text, start, limit, kind, secrets);
    yield Buffer.from(hidden, 'latin1');
    [text, start] = [text.slice(end - CONTEXT), CONTEXT];
  }
  yield Buffer.from(hideStretch(text, start, text.length, kind, secrets)[0], 'latin1');
}
