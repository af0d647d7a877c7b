import type { PhrasingContent } from 'mdast';

export type Redact = (text: string) => string;

export interface Marks {
  url?: string;
  strong?: boolean;
  emphasis?: boolean;
  delete?: boolean;
  code?: boolean;
}

/** A stretch of a paragraph in one style. */
export interface Run extends Marks {
  text: string;
  image?: string;
  isControl?: boolean;
}

/** A control's brackets are ours, so unlike the page's they are not escaped. */
export interface Control {
  type: 'control';
  value: string;
}

declare module 'mdast' {
  interface PhrasingContentMap {
    control: Control;
  }
  interface RootContentMap {
    control: Control;
  }
}

const NESTING = ['url', 'strong', 'emphasis', 'delete', 'code'] as const;
const MARGIN = '\f';
const isText = (run: Run): boolean => run.image === undefined && !run.isControl;

/** Collapses white space as a browser does. A space keeps only the marks that both of its neighbours have. */
function tidy(runs: Run[]): Run[] {
  const tidied: Run[] = [];
  let owed = '';
  // Reading the end of a text that is still growing would copy all of it, for each word.
  let lastWords = '';
  const add = (run: Run): void => {
    const last = tidied.at(-1);
    if (last && isText(last) && isText(run) && NESTING.every((mark) => last[mark] === run[mark])) last.text += run.text;
    else tidied.push({ ...run });
  };
  const addWords = (run: Run): void => {
    const last = tidied.at(-1);
    const isAtPunctuation = /^[.,;:!?)\]]/.test(run.text) || /[([]$/.test(lastWords);
    if (owed === MARGIN) owed = isAtPunctuation ? '' : ' ';
    if (last && (owed || last.isControl || run.isControl)) {
      const shared = NESTING.filter((mark) => last[mark] === run[mark] && !(mark === 'code' && owed === '\n'));
      add({ ...Object.fromEntries(shared.map((mark) => [mark, run[mark]])), text: owed || ' ' });
    }
    owed = '';
    lastWords = run.text;
    add(run);
  };
  for (const run of runs) {
    if (!isText(run)) addWords(run);
    else
      for (const [piece] of run.text.replace(/[\u00ad\u200b]/g, '').matchAll(/\s+|\S+(?: \S+){0,100}/g)) {
        if (/\S/.test(piece)) addWords({ ...run, text: piece });
        else if (piece.includes('\n')) owed = '\n';
        else if (owed === '' || owed === MARGIN) owed = piece === MARGIN ? MARGIN : ' ';
      }
  }
  return tidied;
}

/** Markup in the middle of a secret would keep it from being recognised, so such a paragraph loses its markup. */
function withoutSecrets(runs: Run[], redact: Redact): Run[] {
  const address = (url?: string): string | undefined => url && redact(url);
  const each = runs.map((run) => ({
    ...run,
    text: redact(run.text),
    url: address(run.url),
    image: address(run.image),
  }));
  if (runs.length === 1) return each;
  const whole = redact(runs.map((run) => run.text).join(''));
  return whole === each.map((run) => run.text).join('') ? each : [{ text: whole }];
}

function leaves(run: Run): PhrasingContent[] {
  if (run.image !== undefined) return [{ type: 'image', url: run.image, alt: run.text }];
  if (run.isControl) return [{ type: 'control', value: run.text }];
  if (run.code) return [{ type: 'inlineCode', value: run.text }];
  return (run.text.match(/\n|[^\n]+/g) ?? []).map((value) =>
    value === '\n' ? { type: 'break' } : { type: 'text', value },
  );
}

const isLetter = (character = ''): boolean => /[^\s\p{P}\p{S}]/u.test(character);

/** Markdown cannot begin or end emphasis between a letter and punctuation. */
function canBeMarked(runs: Run[], before?: string, after?: string): boolean {
  const fits = (inner: Run, edge: number, outer?: string): boolean =>
    !isLetter(outer) || (isText(inner) && !inner.code && isLetter(inner.text.at(edge)));
  return runs.some(({ text }) => isLetter(text)) && fits(runs[0]!, 0, before) && fits(runs.at(-1)!, -1, after);
}

/** Splits off the spaces at both ends, which must stand outside of emphasis. */
function trimmed(runs: Run[]): [before: string, inner: Run[], after: string] {
  const inner = runs.map((run) => ({ ...run }));
  const take = (run: Run, edge: RegExp): string => {
    const space = (isText(run) && edge.exec(run.text)?.[0]) || '';
    if (space) run.text = run.text.replace(edge, '');
    return space;
  };
  const [before, after] = [take(inner[0]!, /^\s+/), take(inner.at(-1)!, /\s+$/)];
  return [before, inner.filter((run) => run.text || !isText(run)), after];
}

function nest(runs: Run[], depth: number): PhrasingContent[] {
  const mark = NESTING[depth]!;
  if (mark === 'code') return withTextsJoined(runs.flatMap(leaves));
  const nodes: PhrasingContent[][] = [];
  for (let from = 0, to = 0; from < runs.length; from = to) {
    const value = runs[from]![mark];
    while (to < runs.length && runs[to]![mark] === value) to++;
    const group = runs.slice(from, to);
    if (!value) nodes.push(nest(group, depth + 1));
    else if (mark === 'url') nodes.push([{ type: 'link', url: value as string, children: nest(group, depth + 1) }]);
    else {
      const [before, inner, after] = trimmed(group);
      const children = nest(inner, depth + 1);
      const fits = canBeMarked(inner, before || runs[from - 1]?.text.at(-1), after || runs[to]?.text[0]);
      nodes.push(leaves({ text: before }), fits ? [{ type: mark, children }] : children, leaves({ text: after }));
    }
  }
  return withTextsJoined(nodes.flat());
}

/** What needs an escape depends on its neighbours, as with the two halves of `1.` or `&amp;`. */
function withTextsJoined(nodes: PhrasingContent[]): PhrasingContent[] {
  const joined: PhrasingContent[] = [];
  for (const node of nodes) {
    const last = joined.at(-1);
    if ((node.type === 'text' || node.type === 'inlineCode') && last?.type === node.type) last.value += node.value;
    else joined.push(node);
  }
  return joined;
}

export function phrases(runs: Run[], redact: Redact): PhrasingContent[] {
  return nest(withoutSecrets(tidy(runs), redact), 0);
}
