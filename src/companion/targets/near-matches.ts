// For a target that has matched nothing: the same target with one slip mended, where that does match.
import type { Frame } from 'playwright-core';
import { LIMITS } from '../../protocol/limits';
import { hasRepeatingPattern, isLocatorSyntax, refOf } from '../../syntax/target';
import { ignore } from '../../system/errors';
import { within } from '../../system/time';
import { exchange, type ResultOf } from '../page-calls/page-code';
import { worldOf } from '../page-calls/worlds';
import { selectorOf } from '../playwright/own-world';
import type { Task } from '../session/task';
import { cluesIn, endsOf, type Clue } from './clues';
import type { NearName } from './near-names.page';
import { locatorIn, reading, survey, total } from './survey';

const MOST_CLUES = 6;
const MOST_FRAMES = 10;
const MOST_TRIED = 12;
/** What is drawn as one of these is often another. */
const ALIKE_ROLES = [
  /^(button|link|tab|menuitem\w*|option|treeitem)$/,
  /^(textbox|searchbox|combobox|spinbutton|listbox|slider)$/,
  /^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/,
  /^(dialog|alertdialog)$/,
];

interface Guess {
  /** The first that has one match counts. */
  selectors: string[];
  distance: number;
  /** It has dropped a part of the target, so it says too little to pick one of several. */
  loose?: boolean;
}

/** Gives what has been found when the time is up. With `several`, a suggestion may match any number of elements. */
export async function nearMatches(task: Task, target: string, several = false): Promise<string[] | undefined> {
  if (refOf(target) || hasRepeatingPattern(target)) return undefined;
  const found = new Map<string, string>();
  const until = performance.now() + LIMITS.nearMatchesMs;
  const search = async (): Promise<void> => {
    const selector = isLocatorSyntax(target) ? selectorOf(locatorIn(task.page.mainFrame(), target)) : target;
    const written = (mended: string): string =>
      isLocatorSyntax(target) || mended.includes('internal:') ? task.page.locator(mended).toString() : mended;
    let nearest = Infinity;
    for (const guess of (await guessesFor(task, selector)).slice(0, MOST_TRIED)) {
      // Beside a mere typo, a longer reach is only noise.
      if (found.size === LIMITS.nearMatches || guess.distance > nearest + 2) return;
      const [element, working] = (await tryOut(task, guess, written, { several, until }).catch(ignore)) ?? [];
      if (!element || found.has(element)) continue;
      found.set(element, working!);
      nearest = Math.min(nearest, guess.distance);
    }
  };
  task.allow(LIMITS.nearMatchesMs);
  await within(LIMITS.nearMatchesMs, search().catch(ignore));
  return found.size > 0 ? [...found.values()] : undefined;
}

async function guessesFor(task: Task, selector: string): Promise<Guess[]> {
  const [clues, exactClues] = [false, true].map((exact) => cluesIn(selector, exact).slice(-MOST_CLUES)) as [
    Clue[],
    Clue[],
  ];
  if (clues.length === 0) return [];
  const frames = task.tab.loadedFrames().slice(0, MOST_FRAMES);
  const answers = await Promise.all(frames.map((frame) => namesIn(frame, clues)));
  const guesses = clues.flatMap((clue, at) =>
    answers
      .flatMap((names) => names[at] ?? [])
      .filter(
        (name) =>
          fitsRole(clue, name) &&
          !(name.source === clue.source && name.role === clue.role && name.value === clue.value),
      )
      .map((name) => ({
        selectors: [...new Set([clue.mended(name), exactClues[at]!.mended(name)])],
        distance: name.distance + (clue.role && name.role !== clue.role ? 0.5 : 0),
      })),
  );
  const loosened = endsOf(selector).map((end) => ({ selectors: [end], distance: 4.5, loose: true }));
  return [...guesses, ...loosened].sort((a, b) => a.distance - b.distance);
}

function fitsRole({ role }: Clue, name: NearName): boolean {
  if (!role || role === name.role) return true;
  if (!name.role) return name.distance < 1;
  return name.distance <= 1 && ALIKE_ROLES.some((alike) => alike.test(role) && alike.test(name.role!));
}

async function namesIn(frame: Frame, clues: Clue[]): Promise<NearName[][]> {
  const request = { name: 'nearNames', args: [clues, LIMITS.nearMatchesMs / 3] };
  const ask = async (): Promise<NearName[][]> =>
    (await exchange<ResultOf<'nearNames'>>(frame, await worldOf(frame), request, { withEngine: true })).value;
  const names = await within((2 * LIMITS.nearMatchesMs) / 3, ask().catch(ignore));
  return Array.isArray(names) ? names : [];
}

/** Looks for the guess as a command would. Gives what tells its element from others, and the target that found it. */
async function tryOut(
  task: Task,
  { selectors, loose }: Guess,
  written: (selector: string) => string,
  { several, until }: { several: boolean; until: number },
): Promise<[element: string, target: string] | undefined> {
  const shown = `${selectors[0]!} >> visible=true`;
  for (const selector of [...selectors, shown, ...(loose ? [] : [`${shown} >> nth=0`])]) {
    if (performance.now() > until) return undefined;
    const target = written(selector);
    const { matches } = await survey(task, target, reading('isThereToUse'));
    if (matches.length === 0 && selector === selectors[0]) return undefined;
    if (several && !loose && total(matches) > 1) return [target, target];
    if (total(matches) === 1 && matches[0]!.value) return [JSON.stringify(matches[0]!.element), target];
  }
  return undefined;
}
