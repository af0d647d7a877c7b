import type { FlowFailure } from '../../flows/flow-run';
import type { Step } from '../../flows/step';
import { placeOf } from '../../flows/ways';
import { shellQuote } from '../../system/shell-quote';

/** What to type after a failure. `next` is not the failed line if that was found out only later. */
export function adviceOn({ at: [place] }: FlowFailure, next: Step | undefined, typed: string): string {
  const program = typed.replace(/ debug$/, '');
  const failed = `${place!.file}:${place!.line}`;
  const rows: [words: string, does: string][] = [
    ['snapshot', 'shows the page, which is kept; every other command works too'],
  ];
  if (next) rows.push(['debug --continue', `goes on from ${placeOf(next)}, once you have mended and saved it`]);
  if (!next || placeOf(next) !== failed)
    rows.push([`debug --continue --from ${shellQuote(failed)}`, 'runs the failed line again']);
  rows.push(['stop', 'cleans up and ends the app']);
  const width = Math.max(...rows.map(([words]) => words.length));
  return ['Next:', ...rows.map(([words, does]) => `  ${program} ${words.padEnd(width)}  # ${does}`)].join('\n');
}
