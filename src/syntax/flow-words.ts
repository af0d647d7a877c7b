import { Failure } from '../system/errors';
import { PLACEHOLDER, placeholder } from './placeholders';

/** A `${NAME}` stands in the words as the placeholder of its place in `variables`. */
export interface Words {
  words: string[];
  variables: Use[];
}

export interface Use {
  name: string;
  /** What `${NAME:-default}` gives if NAME is unset or empty. It has placeholders of its own. */
  fallback?: { text: string; variables: Use[] };
}

export type Span = [start: number, end: number];

const COMMENT = /^\s*#(\s|!|$)/;

const PIECE =
  /\s+|'[^']*'|\$'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\\.|(?:\$\{\w+:-(?:\$\{\w+\}|[^{}])*\}|[^\s'"\\$]|\$(?!'))+/sy;
const EXPANSION = /\\([$"\\`])|\$\{([A-Za-z_]\w*)(?::-((?:\$\{\w+\}|[^{}])*))?\}|\$([A-Za-z_]\w*|[{(])/g;
const OPERATOR = /^(&&?|\|\|?|;|\d?[<>].*)$/;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '\\': '\\', "'": "'", '"': '"' };

export class LineFault extends Error {
  constructor(
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

/** The lines that hold commands. One that ends with a backslash goes on in the next. */
export function* commandLines(text: string): Generator<{ number: number; source: string }> {
  const lines = text.split(/\r\n|\r|\n/);
  for (let at = 0; at < lines.length; at++) {
    const number = at + 1;
    if (lines[at]!.trim() === '' || COMMENT.test(lines[at]!)) continue;
    let source = '';
    for (; continues(lines[at]!); at++) {
      if (!lines[at + 1]?.trim())
        throw new LineFault(at + 1, 'The line ends with a backslash, but no line follows it.');
      source += lines[at]!.trimEnd().slice(0, -1);
    }
    yield { number, source: (source + lines[at]!).trim() };
  }
}

function continues(line: string): boolean {
  const trimmed = line.trimEnd();
  let start = trimmed.length;
  while (trimmed[start - 1] === '\\') start--;
  return (trimmed.length - start) % 2 === 1;
}

/** Splits as a shell would, and refuses what a shell would give a meaning that a flow does not have. */
export function splitWords(source: string): Words {
  if (source.includes('\0')) throw new Failure('usage', 'The line holds a NUL character. Save the file as UTF-8 text.');
  const variables: Use[] = [];
  const words = piecesByWord(source).map(({ pieces }) => {
    if (pieces.length === 1) refuseShellSyntax(pieces[0]!);
    return pieces.map((piece) => unquote(piece, variables)).join('');
  });
  return { words, variables };
}

function piecesOf(source: string): string[] {
  const pieces: string[] = [];
  for (let at = 0; at < source.length; at = PIECE.lastIndex) {
    PIECE.lastIndex = at;
    const piece = PIECE.exec(source)?.[0];
    if (!piece) throw new Failure('usage', `A quote is not closed. For a line break in a value, write $'one\\ntwo'.`);
    pieces.push(piece);
  }
  return pieces;
}

function piecesByWord(source: string): { pieces: string[]; span: Span }[] {
  const words: { pieces: string[]; span: Span }[] = [];
  let at = 0;
  for (const piece of piecesOf(source)) {
    const start = at;
    at += piece.length;
    if (/^\s/.test(piece)) continue;
    if (words.at(-1)?.span[1] !== start) words.push({ pieces: [], span: [start, at] });
    words.at(-1)!.pieces.push(piece);
    words.at(-1)!.span[1] = at;
  }
  return words;
}

/** Where each word stands in the line. */
export function wordSpans(source: string): Span[] {
  return piecesByWord(source).map(({ span }) => span);
}

/** The names that single quotes keep from being variables. */
export function namesInSingleQuotes(source: string): string[] {
  return piecesOf(source)
    .filter((piece) => /^\$?'/.test(piece))
    .flatMap((piece) => [...piece.matchAll(/\$\{([A-Za-z_]\w*)(?:\}|:-)/g)].map(([, name]) => name!));
}

/** The text with its placeholders replaced. Undefined if one of them has no value. */
export function fillIn(text: string, literals: (string | undefined)[]): string | undefined {
  let whole = true;
  const filled = text.replace(PLACEHOLDER, (_, index: string) => literals[Number(index)] ?? ((whole = false), ''));
  return whole ? filled : undefined;
}

/** What a word processor or a chat makes of quotes and dashes, where the line has it outside real quotes. */
export function typographyNote(source: string): string | undefined {
  const unquoted = source.replace(/\$'(?:[^'\\]|\\.)*'|'[^']*'|"(?:[^"\\]|\\.)*"|\\./gs, '_');
  const quotes = unquoted.match(/[“”„«»]|(?<=^|[\s=(])[‘’‚]|[‘’](?=$|[\s)])/g);
  if (quotes)
    return `The curly quotes ${[...new Set(quotes)].join('')} are part of the text. To quote a value, use ' or ".`;
  const dash = /(?<=\s)[–—]-?[a-z][\w-]*/.exec(unquoted)?.[0];
  return dash && `${dash} begins with a long dash, so it is text. An option begins with --.`;
}

function refuseShellSyntax(word: string): void {
  if (word === '#') throw new Failure('usage', 'A comment needs a line of its own.');
  if (OPERATOR.test(word))
    throw new Failure(
      'usage',
      `A flow has one command a line, and no ${word}. If it is part of a value, put the value in quotes.`,
    );
}

function unquote(piece: string, variables: Use[]): string {
  if (piece.startsWith("'")) return piece.slice(1, -1);
  if (piece.startsWith('\\')) return piece.slice(1);
  if (piece.startsWith("$'")) {
    return piece
      .slice(2, -1)
      .replace(/\\(?:u(?!0000)([\da-fA-F]{4})|(.))/gs, (whole, hex?: string, letter?: string) =>
        hex ? String.fromCharCode(parseInt(hex, 16)) : (ESCAPES[letter!] ?? whole),
      );
  }
  const quoted = piece.startsWith('"');
  return (quoted ? piece.slice(1, -1) : piece).replace(
    EXPANSION,
    (_, escaped?: string, name?: string, fallback?: string, other?: string) => {
      if (escaped !== undefined) return escaped;
      if (name !== undefined) return placeholder(variables.push({ name, fallback: fallbackOf(fallback, quoted) }) - 1);
      const meant =
        other === '('
          ? "To keep a command's output, write NAME = get text h1"
          : `A variable is written ${other === '{' ? '${NAME}, or ${NAME:-default} with no braces in the default' : `\${${other}}`}`;
      throw new Failure('usage', `${meant}. For a plain $, use single quotes.`);
    },
  );
}

/** As in a shell, a default may be quoted, unless it stands in double quotes already. */
function fallbackOf(source: string | undefined, quoted: boolean): Use['fallback'] {
  if (source === undefined) return undefined;
  const variables: Use[] = [];
  const pieces = quoted ? [`"${source}"`] : piecesOf(source);
  return { text: pieces.map((piece) => unquote(piece, variables)).join(''), variables };
}

/** The inverse of `splitWords`, for text with no variable in it. */
export function quoteWord(word: string): string {
  if (/^[\w#@%+=:,./-]+$/.test(word) && word !== '#' && word !== '=') return word;
  if (/[\p{Cc}\u2028\u2029]/u.test(word)) {
    const escape = (character: string): string =>
      `\\${Object.keys(ESCAPES).find((key) => ESCAPES[key] === character) ?? `u${character.charCodeAt(0).toString(16).padStart(4, '0')}`}`;
    return `$'${word.replace(/[\p{Cc}\u2028\u2029'\\]/gu, escape)}'`;
  }
  return word.includes("'") ? `"${word.replace(/[$"\\`]/g, '\\$&')}"` : `'${word}'`;
}
