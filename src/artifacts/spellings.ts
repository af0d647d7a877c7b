import { escapeRegExp } from '../syntax/url-pattern';

/** The Base64 of fewer bytes would be found by chance in any picture. */
const FEWEST_ENCODED = 6;

const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };
const LETTER_ESCAPES: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't' };

function anyCase(hex: string): string {
  return hex.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
}

/** One character in all the ways that JSON, YAML, URLs, CSS, XPath and HTML write it, also nested in each other. */
function spellings(character: string): string {
  if (/[a-z\d]/i.test(character)) return character;
  const code = character.codePointAt(0)!;
  const units = character
    .split('')
    .map((unit) => `\\\\{1,4}u${anyCase(unit.charCodeAt(0).toString(16).padStart(4, '0'))}`);
  const ways = [
    [...Buffer.from(character)].map((byte) => `%(?:25)?${anyCase(byte.toString(16).padStart(2, '0'))}`).join(''),
    units.join(''),
    // A body is searched byte by byte, as it may be in any encoding or none.
    ...(code > 0x7f ? [Buffer.from(character).toString('latin1')] : []),
    `\\\\{1,4}x${anyCase(code.toString(16).padStart(2, '0'))}`,
    `&(?:#0*${code}|#x0*${anyCase(code.toString(16))}${ENTITIES[character] ? `|${ENTITIES[character]}` : ''});`,
    ...(LETTER_ESCAPES[character] ? [`\\\\{1,4}${LETTER_ESCAPES[character]}`] : []),
    ...(/[\n\r\f]/.test(character) ? [`\\\\{1,4}${code.toString(16)} `] : []),
    ...(character === "'" ? ["''", `', "'", '`.replace(/["']/g, '\\\\{0,7}$&')] : []),
    ...(/\s/.test(character) ? ['[\\s+]'] : [`${character === '\\' ? '' : '\\\\{0,7}'}${escapeRegExp(character)}`]),
  ];
  return `(?:${ways.join('|')})`;
}

export function patternOf(value: string): string {
  // Rendering collapses white space, and each layer of quoting doubles backslashes.
  const runs = value.match(/\s+|\\+|./gsu)!.map((run) => {
    if (/^\s/.test(run)) return `(?:${[...new Set(run)].map(spellings).join('|')}){1,${run.length}}`;
    return run.startsWith('\\') ? `${spellings('\\')}{${run.length},${run.length * 8}}` : spellings(run);
  });
  return runs.join('');
}

/** What is certain of a value's Base64 at each of the three places where it can begin, in both alphabets. */
export function base64Forms(value: string): string[] {
  if (Buffer.byteLength(value) < FEWEST_ENCODED) return [];
  const plain = new Set([value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed())]);
  // The page's own btoa takes each character for one byte.
  const sources = [...[...plain].map((text) => Buffer.from(text)), Buffer.from(value, 'latin1')];
  const forms = sources.flatMap((bytes) =>
    [0, 1, 2].flatMap((before) => {
      const shifted = Buffer.concat([Buffer.alloc(before), bytes]);
      const [from, to] = [Math.ceil((before * 4) / 3), Math.floor((shifted.length * 4) / 3)];
      return [shifted.toString('base64').slice(from, to), shifted.toString('base64url').slice(from, to)];
    }),
  );
  return [...new Set(forms)];
}
