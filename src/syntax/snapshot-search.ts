import { escapeRegExp } from './url-pattern';

/** A snapshot does not tell a `<span>` from a `<div>`, so `generic` has to count. */
const INLINE_ROLES = new Set(
  'text link strong emphasis code generic mark superscript subscript deletion insertion time term button'.split(' '),
);
const NODE = /^(\s*)- ('?)(\/?\w+)(?: ("(?:[^"\\]|\\.)*"|\/.*?\/))?(?: \[[^\]]*\])*\2(?:: (.*)|:)?$/;
/** Stands between two elements, where the snapshot has dropped the space if there was one. */
const SEAM = '\0';

interface Piece {
  line: number;
  text: string;
}

const unquote = (text: string): string => text.replace(/^"(.*)"$/, '$1').replace(/\\(["\\])/g, '$1');

/** The stretches of text that no block interrupts, each in the pieces that the snapshot's lines make of it. */
function runsOf(lines: string[]): Piece[][] {
  const runs: Piece[][] = [[]];
  const open: { indent: number; isBlock: boolean; name?: Piece }[] = [];
  const closeDownTo = (indent: number): void => {
    while (open.length > 0 && open.at(-1)!.indent >= indent) {
      const { name, isBlock } = open.pop()!;
      if (name) runs.at(-1)!.push(name);
      if (isBlock) runs.push([]);
    }
  };
  lines.forEach((line, at) => {
    const [, indent = '', quote, role = '/', name, text] = NODE.exec(line) ?? [];
    if (role.startsWith('/')) return;
    closeDownTo(indent.length);
    const isBlock = !INLINE_ROLES.has(role);
    if (isBlock) runs.push([]);
    const own = text ?? (quote ? name?.replaceAll("''", "'") : name);
    // A name repeats the text of the children, so it counts only where they have none.
    if (own) for (const ancestor of open) ancestor.name = undefined;
    open.push({ indent: indent.length, isBlock, name: own ? { line: at, text: unquote(own) } : undefined });
  });
  closeDownTo(0);
  return runs.filter((run) => run.length > 1);
}

function acrossSeams(text: string): RegExp {
  const words = text.trim().split(/\s+/);
  const source = words.map((word) => [...word].map(escapeRegExp).join(`${SEAM}?`)).join(`[\\s${SEAM}]+`);
  return new RegExp(source, 'gi');
}

/** The lines of each match that takes more than one piece of the run. */
function matchesInRun(run: Piece[], pattern: RegExp, seamBefore: (text: string) => string): number[][] {
  let whole = '';
  const spans = run.map(({ line, text }) => {
    whole += (whole && seamBefore(text)) + text;
    return { line, from: whole.length - text.length, to: whole.length };
  });
  let first = 0;
  return [...whole.matchAll(pattern)]
    .map(({ index, 0: found }) => {
      while (spans[first] && spans[first]!.to <= index) first++;
      let end = first;
      while (spans[end] && spans[end]!.from < index + found.length) end++;
      return spans.slice(first, end);
    })
    .filter((touched) => touched.length > 1)
    .map((touched) => touched.map(({ line }) => line));
}

/** Each match as the numbers of its lines, in the order of the page. One that crosses inline elements has several. */
export function searchSnapshot(lines: string[], wanted: string | RegExp): number[][] {
  const isText = typeof wanted === 'string';
  const needle = isText ? wanted.toLowerCase().replace(/\s+/g, ' ') : '';
  const plain = (line: string): string =>
    line
      .replace(/ \[(ref|cursor)=\w+\]/g, '')
      .replace(/\\(["\\])/g, '$1')
      .toLowerCase();
  const holds = lines.map((line) => (isText ? plain(line).includes(needle) : wanted.test(line)));
  const pattern = isText ? acrossSeams(wanted) : new RegExp(wanted, `${wanted.flags}g`);
  const seamBefore = (text: string): string => (isText ? SEAM : /^[.,;:!?)]/.test(text) ? '' : ' ');
  const isUnderAMatch = underAny(lines, holds);
  const across = runsOf(lines)
    .flatMap((run) => matchesInRun(run, pattern, seamBefore))
    // A greedy pattern would otherwise grow from a line that matches by itself to the end of its paragraph.
    .filter((match) => isText || !match.some((at) => holds[at]))
    // A heading or a link whose name holds the text is the same match as its children.
    .filter(([first]) => !isUnderAMatch[first!]);
  return [...holds.flatMap((found, at) => (found ? [[at]] : [])), ...across].sort((a, b) => a[0]! - b[0]!);
}

/** For each line, whether one of its ancestors is marked. */
function underAny(lines: string[], marked: boolean[]): boolean[] {
  let markedIndent = Infinity;
  return lines.map((line, at) => {
    const indent = line.search(/\S/);
    if (indent > markedIndent) return true;
    markedIndent = marked[at] ? indent : Infinity;
    return false;
  });
}
