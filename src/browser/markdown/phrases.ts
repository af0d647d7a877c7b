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
  const add = (run: Run): void => {
    const last = tidied.at(-1);
    if (last && isText(last) && isText(run) && NESTING.every((mark) => last[mark] === run[mark])) last.text += run.text;
    else tidied.push({ ...run });
  };
  const addWords = (run: Run): void => {
    const last = tidied.at(-1);
    const isAtPunctuation = /^[.,;:!?)\]]/.test(run.text) || /[([]$/.test(last?.text.at(-1) ?? '');
    if (owed === MARGIN) owed = isAtPunctuation ? '' : ' ';
    if (last && (owed || last.isControl || run.isControl)) {
      const shared = NESTING.filter((mark) => last[mark] === run[mark] && !(mark === 'code' && owed === '\n'));
      add({ ...Object.fromEntries(shared.map((mark) => [mark, run[mark]])), text: owed || ' ' });
    }
    owed = '';
    add(run);
  };
  for (const run of runs) {
    if (!isText(run)) addWords(run);
    else
      for (const [piece] of run.text.replace(/[\u00ad\u200b]/g, '').matchAll(/\s+|\S+/g)) {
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
  return run.text.split(/(\n)/).map((value) => (value === '\n' ? { type: 'break' } : { type: 'text', value }));
}

/** Markdown cannot begin or end emphasis between a letter and punctuation. */
function canBeMarked(runs: Run[], from: number, to: number): boolean {
  const isLetter = (character = ''): boolean => /[^\s\p{P}\p{S}]/u.test(character);
  const fits = (inner: Run, edge: number, outer?: string): boolean =>
    !isLetter(outer) || (isText(inner) && !inner.code && isLetter(inner.text.at(edge)));
  return fits(runs[from]!, 0, runs[from - 1]?.text.at(-1)) && fits(runs[to - 1]!, -1, runs[to]?.text[0]);
}

function nest(runs: Run[], depth: number): PhrasingContent[] {
  const mark = NESTING[depth]!;
  if (mark === 'code') return runs.flatMap(leaves).filter((leaf) => leaf.type !== 'text' || leaf.value);
  const nodes: PhrasingContent[][] = [];
  for (let from = 0, to = 0; from < runs.length; from = to) {
    const value = runs[from]![mark];
    while (to < runs.length && runs[to]![mark] === value) to++;
    const children = nest(runs.slice(from, to), depth + 1);
    if (value && mark === 'url') nodes.push([{ type: 'link', url: value as string, children }]);
    else if (value && mark !== 'url' && canBeMarked(runs, from, to)) nodes.push([{ type: mark, children }]);
    else nodes.push(children);
  }
  return nodes.flat();
}

export function phrases(runs: Run[], redact: Redact): PhrasingContent[] {
  return nest(withoutSecrets(tidy(runs), redact), 0);
}
