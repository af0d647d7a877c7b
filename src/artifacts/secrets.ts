import { escapeRegExp } from '../syntax/url-pattern';
import { credentialParts } from './credential-parts';

/** A shorter value would be found all over ordinary text. It is still kept out of exports. */
const SHORTEST_HIDDEN = 4;
/** The pattern grows with the value; of a longer one, each stretch of this size is hidden by itself. */
const LONGEST_PATTERN = 200;

/** Our own JSON keeps its shape even if a password is "text" or "message". */
const FIELD_NAMES = new Set(
  `result text notes label code message expected actual images baseline diff url title status index current name value
  level type line time method failure durationMs width height domain path expires httpOnly secure sameSite pattern
  command description inputSchema requestHeaders responseHeaders removed tools`.split(/\s+/),
);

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
    `\\\\{1,4}x${anyCase(code.toString(16).padStart(2, '0'))}`,
    `&(?:#0*${code}|#x0*${anyCase(code.toString(16))}${ENTITIES[character] ? `|${ENTITIES[character]}` : ''});`,
    ...(LETTER_ESCAPES[character] ? [`\\\\{1,4}${LETTER_ESCAPES[character]}`] : []),
    ...(/[\n\r\f]/.test(character) ? [`\\\\{1,4}${code.toString(16)} `] : []),
    ...(character === "'" ? ["''", `', "'", '`.replace(/["']/g, '\\\\{0,7}$&')] : []),
    ...(/\s/.test(character) ? ['[\\s+]'] : [`${character === '\\' ? '' : '\\\\{0,7}'}${escapeRegExp(character)}`]),
  ];
  return `(?:${ways.join('|')})`;
}

function patternOf(value: string): string {
  // Rendering collapses white space, and each layer of quoting doubles backslashes.
  const runs = value.match(/\s+|\\+|./gsu)!.map((run) => {
    if (/^\s/.test(run)) return `(?:${[...new Set(run)].map(spellings).join('|')}){1,${run.length}}`;
    return run.startsWith('\\') ? `${spellings('\\')}{${run.length},${run.length * 8}}` : spellings(run);
  });
  return runs.join('');
}

/** A browser replaces or drops punctuation in the name of a download, so any will do between the words. */
function fileNamePattern(text: string): RegExp | undefined {
  const runs = text.match(/[\p{L}\p{N}]+|[^\p{L}\p{N}]+/gu)!;
  const isWord = (run: string): boolean => /^[\p{L}\p{N}]/u.test(run);
  if (runs.filter(isWord).join('').length < SHORTEST_HIDDEN) return undefined;
  return new RegExp(runs.map((run) => (isWord(run) ? run : `[^\\p{L}\\p{N}]{0,${run.length}}`)).join(''), 'gu');
}

/** Values that must appear in no output or log, each with the name that stands for it. */
export class Secrets {
  private names = new Map<string, string>();
  private readonly byName = new Map<string, string>();
  private patterns: { name: string; length: number; pattern: RegExp; inFileName?: RegExp }[] = [];
  private urlParameters?: RegExp;
  private beforeFlows?: { names: Secrets['names']; patterns: Secrets['patterns'] };

  get isEmpty(): boolean {
    return this.patterns.length === 0 && !this.urlParameters;
  }

  /** `expands` lets the name be typed in place of the value. */
  add(name: string, value: string, { expands = false } = {}): void {
    if (expands) this.byName.set(name, value);
    if (value === '' || this.names.has(value)) return;
    const taken = new Set(this.names.values());
    const base = name.replace(/\W|^(?=\d)/g, '_');
    let unique = base;
    for (let count = 2; taken.has(unique); count++) unique = `${base}_${count}`;
    this.names.set(value, unique);
    for (const part of credentialParts(name, value)) this.add(`${unique}_PART`, part);
    const core = value.trim();
    if (core.length < SHORTEST_HIDDEN) return;
    const characters = [...core];
    const length = Math.ceil(characters.length / Math.ceil(characters.length / LONGEST_PATTERN));
    for (let from = 0; from < characters.length; from += length) {
      const stretch = characters.slice(from, from + length).join('');
      const pattern = new RegExp(patternOf(stretch), 'g');
      this.patterns.push({ name: unique, length, pattern, inFileName: fileNamePattern(stretch) });
    }
    // One secret may be a part of another.
    this.patterns.sort((a, b) => b.length - a.length);
  }

  /** Forgets the secrets that earlier flows added. Those from before the first flow stay. */
  beginFlow(): void {
    this.beforeFlows ??= { names: this.names, patterns: this.patterns };
    this.names = new Map(this.beforeFlows.names);
    this.patterns = [...this.beforeFlows.patterns];
  }

  /** The secrets that this flow has added, for the flows that build on it. */
  ofFlow(): [name: string, value: string][] {
    return [...this.names].flatMap(([value, name]) => (this.beforeFlows?.names.has(value) ? [] : [[name, value]]));
  }

  hideUrlParameters(names: string[]): void {
    this.urlParameters = new RegExp(`([?&#](?:${names.map(escapeRegExp).join('|')})=)[^&#\\s"'<>\\\\]+`, 'gi');
  }

  expand(text: string): string {
    return this.byName.get(text) ?? text;
  }

  nameOf(value: string): string | undefined {
    return this.names.get(value);
  }

  /** The text in pieces, with each secret replaced by its name. A secret that is all of the text counts however short. */
  splitForExport(text: string): (string | { name: string })[] {
    const name = this.nameOf(text);
    return name ? [{ name }] : this.split(text);
  }

  private split(text: string, isFileName = false): (string | { name: string })[] {
    let pieces: (string | { name: string })[] = [text];
    const wanted = isFileName
      ? this.patterns.flatMap((each) => [each, { ...each, pattern: each.inFileName ?? each.pattern }])
      : this.patterns;
    for (const { name, pattern } of wanted) {
      pieces = pieces.flatMap((piece) =>
        typeof piece === 'string'
          ? piece.split(pattern).flatMap((part, at) => (at > 0 ? [{ name }, part] : [part]))
          : [piece],
      );
    }
    return pieces;
  }

  /** The browser cuts long strings in a logged object with an ellipsis, which may leave the ends of a secret. */
  private withoutCutOffEnds(text: string): string {
    const parts = text.split('…');
    for (const [value, name] of parts.length > 1 ? this.names : []) {
      for (let length = Math.min(value.length - 1, LONGEST_PATTERN); length >= SHORTEST_HIDDEN; length--) {
        parts.forEach((part, at) => {
          if (at > 0 && part.startsWith(value.slice(-length))) part = `[secret:${name}]${part.slice(length)}`;
          parts[at] =
            at < parts.length - 1 && part.endsWith(value.slice(0, length))
              ? `${part.slice(0, -length)}[secret:${name}]`
              : part;
        });
      }
    }
    return parts.join('…');
  }

  redact(text: string, { isFileName = false } = {}): string {
    const hidden = this.split(this.withoutCutOffEnds(text), isFileName)
      .map((piece) => (typeof piece === 'string' ? piece : `[secret:${piece.name}]`))
      .join('');
    return (this.urlParameters ? hidden.replace(this.urlParameters, '$1[redacted]') : hidden).toWellFormed();
  }

  redactDeep<Value>(value: Value): Value {
    if (typeof value === 'string') return this.redact(value) as Value;
    if (typeof value === 'number' && this.names.has(String(value))) return this.redact(String(value)) as Value;
    if (Array.isArray(value)) return value.map((item: unknown) => this.redactDeep(item)) as Value;
    if (typeof value !== 'object' || value === null) return value;
    const safeKey = (key: string): string => (FIELD_NAMES.has(key) ? key : this.redact(key));
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [safeKey(key), this.redactDeep(item)]),
    ) as Value;
  }
}
