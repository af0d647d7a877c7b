import { Failure } from '../system/errors';
import { placeholder } from './placeholders';

/** A `${NAME}` stands in the words as the placeholder of its place in `variables`. */
export interface Words {
  words: string[];
  variables: string[];
}

const COMMENT = /^\s*#(\s|!|$)/;

const PIECE = /\s+|'[^']*'|\$'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\\.|(?:[^\s'"\\$]|\$(?!'))+/sy;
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
  const [words, variables]: [string[], string[]] = [[], []];
  let pieces: string[] = [];
  const endWord = (): void => {
    if (pieces.length === 1) refuseShellSyntax(pieces[0]!);
    if (pieces.length > 0) words.push(pieces.map((piece) => unquote(piece, variables)).join(''));
    pieces = [];
  };
  for (let at = 0; at < source.length; at = PIECE.lastIndex) {
    PIECE.lastIndex = at;
    const piece = PIECE.exec(source)?.[0];
    if (!piece) throw new Failure('usage', `A quote is not closed. For a line break in a value, write $'one\\ntwo'.`);
    if (/^\s/.test(piece)) endWord();
    else pieces.push(piece);
  }
  endWord();
  return { words, variables };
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

function unquote(piece: string, variables: string[]): string {
  if (piece.startsWith("'")) return piece.slice(1, -1);
  if (piece.startsWith('\\')) return piece.slice(1);
  if (piece.startsWith("$'")) {
    return piece
      .slice(2, -1)
      .replace(/\\(?:u(?!0000)([\da-fA-F]{4})|(.))/gs, (whole, hex?: string, letter?: string) =>
        hex ? String.fromCharCode(parseInt(hex, 16)) : (ESCAPES[letter!] ?? whole),
      );
  }
  const body = piece.startsWith('"') ? piece.slice(1, -1) : piece;
  return body.replace(
    /\\([$"\\`])|\$\{([A-Za-z_]\w*)\}|\$([A-Za-z_]\w*|[{(])/g,
    (_, escaped?: string, name?: string, other?: string) => {
      if (other === undefined) return escaped ?? placeholder(variables.push(name!) - 1);
      const meant =
        other === '('
          ? "To keep a command's output, write NAME = get text h1"
          : `A variable is written \${${other === '{' ? 'NAME' : other}}`;
      throw new Failure('usage', `${meant}. For a plain $, use single quotes.`);
    },
  );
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
