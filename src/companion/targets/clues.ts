// Reads the names and words out of a selector, and writes it again with one of them changed.
import { chainParts } from '../../syntax/selector';
import type { NearName, Sought } from './near-names.page';

export interface Clue extends Sought {
  /** The role that the target asks for. */
  role?: string;
  /** The whole selector, with this name in the clue's place. */
  mended(name: NearName): string;
}

const IDENTIFIERS = ['id', 'name', 'data-testid', 'class'];
const WORDS = ['text', 'label', 'placeholder', 'role', 'alt', 'title'];
const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const IN_CSS = new RegExp(
  [
    String.raw`(?<mark>[#.])(?<name>[\p{L}\p{N}_-]+)`,
    String.raw`\[(?<attribute>[\w-]+)(?<operator>[*^$~|]?=)(?<value>${STRING}|[^\]\s]+)\s*[is]?\]`,
    String.raw`:(?<pseudo>has-text|text|text-is)\((?<text>${STRING})\)`,
    String.raw`(?<![\w:-])(?<tag>[a-z]\w*-[\w-]+)`,
    STRING,
  ].join('|'),
  'gu',
);
const IN_ENGINE = new RegExp(
  String.raw`^(?<head>internal:(?<engine>text|label|has-text)=|internal:(?:attr|testid)=\[(?<attribute>[\w-]+)=|(?:internal:)?role=(?<role>\w+).*?\[name=)(?<value>${STRING})(?<tail>.*)$`,
  's',
);

const quoted = (text: string): string => JSON.stringify(text);
const unquoted = (text: string): string => (/^["']/.test(text) ? text.slice(1, -1).replace(/\\(.)/g, '$1') : text);

function inCss({ source, value }: NearName): string {
  if (source === 'tag') return value;
  const mark = { id: '#', class: '.' }[source];
  if (mark && /^[a-z_][\w-]*$/i.test(value)) return mark + value;
  return `[${source}${source === 'class' ? '~' : ''}=${quoted(value)}]`;
}

/** A part of a chain that finds the name where it stands. `exact` sets it apart from longer ones. */
function asPart(name: NearName, exact: boolean): string {
  const words = quoted(name.value) + (exact ? 's' : 'i');
  if (name.source === 'role') return `internal:role=${name.role}[name=${words}]`;
  if (name.source === 'text' || name.source === 'label') return `internal:${name.source}=${words}`;
  if (name.source === 'data-testid') return `internal:testid=[data-testid=${quoted(name.value)}s]`;
  return WORDS.includes(name.source) ? `internal:attr=[${name.source}=${words}]` : inCss(name);
}

function clue(source: string, value: string, mended: Clue['mended'], movable = true): Clue {
  const family = [IDENTIFIERS, WORDS].find((each) => movable && each.includes(source)) ?? [];
  return { source, value, others: family.filter((each) => each !== source), mended };
}

function cluesInCss(css: string): Clue[] {
  return [...css.matchAll(IN_CSS)].flatMap(({ 0: piece, index, groups }) => {
    const { mark, name, attribute, operator, value, pseudo, text, tag } = groups!;
    const put = (other: string): string => css.slice(0, index) + other + css.slice(index + piece.length);
    if (name) return clue(mark === '#' ? 'id' : 'class', name, (near) => put(inCss(near)));
    if (tag) return clue('tag', tag, (near) => put(near.value));
    if (text) return clue('text', unquoted(text), (near) => put(`:${pseudo}(${quoted(near.value)})`), false);
    if (!attribute) return [];
    const movable = operator === '=' && IDENTIFIERS.includes(attribute);
    return clue(attribute, unquoted(value!), (near) => put(inCss(near)), movable);
  });
}

function cluesInPart(part: string, exact: boolean): Clue[] {
  const { head, engine, attribute, role, value, tail } = IN_ENGINE.exec(part)?.groups ?? {};
  if (head) {
    const source = role ? 'role' : (attribute ?? engine!.replace('has-', ''));
    const mended = (near: NearName): string =>
      near.source === source && near.role === role && (!exact || engine === 'has-text')
        ? head + quoted(near.value) + tail!
        : asPart(near, exact);
    return [{ ...clue(source, unquoted(value!), mended, engine !== 'has-text'), role }];
  }
  const text = /^text\s*=\s*([^/].*)$/s.exec(part)?.[1] ?? (/^["']/.test(part) ? part : undefined);
  if (text !== undefined) {
    const written = (words: string): string => (exact || /^["'/]|>>/.test(words) ? quoted(words) : words);
    const mended = (near: NearName): string =>
      near.source === 'text' ? `text=${written(near.value)}` : asPart(near, exact);
    return [clue('text', unquoted(text), mended)];
  }
  const [, named, identifier] = /^(id|data-testid|data-test-id|data-test)=(.+)$/s.exec(part) ?? [];
  if (named) return [clue(named, unquoted(identifier!), inCss)];
  return /^(?!css=)[\w:-]+\s*=|^\(*\/|^\.\./.test(part) ? [] : cluesInCss(part);
}

export function cluesIn(selector: string, exact = false): Clue[] {
  const parts = chainParts(selector);
  return parts.flatMap((part, at) =>
    cluesInPart(part, exact).map((each) => ({
      ...each,
      mended: (name: NearName) => parts.with(at, each.mended(name)).join(' >> '),
    })),
  );
}

/** The element that the selector ends in, without what it says of its surroundings, and then without its tag. */
export function endsOf(selector: string): string[] {
  const last = chainParts(selector).at(-1)!;
  if (cluesIn(last).length === 0 || last.startsWith('internal:has-text')) return [];
  const isCss = !/^([\w:-]+\s*=|["'])/.test(last);
  const masked = last.replace(new RegExp(String.raw`${STRING}|\[[^\]]*\]|\([^)]*\)`, 'g'), (all) =>
    'x'.repeat(all.length),
  );
  if (isCss && masked.includes(',')) return [];
  const end = isCss ? last.slice(masked.search(/[^\s>+~]*$/)) : last;
  const ends = [end, isCss ? end.replace(/^\w+(?=[#.[])/, '') : end];
  return [...new Set(ends)].filter((each) => each !== selector && cluesIn(each).length > 0);
}
