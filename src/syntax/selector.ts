const ENGINES =
  /^((css|xpath|text|id|data-testid|data-test-id|data-test)(:light)?|role|nth|visible|aria-ref|aria-template|_react|_vue|internal:[\w-]+)$/;

/** In CSS: an escape, a comment, or a string. None of them has any structure inside. */
const OPAQUE = /\\.|\/\*.*?(?:\*\/|$)|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/gs;

/**
 * Why Playwright would refuse a selector. It knows only faults of form, such as a bracket that is not closed:
 * what it passes may still be refused in the page, but what it refuses can never work.
 */
export function selectorFault(selector: string): string | undefined {
  return chainParts(selector).map(partFault).find(Boolean);
}

/** Divides at each `>>` outside quotes. Once the words of a `text=` have begun, a quote is one of them. */
export function chainParts(selector: string): string[] {
  const parts: string[] = [];
  let [start, quote] = [0, ''];
  for (const { 0: mark, index } of selector.matchAll(/\\.|["'`]|>>/gs)) {
    if (mark.startsWith('\\')) continue;
    if (quote) quote = mark === quote ? '' : quote;
    else if (mark === '>>') {
      parts.push(selector.slice(start, index));
      start = index + mark.length;
    } else if (!/^\s*text\s*=.+$/.test(selector.slice(start, index))) quote = mark;
  }
  return [...parts, selector.slice(start)].map((part) => part.trim());
}

function partFault(part: string): string | undefined {
  const [, named, body = ''] = /^([\w+:*-]+)\s*=(.*)$/s.exec(part) ?? [];
  if (named === undefined) {
    if (/^(["']).*\1$/s.test(part)) return undefined;
    return /^(\(*\/\/|\.\.)/.test(part) ? xpathFault(part) : cssFault(part);
  }
  const engine = named.replace(/^\*/, '');
  if (!ENGINES.test(engine)) return `there is no selector engine ${engine}`;
  return engine === 'css' ? cssFault(body) : engine === 'xpath' ? xpathFault(body) : undefined;
}

function xpathFault(xpath: string): string | undefined {
  const bare = xpath.replace(/"[^"]*"|'[^']*'/g, '');
  if (/["']/.test(bare)) return 'a quote is not closed';
  return outside(bare, '[', ']') === undefined || outside(bare, '(', ')') === undefined
    ? 'its brackets do not pair up'
    : undefined;
}

function cssFault(css: string): string | undefined {
  // An escape or an attribute test stands as one letter, and a string as an @, which is as wrong outside brackets.
  const bare = css
    .replace(OPAQUE, (piece) => (piece.startsWith('\\') ? 'x' : piece.startsWith('/') ? '' : '@'))
    .replace(/\[[^\]"']*\]/g, 'x');
  if (/["']/.test(bare)) return 'a quote is not closed';
  const top = outside(bare, '(', ')');
  if (top === undefined || /[[\]]/.test(top)) return 'its brackets do not pair up';
  if (top.split(',').some((each) => each.trim() === '')) return 'a part of it is empty';
  const dangling = /([>+~])\s*(?:[>+~,]|$)|([.#:])(?:[\s,]|$)/.exec(top);
  if (dangling) return `something must follow the ${dangling[1] ?? dangling[2]}`;
  return /[@;{}!?$%^=/<`]/.test(top) ? 'it is not CSS' : undefined;
}

/** The text with each outermost pair of brackets as one letter. Undefined if they do not pair up. */
function outside(text: string, open: string, close: string): string | undefined {
  let [kept, depth] = ['', 0];
  for (const character of text) {
    if (depth === 0) kept += character === open ? 'x' : character;
    if (character === open) depth++;
    else if (character === close && --depth < 0) return undefined;
  }
  return depth === 0 ? kept : undefined;
}
