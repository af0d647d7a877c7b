import { isLocatorSyntax } from './target';
import { PLACEHOLDER } from './placeholders';

/** Gives the text with the values in place of its placeholders, as they are. */
type Fill = (text: string) => string;

const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const PATTERN = String.raw`\/(?:[^/\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+\/`;
const IN_LOCATOR = new RegExp(`${STRING}|\`(?:[^\`\\\\]|\\\\.)*\`|${PATTERN}`, 'gs');
const IN_ATTRIBUTES = new RegExp(`${STRING}|(?<==\\s*)${PATTERN}`, 'gs');
const IN_CSS = new RegExp(`\\\\.|${STRING}`, 'gs');
/** What stands between two `>>`. Once the words of a `text=` have begun, a quote is one of them. */
const PART = new RegExp(`(?<=^|>>)(?:\\s*text\\s*=(?!\\s*["']).*?(?=>>|$)|(?:${STRING}|(?!>>).)+)`, 'gs');
const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', v: '\v' };

/**
 * Fills a target. Inside a string or a regular expression, a value is escaped so that it stays a value.
 * Elsewhere it is a part of the target, as in `#row-${ID}`.
 */
export function embedInTarget(word: string, fill: Fill): string {
  if (!word.includes('\0')) return word;
  return (isLocatorSyntax(fill(word)) ? inLocator : inSelector)(word, fill);
}

/** Fills an object or an array. Inside a string a value is escaped, and elsewhere it is JSON itself. */
export function embedInJson(word: string, fill: Fill): string {
  if (!/^\s*[{[]/.test(word)) return fill(word);
  return byToken(word, /"(?:[^"\\]|\\.)*"/gs, fill, (token) =>
    escaping(token, fill, (value) => JSON.stringify(value).slice(1, -1)),
  );
}

/** `write` gets each token that holds a placeholder, and the text before it. No value is looked at twice. */
function byToken(text: string, tokens: RegExp, fill: Fill, write: (token: string, before: string) => string): string {
  let [written, end] = ['', 0];
  for (const { 0: token, index } of text.matchAll(tokens)) {
    // A backslash before a placeholder must not tear it apart.
    if (!token.includes('\0') || token.startsWith('\\')) continue;
    written += fill(text.slice(end, index)) + write(token, text.slice(end, index));
    end = index + token.length;
  }
  return written + fill(text.slice(end));
}

function escaping(token: string, fill: Fill, escape: (value: string) => string): string {
  return token.replace(PLACEHOLDER, (each) => escape(fill(each)));
}

function inLocator(word: string, fill: Fill): string {
  return byToken(word, IN_LOCATOR, fill, (token, before) => {
    const quote = token[0]!;
    if (quote === '/') return inPattern(token, fill);
    if (!/[lL]ocator\(\s*$/.test(before)) return escaping(token, fill, (value) => forScript(value, quote));
    // This string holds a selector, which has quotes of its own.
    return quote + forScript(inSelector(fromScript(token.slice(1, -1)), fill), quote) + quote;
  });
}

function inSelector(selector: string, fill: Fill): string {
  return selector.replace(PART, (part) => inPart(part, fill));
}

function inPart(part: string, fill: Fill): string {
  const [, engine, body = part.trim()] = /^\s*\*?([\w:-]+)\s*=\s*(.*?)\s*$/s.exec(part) ?? [];
  const inStrings = (tokens: RegExp): string =>
    byToken(part, tokens, fill, (token) =>
      token.startsWith('/') ? inPattern(token, fill) : escaping(token, fill, (value) => backslashed(value, token[0]!)),
    );
  if (engine === 'xpath' || (!engine && /^(\(*\/\/|\.\.)/.test(body)))
    return byToken(part, /"[^"]*"|'[^']*'/g, fill, (token) => forXPath(fill(token.slice(1, -1)), token[0]!));
  // A quote in the middle of a text is one of its characters.
  if (engine?.startsWith('text') || (!engine && /^["']/.test(body)))
    return /^(["']).*\1$|^\/.*\/[a-z]*$/s.test(body) ? inStrings(/["'].*["']|\/.*\//gs) : fill(part);
  if (engine && engine !== 'css') return /^(id|data-test)/.test(engine) ? fill(part) : inStrings(IN_ATTRIBUTES);
  return byToken(part, IN_CSS, fill, (token, before) =>
    escaping(token, fill, (value) => forCss(/:text-matches\(\s*$/.test(before) ? forPattern(value) : value, token[0]!)),
  );
}

function inPattern(token: string, fill: Fill): string {
  return escaping(token, fill, (value) => forPattern(value) || '(?:)');
}

function coded(character: string): string {
  const code = character.charCodeAt(0).toString(16);
  return code.length > 2 ? `\\u${code.padStart(4, '0')}` : `\\x${code.padStart(2, '0')}`;
}

/** Playwright looks for quotes and `>>` before it knows that they stand in a pattern. */
function forPattern(value: string): string {
  return value.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/["'`>\p{Cc}\u2028\u2029]/gu, coded);
}

function backslashed(value: string, quote: string): string {
  return value.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`);
}

function forScript(value: string, quote: string): string {
  const escaped = backslashed(value, quote).replaceAll('\n', '\\n').replaceAll('\r', '\\r');
  return quote === '`' ? escaped.replaceAll('${', '\\${') : escaped;
}

function fromScript(body: string): string {
  return body.replace(/\\(?:x([\da-f]{2})|u([\da-f]{4})|u\{([\da-f]{1,5})\}|(.))/gis, (_, ...groups: string[]) => {
    const hex = groups.slice(0, 3).find(Boolean);
    return hex ? String.fromCodePoint(parseInt(hex, 16)) : (CONTROLS[groups[3]!] ?? groups[3]!);
  });
}

function forCss(value: string, quote: string): string {
  return backslashed(value, quote).replace(/[\n\r\f]/g, (each) => `\\${each.charCodeAt(0).toString(16)} `);
}

/** XPath has no escapes, so a text with both kinds of quote is put together from pieces. */
function forXPath(text: string, quote: string): string {
  const free = [quote, '"', "'"].find((each) => !text.includes(each));
  return free ? free + text + free : `concat('${text.replaceAll("'", `', "'", '`)}')`;
}
