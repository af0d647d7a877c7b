// How near a name on the page is to one that was typed. It runs in pages too.

/** The words of a text or of a name such as `payButton`, without case, accents or punctuation. */
function wordsOf(text: string): string[] {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  const bare = spaced.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
  return bare.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** Letters that were added, left out, changed or swapped with the next. */
function slipsBetween(a: string, b: string): number {
  let [beforeLast, last]: number[][] = [[], Array.from({ length: b.length + 1 }, (_, at) => at)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? beforeLast![j - 2]! + 1 : Infinity;
      row[j] = Math.min(last![j]! + 1, row[j - 1]! + 1, last![j - 1]! + Number(a[i - 1] !== b[j - 1]), swapped);
    }
    [beforeLast, last] = [last!, row];
  }
  return last![b.length]!;
}

/** In a very short word, another letter makes another word. */
function typosIn(typed: string, found: string): number {
  const allowed = typed.length < 3 ? 0 : typed.length < 9 ? 1 : typed.length < 16 ? 2 : 3;
  if (Math.abs(typed.length - found.length) > allowed) return Infinity;
  const letters = (word: string): string => [...word].sort().join('');
  if (typed.length <= 4 && typed[0] !== found[0] && letters(typed) !== letters(found)) return Infinity;
  if (typed.length === 3 && found.length === 3 && letters(typed) !== letters(found)) return Infinity;
  const slips = slipsBetween(typed, found);
  return slips <= allowed ? slips : Infinity;
}

/** Whether all letters or words of `short` stand in `long`, in their order. */
function isPartOf(short: string | string[], long: string | string[]): boolean {
  let at = 0;
  for (const each of long) if (each === short[at]) at++;
  return at === short.length;
}

/** As `btn` does `button`. */
function abbreviates(short: string, long: string): boolean {
  return short.length >= 3 && short[0] === long[0] && isPartOf(short, long);
}

/** The distance of a name that differs only in its numbers. That is the same thing only if there is no other like it. */
export const RENUMBERED = 6;

/** Gives a measure for texts of the page: 0 is another spelling, and Infinity is something else. */
export function distanceFrom(typed: string): (found: string) => number {
  const wanted = wordsOf(typed);
  const whole = wanted.join('');
  const digitsOf = (text: string): string => text.replace(/\D/g, '');
  const lettersOf = (text: string): string => text.replace(/\d/g, '');
  const [digits, letters] = [digitsOf(whole), lettersOf(whole)];
  return (found) => {
    const words = wordsOf(found);
    const joined = words.join('');
    if (whole === '' || joined === '') return Infinity;
    if (joined === whole) return 0;
    if (digits && digitsOf(joined) && !joined.includes(whole) && digitsOf(joined) !== digits)
      return letters.length >= 3 && lettersOf(joined) === letters ? RENUMBERED : Infinity;
    const typos = typosIn(whole, joined);
    if (typos < Infinity) return typos;
    const [fewer, more] = words.length < wanted.length ? [words, wanted] : [wanted, words];
    if (fewer.length === more.length) {
      const isShortened = (word: string, at: number): boolean =>
        word === more[at] || abbreviates(word, more[at]!) || abbreviates(more[at]!, word);
      if (fewer.length === 1) return Infinity;
      if (fewer.every(isShortened) && fewer.some((word, at) => word === more[at])) return 3;
      return fewer.toSorted().join() === more.toSorted().join() ? 3 : Infinity;
    }
    // Words were added or dropped. A single one that is left says enough only as the beginning.
    const keepsWords = isPartOf(fewer, more) && (fewer.length > 1 || fewer[0] === more[0]);
    if (keepsWords && more.length <= 2 * fewer.length && fewer.join('').length >= 3) return 4;
    // A typo in a part of a longer text.
    const parts = words.slice(wanted.length - 1).map((_, at) => words.slice(at, at + wanted.length).join(''));
    return whole.length >= 7 && parts.some((part) => typosIn(whole, part) < Infinity) ? 5 : Infinity;
  };
}
