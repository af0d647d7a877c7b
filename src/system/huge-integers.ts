const QUOTE = 0x22;
const BACKSLASH = 0x5c;

/** Replaces each whole number in JSON that JavaScript would round, as it does a 64-bit id. */
export function replaceHugeIntegers(json: string, replacement: (digits: string) => string): string {
  if (!/\d{16}/.test(json)) return json;
  const pieces: string[] = [];
  let copied = 0;
  const tokens = /"|(-?\d+)(\.\d+)?(e[+-]?\d+)?/gi;
  for (let token = tokens.exec(json); token; token = tokens.exec(json)) {
    const [, digits, fraction = '', exponent = ''] = token;
    if (digits === undefined) tokens.lastIndex = endOfString(json, tokens.lastIndex);
    else if (!Number.isSafeInteger(Number(digits)) && !/[1-9]/.test(fraction + exponent)) {
      pieces.push(json.slice(copied, token.index), replacement(digits));
      copied = tokens.lastIndex;
    }
  }
  return pieces.join('') + json.slice(copied);
}

export function hasHugeInteger(json: string): boolean {
  return replaceHugeIntegers(json, () => '').length < json.length;
}

/** A regular expression would run out of stack on a string with millions of escapes. */
function endOfString(json: string, start: number): number {
  let at = start;
  while (at < json.length && json.charCodeAt(at) !== QUOTE) at += json.charCodeAt(at) === BACKSLASH ? 2 : 1;
  return at + 1;
}
