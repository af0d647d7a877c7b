// One look for a target, in the main frame and in the others.
import type { Frame, Locator } from 'playwright-core';
import { LIMITS } from '../../protocol/limits';
import { followLocator } from '../../syntax/locator';
import { checkSelector, hasRepeatingPattern, isLocatorSyntax, leadingRef } from '../../syntax/target';
import { Failure } from '../../system/errors';
import { TIMED_OUT, unlessAborted, within } from '../../system/time';
import { onMatches, type Matches } from '../page-calls/on-matches';
import type { ArgsAfterElement, PageFunction, Reading, ResultOf } from '../page-calls/page-code';
import { isBetweenDocuments, plainMessage } from '../playwright/errors';
import type { Task } from '../session/task';
import { isKnownRef } from './refs';
import { noteSilentFrame, watchPattern } from './runaway-patterns';

/** A target's matches in one frame. A ref or a frame locator can lead on from `frame` into another. */
export interface Match<Value = unknown> extends Matches<Value> {
  locator: Locator;
  frame: Frame;
}

/** What one look found. `silent` has the visible frames that did not answer, which may hold more. */
export interface Survey<Value = unknown> {
  matches: Match<Value>[];
  silent: Frame[];
}

/** Names the page function that is to read a match. */
export function reading<Name extends PageFunction>(
  name: Name,
  ...args: ArgsAfterElement<Name>
): Reading<ResultOf<Name>> {
  return { name, args };
}

export function total(matches: Matches<unknown>[]): number {
  return matches.reduce((sum, match) => sum + match.count, 0);
}

export function refIsGone(ref: string): Failure {
  return new Failure(
    'not-found',
    `The ref ${ref} is not on this page, or no longer. \`browsecli snapshot\` gives fresh refs.`,
  );
}

export function locatorIn(frame: Frame, target: string): Locator {
  const { ref, rest } = leadingRef(target) ?? {};
  if (ref) return rest ? frame.page().getByRef(ref).locator(rest) : frame.page().getByRef(ref);
  return isLocatorSyntax(target) ? (followLocator(frame, target) as Locator) : frame.locator(target);
}

/** Looks once: in the main frame, and in the others only if that has no match. */
export async function survey<Value>(
  task: Task,
  target: string,
  read: Reading<Value> = { args: [] },
): Promise<Survey<Value>> {
  const ref = leadingRef(target)?.ref;
  // Playwright would take a ref in the middle of a chain for the name of a tag.
  if (target.includes('>>')) checkSelector(target);
  if (ref && !(await isKnownRef(task, ref))) throw refIsGone(ref);
  if (hasRepeatingPattern(target)) await watchPattern(task, target);
  const look = async (frame: Frame): Promise<Match<Value>> => {
    const locator = locatorIn(frame, target);
    return { locator, frame, ...(await onMatches(frame, locator, read)) };
  };
  let main: Match<Value> | undefined;
  while (!main) {
    try {
      main = await unlessAborted(task.signal, look(task.page.mainFrame()));
    } catch (error) {
      if (ref && plainMessage(error).startsWith('Invalid frame')) return { matches: [], silent: [] };
      if (!isBetweenDocuments(error)) throw asBadTarget(error, target);
    }
  }
  if (main.count > 0) return { matches: [main], silent: [] };
  const found: Survey<Value> = { matches: [], silent: [] };
  const children = ref ? [] : task.tab.loadedFrames().filter((frame) => frame.parentFrame());
  const answers = await askChildren(task, children, look);
  answers.forEach((answer, at) => {
    if (answer === TIMED_OUT) found.silent.push(children[at]!);
    else if (answer) found.matches.push(answer);
  });
  if (found.silent.length > 0) noteSilentFrame(task);
  return found;
}

type ChildAnswer<Value> = Match<Value> | typeof TIMED_OUT | undefined;

/** A frame whose turn does not come in time counts as silent. */
async function askChildren<Value>(
  task: Task,
  frames: Frame[],
  look: (frame: Frame) => Promise<Match<Value>>,
): Promise<ChildAnswer<Value>[]> {
  const answers = frames.map((): ChildAnswer<Value> => TIMED_OUT);
  const until = Math.max(task.until('action'), performance.now() + 2 * LIMITS.frameLookMs);
  const waiting = frames.entries();
  const askInTurn = async (): Promise<void> => {
    for (const [at, frame] of waiting) {
      if (task.signal.aborted || performance.now() > until) return;
      task.allow(2 * LIMITS.frameLookMs);
      answers[at] = await askChild(frame, look);
    }
  };
  await Promise.all(Array.from({ length: LIMITS.framesAtOnce }, askInTurn));
  return answers;
}

/** Gives undefined for a frame that has no match, is hidden or is gone. */
async function askChild<Value>(
  frame: Frame,
  look: (frame: Frame) => Promise<Match<Value>>,
): Promise<ChildAnswer<Value>> {
  const failed = (error: unknown): typeof TIMED_OUT | undefined =>
    isBetweenDocuments(error) && !frame.isDetached() ? TIMED_OUT : undefined;
  const match = await within(LIMITS.frameLookMs, look(frame).catch(failed));
  if (match !== TIMED_OUT && !match?.count) return undefined;
  const shown = await within(LIMITS.frameLookMs, isShown(frame).catch(failed));
  return shown === TIMED_OUT ? shown : shown ? match : undefined;
}

/** Inside a hidden frame, an element takes itself for visible. */
async function isShown(frame: Frame): Promise<boolean> {
  const parent = frame.parentFrame();
  if (!parent) return true;
  // From the top down, as a busy frame cannot be asked about the frames in it.
  if (!(await isShown(parent))) return false;
  const holder = await frame.frameElement();
  return holder.isVisible().finally(() => holder.dispose());
}

function asBadTarget(error: unknown, target: string): unknown {
  const why = plainMessage(error).split('\n')[0]!;
  if (error instanceof Failure || !/selector|^Unknown (engine|attribute)|^SyntaxError/i.test(why)) return error;
  return new Failure(
    'usage',
    `${JSON.stringify(target)} is not a valid target: ${why}\nFor visible text, write text=….`,
  );
}
