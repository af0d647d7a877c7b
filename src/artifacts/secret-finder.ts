import { base64Forms, patternOf } from './spellings';

/** A shorter value would be found all over ordinary text. It is still kept out of exports. */
export const SHORTEST_HIDDEN = 4;
/** The pattern grows with the value; of a longer one, each stretch of this size is hidden by itself. */
const LONGEST_PATTERN = 200;
const MARKER = /\[secret:\w+\]/g;
/** Letters and digits are written alike in every escaping, so four in a row tell where a secret may be. */
const ANCHOR = /[a-z\d]{4}(?=[a-z\d]{0,2}(?![a-z\d]))/gi;
const FILTER_SIZE = 1 << 20;

export interface Found {
  from: number;
  to: number;
  name: string;
}

interface Stretch {
  name: string;
  text: string;
  pattern?: RegExp;
}

export function stretchesOf(value: string): string[] {
  if (value.length < SHORTEST_HIDDEN) return [];
  const characters = [...value];
  const count = Math.ceil(characters.length / LONGEST_PATTERN);
  const edge = (at: number): number => Math.round((at * characters.length) / count);
  return Array.from({ length: count }, (_, at) => characters.slice(edge(at), edge(at + 1)).join(''));
}

/** The last four characters, seven bits each. */
function rolled(key: number, code: number): number {
  return ((key << 7) | (code & 0x7f)) & 0xfffffff;
}

function slotOf(key: number): number {
  return Math.imul(key, 0x9e3779b1) >>> 12;
}

/** Finds any number of secrets in one pass over a text, and compiles a pattern only for those that may be there. */
export class SecretFinder {
  private readonly anchored = new Map<number, Stretch[]>();
  private readonly filter = new Uint8Array(FILTER_SIZE);
  private readonly unanchored: Stretch[] = [];

  constructor(namesByValue: Map<string, string>) {
    for (const [value, name] of namesByValue)
      for (const text of [value.trim(), ...base64Forms(value.trim())].flatMap(stretchesOf)) this.add({ name, text });
  }

  find(text: string): Found[] {
    const candidates = new Set(this.unanchored);
    for (let [at, key] = [0, 0]; at < text.length; at++) {
      key = rolled(key, text.charCodeAt(at));
      if (this.filter[slotOf(key)]) for (const stretch of this.anchored.get(key) ?? []) candidates.add(stretch);
    }
    const matches = [...candidates].flatMap((stretch) =>
      placesOf((stretch.pattern ??= new RegExp(patternOf(stretch.text), 'g')), text, stretch.name),
    );
    if (matches.length === 0) return matches;
    // A text may come by twice, and the password may be "secret".
    const ordered = [...placesOf(MARKER, text, ''), ...matches].sort((a, b) => a.from - b.from || b.to - a.to);
    const found: Found[] = [];
    for (const match of ordered) {
      const end = found.at(-1)?.to ?? 0;
      if (match.to > end) found.push({ ...match, from: Math.max(match.from, end) });
    }
    return found.filter(({ name }) => name);
  }

  private add(stretch: Stretch): void {
    // Tokens of one kind begin alike, and some end alike.
    const keys = (stretch.text.match(ANCHOR) ?? []).map((anchor) => Buffer.from(anchor).reduce(rolled, 0));
    const crowd = (key: number): number => this.anchored.get(key)?.length ?? 0;
    const [key] = keys.reverse().sort((a, b) => crowd(a) - crowd(b));
    if (key === undefined) return void this.unanchored.push(stretch);
    this.filter[slotOf(key)] = 1;
    if (!this.anchored.get(key)?.push(stretch)) this.anchored.set(key, [stretch]);
  }
}

function placesOf(pattern: RegExp, text: string, name: string): Found[] {
  return Array.from(text.matchAll(pattern), ({ 0: match, index }) => ({ from: index, to: index + match.length, name }));
}
