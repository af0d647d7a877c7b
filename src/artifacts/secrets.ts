import { escapeRegExp } from '../syntax/url-pattern';
import { credentialParts } from './credential-parts';
import { SecretFinder, SHORTEST_HIDDEN, stretchesOf, type Found } from './secret-finder';
import type { Named } from './secret-names';
import { refuseUnknownSecret } from './unknown-secret';

const LONGEST_CUT_END = 200;
/** A site may hand out a new cookie with each answer. */
const MOST_OVERHEARD = 20_000;

/** Our own JSON keeps its shape even if a password is "text" or "message". */
const FIELD_NAMES = new Set(
  `result text notes label code message expected actual images baseline diff url title status index current name value
  level type line time method failure durationMs width height domain path expires httpOnly secure sameSite pattern
  command description inputSchema requestHeaders responseHeaders removed tools`.split(/\s+/),
);

/** A browser replaces or drops punctuation in the name of a download, so any will do between the words. */
function fileNamePattern(text: string): RegExp | undefined {
  const runs = text.match(/[\p{L}\p{N}]+|[^\p{L}\p{N}]+/gu)!;
  const isWord = (run: string): boolean => /^[\p{L}\p{N}]/u.test(run);
  if (runs.filter(isWord).join('').length < SHORTEST_HIDDEN) return undefined;
  return new RegExp(runs.map((run) => (isWord(run) ? run : `[^\\p{L}\\p{N}]{0,${run.length}}`)).join(''), 'gu');
}

export function markerOf(name: string): string {
  return `[secret:${name.replace(/\W|^(?=\d)/g, '_')}]`;
}

/** Values that must appear in no output or log, each with the name that stands for it. */
export class Secrets {
  private names = new Map<string, string>();
  private readonly byName = new Map<string, string>();
  /** Names by value, of what only files must not hold. */
  private overheard = new Map<string, string>();
  private finder?: SecretFinder;
  private urlParameters?: RegExp;
  private beforeFlows?: Secrets['names'];
  private readonly counts = new Map<string, number>();
  private taken = new Set<string>();
  private lastKeyed?: string;
  private draft?: string;

  /** `expands` lets the name be typed in place of the value. */
  add(name: string, value: string, { expands = false } = {}): void {
    if (expands) this.byName.set(name, value);
    if (value === this.draft) this.draft = undefined;
    if (value === '' || this.names.has(value)) return;
    const base = name.replace(/\W|^(?=\d)/g, '_');
    let [unique, count] = [base, this.counts.get(base) ?? 1];
    while (this.taken.has(unique)) unique = `${base}_${++count}`;
    this.counts.set(base, count);
    this.taken.add(unique);
    this.names.set(value, unique);
    this.finder = undefined;
    for (const part of credentialParts(name, value)) this.add(`${unique}_PART`, part);
  }

  addAll(secrets: Named[]): this {
    for (const [name, value] of secrets) this.add(name, value);
    return this;
  }

  /** What a password field holds after a key. It takes the place of what it held before, which was only a beginning. */
  addKeyed(value: string): void {
    const last = this.lastKeyed;
    if (last !== undefined && (value.startsWith(last) || last.slice(0, -1) === value)) this.remove(last);
    this.lastKeyed = this.names.has(value) ? undefined : value;
    this.add('PASSWORD', value);
  }

  /** What a person is still typing into a password field. It is a secret only until the next call of this. */
  setDraft(value: string | undefined): void {
    if (this.draft !== undefined) this.remove(this.draft);
    const isNew = value !== undefined && !this.names.has(value);
    if (isNew) this.add('PASSWORD', value);
    this.draft = isNew ? value : undefined;
  }

  private remove(value: string): void {
    this.taken.delete(this.names.get(value)!);
    this.names.delete(value);
    this.counts.clear();
    this.finder = undefined;
  }

  /** Notes what a site has handed out, such as cookies and tokens. A command that asks for one still prints it. */
  overhear(secrets: Named[]): void {
    for (const [name, value] of secrets) if (!this.overheard.has(value)) this.overheard.set(value, name.toUpperCase());
  }

  /** These secrets and the overheard ones: all that is kept out of recordings, evidence and reports. */
  forFiles(): Secrets {
    const all = new Secrets();
    [all.names, all.taken, all.urlParameters] = [new Map(this.names), new Set(this.taken), this.urlParameters];
    for (const [value, name] of this.overheard) all.add(name, value);
    this.overheard = new Map([...this.overheard].slice(-MOST_OVERHEARD));
    return all;
  }

  /** These secrets and the overheard ones, as a list. */
  known(): Named[] {
    return [...this.names, ...this.overheard].map(([value, name]) => [name, value]);
  }

  /** Forgets the secrets that earlier flows added. Those from before the first flow stay. */
  beginFlow(): void {
    this.setDraft(undefined);
    this.beforeFlows ??= this.names;
    this.names = new Map(this.beforeFlows);
    this.taken = new Set(this.names.values());
    this.counts.clear();
    this.overheard.clear();
    this.finder = this.lastKeyed = undefined;
  }

  get values(): string[] {
    return [...this.names.keys()];
  }

  /** The secrets that this flow has added, for the flows that build on it. */
  ofFlow(): Named[] {
    return [...this.names].flatMap(([value, name]) => (this.beforeFlows?.has(value) ? [] : [[name, value]]));
  }

  hideUrlParameters(names: string[]): void {
    this.urlParameters = new RegExp(`([?&#](?:${names.map(escapeRegExp).join('|')})=)[^&#\\s"'<>\\\\]+`, 'gi');
  }

  expand(text: string): string {
    refuseUnknownSecret(text, [...this.byName.keys()]);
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

  /** The places of the secrets in a text, in order. */
  find(text: string): Found[] {
    return this.names.size === 0 ? [] : (this.finder ??= new SecretFinder(this.names)).find(text);
  }

  private split(text: string): (string | { name: string })[] {
    const found = this.find(text);
    const pieces = found.flatMap(({ from, name }, at) => [text.slice(found[at - 1]?.to ?? 0, from), { name }]);
    return [...pieces, text.slice(found.at(-1)?.to ?? 0)];
  }

  private splitFileName(text: string): (string | { name: string })[] {
    let pieces = this.split(text);
    for (const [value, name] of [...this.names].sort(([a], [b]) => b.length - a.length)) {
      for (const pattern of stretchesOf(value.trim()).flatMap((stretch) => fileNamePattern(stretch) ?? []))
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
      if (!text.includes(value.slice(0, SHORTEST_HIDDEN)) && !text.includes(value.slice(-SHORTEST_HIDDEN))) continue;
      for (let length = Math.min(value.length - 1, LONGEST_CUT_END); length >= SHORTEST_HIDDEN; length--) {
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
    const whole = this.withoutCutOffEnds(text);
    const hidden = (isFileName ? this.splitFileName(whole) : this.split(whole))
      .map((piece) => (typeof piece === 'string' ? piece : `[secret:${piece.name}]`))
      .join('');
    return this.withoutUrlParameters(hidden).toWellFormed();
  }

  withoutUrlParameters(text: string): string {
    return this.urlParameters ? text.replace(this.urlParameters, '$1[redacted]') : text;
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
