// Whether a field's text still says what was typed.

/** What a mask adds or takes away without changing what the text says. */
const SEPARATORS = /[\s\p{Pd}\p{Cf}_.,:;/\\()'’]|(?<![\p{L}\d+])\+(?=[\s(]*[\d_])/gu;
const BULLETS = /[•●*]/;
/** One number, with a currency or a unit around it. */
const NUMBER = /^[^\d\-−.,(]*?([-−]?)[\p{Sc}\s]*([.,]?\d(?:[\d.,'’\s]*\d)?)[.,]?[^\d\-_/]*$/u;
/** A run of digits with its inner marks. A dash is its sign unless it joins it to a word or another number. */
const FIGURE = /((?<=^|[(=:,;\p{Sc}]|(?<![\d)])\s)[-−–]\p{Sc}?)?((?:(?<![\p{L}\d.])[.,])?\d+(?:[.,]\d+)*)/gu;
/** A mail address, a URL, a host, a path, a handle or a version: a word in which each character counts. */
const ADDRESS =
  /.@|:\/\/|[\p{L}\d]\.\p{L}{2}|[\p{L}\d]_[\p{L}\d]|^[.~]*\/\p{L}|^\p{L}:\\|^\d{1,3}(\.\d{1,3}){3}\b|\p{L}\d+\.\d/u;
const DATE = /^\d{1,4}([./-])\d{1,2}\1\d{1,4}$/;

const plain = (text: string): string => text.normalize('NFKC').toLowerCase();
const essence = (text: string): string => plain(text).replace(SEPARATORS, '');
const unpadded = (text: string): string => text.replace(/(?<!\d)0+(?=\d)/g, '');
const groupsOf = (text: string): string => ` ${unpadded(text).match(/\d+/g)?.join(' ')} `;
const lettersOf = (text: string): string => plain(text).replace(/\P{L}/gu, '');

/** Each number that `text` can mean, as `1.234` means two. They stay text, so that no digit is rounded away. */
function readings(text: string, points = ['.', ',']): string[] {
  const [, sign, digits] = (text.length < 100 && NUMBER.exec(text.trim())) || [];
  if (!digits) return [];
  return points.flatMap((point) => {
    const [whole = '', fraction = '', ...more] = digits.split(point);
    if (more.length > 0 || /\D/.test(fraction) || !/^(\d*|[1-9]\d{0,2}(\D\d{2,3})*\D\d{3})$/.test(whole)) return [];
    const size = `${whole.replace(/\D/g, '').replace(/^0+/, '')}.${fraction.replace(/0+$/, '')}`;
    return sign && size !== '.' ? `-${size}` : size;
  });
}

function figuresOf(text: string): { digits: string; negative: boolean; values: string[] }[] {
  // Accountants write a negative amount in brackets, or with the sign after it.
  const signed = text.trim().replace(/^\((\p{Sc}?[\d.,]+[.,]\d\d)\)$|^([\d.,]+)-$/u, '-$1$2');
  return [...signed.replace(/(?<=\d)[\s'’](?=\d{3}(?!\d))/g, '').matchAll(FIGURE)].map(([, sign, digits]) => ({
    digits: digits!,
    negative: Boolean(sign) && /[1-9]/.test(digits!),
    values: readings(digits!),
  }));
}

function changesSign(text: string, held: string): boolean {
  const negatives = (of: string): number => figuresOf(of).filter(({ negative }) => negative).length;
  return negatives(text) !== negatives(held);
}

/** Whether a number with a fraction is no longer there. A mask may have put its own mark in the place, as in 12:50. */
function losesFraction(text: string, held: string, point: string): boolean {
  const found = new Set(figuresOf(held).flatMap(({ values }) => values));
  return figuresOf(text).some(({ digits, values }) => {
    if (values.length === 0 || !/\D/.test(digits)) return false;
    // Where 1.234 has merely lost its mark, the page's language says which of the two numbers was typed.
    const bare = held.includes(digits.replace(/\D/g, ''));
    const meant = values.length > 1 && bare ? readings(digits, [point]) : values;
    if (meant.some((value) => found.has(value)) || meant.every((value) => value.endsWith('.'))) return false;
    return !held.replace(/[,:/-]/g, '.').includes(digits.replaceAll(',', '.'));
  });
}

/** Whether digits have moved from one group to another where that counts, as in a date, 1/2 or 1:30. */
function regroups(text: string, held: string): boolean {
  const isShort = text.replace(/\D/g, '').length < 7 && /(?<!\d)\d[./:-]\d|\d[./:-]\d(?!\d)/.test(text);
  const isDate = DATE.test(text.trim()) && (DATE.test(held.trim()) || /(?<!\d)\d(?!\d)/.test(text));
  return (isShort || isDate) && !groupsOf(held).includes(groupsOf(text));
}

/** Whether words have run into one. Spaces and dashes only group a code, which has digits or is in capitals. */
function joinsWords(text: string, held: string): boolean {
  const words = (of: string): number => of.match(/[\p{L}\p{M}\p{Cf}'’]+/gu)?.length ?? 0;
  return !/\d/.test(text) && /\p{Ll}/u.test(held) && words(held) < words(text);
}

function spoilsAddress(text: string, held: string): boolean {
  const found = plain(held);
  return plain(text)
    .split(/\s+/)
    .map((word) => word.replace(/[,;]$/, ''))
    .filter((word) => word.length < 2000 && ADDRESS.test(word))
    .some((word) => {
      const at = found.indexOf(word);
      if (at < 0) return true;
      // A page may complete a part, but a whole mail address with more around it is another's.
      const around = found.charAt(at - 1) + found.charAt(at + word.length);
      return /@.+\.\p{L}{2}/u.test(word) && /[\p{L}\d.]/u.test(around);
    });
}

/**
 * Whether `held` is `text` in another form, with nothing lost and no other number. `old` is what the field held, and
 * `point` is the decimal mark of the page's language.
 */
export function isReformatted(text: string, held: string, old = '', point = '.'): boolean {
  const [wanted, found] = [essence(text), essence(held)];
  // An empty field may show its mask, a zero or a country code.
  if (text.trim() === '') return /^[^\p{L}1-9]*$/u.test(held) || /^\+\d{1,3}\W*$/.test(held.replaceAll('_', ''));
  if (wanted === '') return held.trim() === text.trim();
  if (/^\d{7,}$/.test(wanted) && held.startsWith('+')) {
    const national = wanted.replace(/^0+/, '');
    return found.endsWith(national) && found.length - national.length <= 4;
  }
  if (spoilsAddress(text, held) || losesFraction(text, held, point) || joinsWords(text, held)) return false;
  const [meant, read] = [readings(text), readings(held)];
  // A dash straight after a letter joins the parts of a code, and is no sign.
  if (meant.length > 0 && read.length > 0 && !/\p{L}[-−]/u.test(`${text} ${held}`)) {
    const isSame = meant.some((number) => read.includes(number));
    if (lettersOf(text) === '') return isSame;
    if (!isSame || lettersOf(text) === lettersOf(held)) return isSame;
  }
  if (changesSign(text, held) || regroups(text, held)) return false;
  if (wanted === found || essence(unpadded(text)) === essence(unpadded(held))) return true;
  if (BULLETS.test(found) && found.length === wanted.length)
    return found.split('').every((each, at) => each === wanted[at] || BULLETS.test(each));
  // The page may add a prefix or complete a word, but neither digits to digits, nor the old text, nor the text again.
  if (!found.includes(wanted) || found === wanted + wanted || keptOldText(text, held, old)) return false;
  return !/^\d+$/.test(wanted) || found.replace(/\D/g, '') === wanted;
}

/** Whether the text went in beside what the field held, and not in its place. */
export function keptOldText(text: string, held: string, old = ''): boolean {
  const [wanted, found, earlier] = [essence(text), essence(held), essence(old)];
  const isPrefix = /[:/]$/.test(old);
  return (
    !isPrefix &&
    earlier !== '' &&
    found !== wanted &&
    found.includes(wanted) &&
    (found === earlier || found.replace(wanted, '') === earlier || found === earlier + wanted)
  );
}

/** An editor may lay its text out in another way, as long as its words stay apart. */
export function isRespaced(text: string, held: string): boolean {
  const words = (of: string): number => of.trim().split(/\s+/).length;
  return text.replace(/\s/g, '') === held.replace(/\s/g, '') && words(held) >= words(text);
}
