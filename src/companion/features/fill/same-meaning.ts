/** What a mask adds or takes away without changing what the text says. */
const SEPARATORS = /[\s\p{Pd}\p{Cf}_.,:;/\\()+'’]/gu;
const BULLETS = /[•●*]/;
/** One number, with a currency or a unit around it. */
const NUMBER = /^[^\d\-−.,(]*?([-−]?)[\p{Sc}\s]*([.,]?\d(?:[\d.,'’\s]*\d)?)[.,]?[^\d\-_/]*$/u;

const essence = (text: string): string => text.normalize('NFKC').replace(SEPARATORS, '').toLowerCase();
const unpadded = (text: string): string => text.replace(/(?<!\d)0+(?=\d)/g, '');

/** Each number that `text` can mean, as `1.234` means two. They stay text, so that no digit is rounded away. */
function readings(text: string): string[] {
  const [, sign, digits] = (text.length < 100 && NUMBER.exec(text.trim())) || [];
  if (!digits) return [];
  return ['.', ','].flatMap((point) => {
    const [whole = '', fraction = '', ...more] = digits.split(point);
    if (more.length > 0 || /\D/.test(fraction) || !/^(\d*|[1-9]\d{0,2}(\D\d{2,3})*\D\d{3})$/.test(whole)) return [];
    const size = `${whole.replace(/\D/g, '').replace(/^0+/, '')}.${fraction.replace(/0+$/, '')}`;
    return sign && size !== '.' ? `-${size}` : size;
  });
}

/** Whether `held` is `text` in another form, with nothing lost and no other number. `old` is what the field held. */
export function isReformatted(text: string, held: string, old = ''): boolean {
  const [wanted, found] = [essence(text), essence(held)];
  // An empty field may show its mask, a zero or a country code.
  if (text.trim() === '') return /^[^\p{L}1-9]*$/u.test(held) || /^\+\d{1,3}\W*$/.test(held.replaceAll('_', ''));
  if (wanted === '') return held.trim() === text.trim();
  if (/^\d{7,}$/.test(wanted) && held.startsWith('+')) {
    const national = wanted.replace(/^0+/, '');
    return found.endsWith(national) && found.length - national.length <= 4;
  }
  const [meant, read] = [/\p{L}/u.test(text) ? [] : readings(text), readings(held)];
  if (meant.length > 0 && read.length > 0) return meant.some((number) => read.includes(number));
  if (wanted === found || essence(unpadded(text)) === essence(unpadded(held))) return true;
  if (BULLETS.test(found) && found.length === wanted.length)
    return found.split('').every((each, at) => each === wanted[at] || BULLETS.test(each));
  // The page may add a prefix or complete a word, but neither digits to digits nor the old text.
  if (!found.includes(wanted) || keptOldText(text, held, old)) return false;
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

/** An editor may lay its text out in another way, and no more. */
export function isRespaced(text: string, held: string): boolean {
  return text.replace(/\s/g, '') === held.replace(/\s/g, '');
}
