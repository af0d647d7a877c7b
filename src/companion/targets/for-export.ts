// Notes what `export` must know of a target, besides the words that were typed.
import { happened, type Verdict } from '../../protocol/verdict';
import { leadingRef } from '../../syntax/target';
import { ignore } from '../../system/errors';
import { onMatches } from '../page-calls/on-matches';
import type { Task } from '../session/task';
import { lastingLocator, targetInFrame } from './lasting';
import { survey, type Match } from './survey';

/** `checked` is the text that a check reads from the element. */
export async function recordLocator(
  task: Task,
  target: string,
  match: Match | undefined,
  checked?: string,
): Promise<void> {
  const stable = await stableFormOf(task, target, match, checked).catch(ignore);
  if (stable) task.findings.locators.push([target, stable]);
}

async function stableFormOf({ page }: Task, target: string, match?: Match, checked?: string): Promise<string | void> {
  const { ref, rest } = leadingRef(target) ?? {};
  if (!ref) return match?.frame.parentFrame() ? targetInFrame(match.frame, target) : undefined;
  if (!rest) return match?.element && lastingLocator(match.element, match.locator, checked);
  // The rest of a chain lasts as it is, and may match any number of elements.
  const start = page.getByRef(ref);
  const { element } = await onMatches(page.mainFrame(), start, { args: [] });
  return element && `${await lastingLocator(element, start, checked)}.locator(${JSON.stringify(rest)})`;
}

/** A check that has no matches, or has them in several frames, is about no one frame: it must go on asking them all. */
export async function recordChecked(task: Task, target: string, matches: Match[], checked?: string): Promise<void> {
  if (matches.length === 1 || leadingRef(target)) await recordLocator(task, target, matches[0], checked);
  else if (task.page.frames().length > 1) task.findings.widget = 'frames';
}

/** For a read whose result a flow keeps, and may go on to compare. */
export async function recordRead(task: Task, { target, text }: { target: string; text?: string }): Promise<Verdict> {
  if (task.page.frames().length > 1 || leadingRef(target))
    await recordChecked(task, target, (await survey(task, target)).matches, text);
  return happened();
}
