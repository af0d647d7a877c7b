import { forLog, oneLine } from '../../protocol/outcome';
import type { FlowFailure, FlowRun, Place } from '../run';

type Failed = Pick<FlowRun, 'failure'> & Partial<Pick<FlowRun, 'failures'>>;

const [AROUND_MARK, LONGEST_MARK] = [60, 100];
const WIDE =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u303f\u30fc\uff01-\uff60]/u;

/** A failure that belongs to no line, such as a browser that did not start, has no place. */
export function failuresOf({ failure, failures = [] }: Failed): FlowFailure[] {
  return failures.length > 0 || !failure ? failures : [{ error: failure, soft: false, at: [] }];
}

/** The text before the cause, the cause, and the text after it, each cut to a length that can be read. */
export function excerpt({ source, mark = [0, source.length] }: Place): [string, string, string] {
  const cut = (text: string, most: number): string => (text.length > most ? `${text.slice(0, most)}…` : text);
  const before = source.slice(0, mark[0]);
  return [
    before.length > AROUND_MARK ? `…${before.slice(-AROUND_MARK)}` : before,
    cut(source.slice(...mark), LONGEST_MARK),
    cut(source.slice(mark[1]), AROUND_MARK),
  ].map((part) => part.toWellFormed()) as [string, string, string];
}

/** A failure's first line, which is `file:line: message`, and the lines that follow it. */
export function splitMessage({ error: { message }, at }: FlowFailure): [string, string[]] {
  const [first = '', ...rest] = message.split('\n');
  const places = at.map(({ file, line }) => `${file}:${line}: `);
  return [places.some((place) => first.startsWith(place)) ? first : (places[0] ?? '') + first, rest];
}

function columns(text: string): number {
  const characters = [...new Intl.Segmenter().segment(text)];
  return characters.reduce((sum, { segment }) => sum + (WIDE.test(segment) ? 2 : 1), 0);
}

function sourceLines(at: Place[]): string[] {
  const gutter = ' '.repeat(Math.max(...at.map(({ line }) => String(line).length)));
  return at.flatMap((place, depth) => {
    // Escaped here, so that the carets are measured on what is shown.
    const [before = '', cause = '', after] = excerpt(place).map((part) => forLog(oneLine(part)).replaceAll('\t', ' '));
    return [
      `${gutter}--> ${depth > 0 ? 'run from ' : ''}${oneLine(place.file)}:${place.line}`,
      `${String(place.line).padStart(gutter.length)} | ${before}${cause}${after}`,
      ...(depth > 0 ? [] : [`${gutter} | ${' '.repeat(columns(before))}${'^'.repeat(columns(cause) || 1)}`]),
    ];
  });
}

/** What else went wrong before a failure, in lists with their headings. */
export function sceneParts({ scene }: FlowFailure): [heading: string, lines: string[]][] {
  const parts = { 'Before it, in the browser': scene?.troubles, 'Meanwhile, the app printed': scene?.printed };
  return Object.entries(parts).flatMap(([heading, lines]) => (lines?.length ? [[heading, lines]] : []));
}

/** One failure: its `file:line: message`, the line with the cause marked, the `run` lines that led there, and the details. */
function explainFailure(failure: FlowFailure): string {
  const { at, scene } = failure;
  const [first, rest] = splitMessage(failure);
  const beside = sceneParts(failure).flatMap(([heading, lines]) => [
    `${heading}:`,
    ...lines.map((line) => forLog(`  ${line}`)),
  ]);
  const picture = scene?.screenshot ? [`the page at this line: ${scene.screenshot}`] : [];
  return [first, ...(at.length > 0 ? sourceLines(at) : []), ...rest, ...beside, ...picture].join('\n');
}

/** Every failure of a run, in the order in which they happened. */
export function explainRun(run: Failed): string {
  return failuresOf(run).map(explainFailure).join('\n\n');
}
