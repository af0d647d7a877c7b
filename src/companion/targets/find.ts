// Waits for a target, and explains why it cannot be used.
import type { Frame } from 'playwright-core';
import { LIMITS } from '../../protocol/limits';
import { isLocatorSyntax, leadingRef, refOf } from '../../syntax/target';
import { formatDuration } from '../../system/duration';
import { Failure, ignore } from '../../system/errors';
import { TIMED_OUT, within } from '../../system/time';
import { onMatches, TAKES_SHORT_CUTS } from '../page-calls/on-matches';
import { holdersOf, type Held, type Reading } from '../page-calls/page-code';
import { hasOwnWorld } from '../page-calls/worlds';
import type { Task } from '../session/task';
import { recordLocator } from './for-export';
import { nearMatches } from './near-matches';
import { reading, refIsGone, survey, total, type Match, type Survey } from './survey';

export { recordLocator };
export { lastingLocator } from './lasting';

/** A target's only match. The element is the one that it was then, and the locator finds it anew each time. */
export interface Found<Value = unknown> extends Match<Value> {
  target: string;
  element: Held;
  value: Value;
}

/** Gives no matches only when every visible frame has said that it has none. */
export function matchesOf<Value>(task: Task, target: string, read?: Reading<Value>): Promise<Match<Value>[]> {
  return surveyUntil(task, target, read, ({ matches, silent }) => matches.length > 0 || silent.length === 0);
}

export async function countOf(task: Task, target: string): Promise<number> {
  return total(await surveyUntil(task, target, undefined, ({ silent }) => silent.length === 0));
}

/** Looks once, and gives what was read if there is exactly one match. */
export async function readIfThere<Value>(task: Task, target: string, read: Reading<Value>): Promise<Value | undefined> {
  const matches = await matchesOf(task, target, read);
  return total(matches) === 1 ? matches[0]!.value : undefined;
}

async function surveyUntil<Value>(
  task: Task,
  target: string,
  read: Reading<Value> | undefined,
  enough: (found: Survey<Value>) => boolean,
): Promise<Match<Value>[]> {
  const found = await task.retry(() => survey(task, target, read), enough);
  if (enough(found)) return found.matches;
  throw task.timedOut('action', `${target} may be in ${describeFrames(found.silent)}, which did not answer`);
}

export function describeFrames(frames: Frame[]): string {
  const listed = frames.slice(0, LIMITS.matchesListed).map((frame) => frame.url());
  const more = frames.length > listed.length ? ` and ${frames.length - listed.length} more` : '';
  return `the frame${frames.length > 1 ? 's' : ''} ${listed.join(', ')}${more}`;
}

/** Waits for the target, and refuses several matches. A ref that is gone never comes back, so it gets no wait. */
export async function findOne<Value>(task: Task, target: string, read?: Reading<Value>): Promise<Found<Value>> {
  const { ref, rest } = leadingRef(target) ?? {};
  const look = async (): Promise<Match<Value>[]> => {
    const found = await matchesOf(task, target, read);
    if (ref && rest && found.length === 0) await findOne(task, ref);
    return found;
  };
  const matches = await task.retry(look, (found) => found.length > 0 || refOf(target) !== undefined);
  if (total(matches) > 1) throw await ambiguous(target, matches);
  if (!matches[0]) throw await notFound(task, target);
  return { target, ...matches[0] } as Found<Value>;
}

/** Waits for the target, and gives what was read from it. */
export async function readOne<Value>(task: Task, target: string, read: Reading<Value>): Promise<Value> {
  return (await findOne(task, target, read)).value;
}

/** For a target that `export` may have to name again. */
export async function findToUse<Value>(task: Task, target: string, read?: Reading<Value>): Promise<Found<Value>> {
  const found = await findOne(task, target, read);
  await recordLocator(task, target, found);
  return found;
}

/**
 * Whether an action may take the direct path, which acts on a ready element in fewer messages than Playwright sends. A
 * recording should show each action with its target, as only Playwright's own do. A report's has the flow's lines.
 */
export function allowsDirectPath({ session: { recordings } }: Task, { frame }: Held): boolean {
  const watched = recordings.has('video') || (recordings.has('trace') && !recordings.get('trace')!.forReport);
  return TAKES_SHORT_CUTS && !watched && !frame.parentFrame() && hasOwnWorld(frame);
}

/** Inside a frame, an element cannot tell that the frame itself is inert. */
export async function frameInertBecause({ frame }: Held): Promise<string | undefined> {
  for await (const holder of holdersOf(frame)) {
    const why = await holder.call('inertBecause');
    if (why) return why;
  }
  return undefined;
}

export async function notFound(task: Task, target: string): Promise<Failure> {
  if (refOf(target)) return refIsGone(target);
  const waited = formatDuration(task.call.budget.action);
  return new Failure(
    'not-found',
    `Nothing matches ${target} after ${waited}. \`browsecli snapshot\` shows what is on the page.`,
    { suggestions: await nearMatches(task, target) },
  );
}

export async function ambiguous(target: string, matches: Match[]): Promise<Failure> {
  const listed = matches
    .flatMap(({ frame, locator, count }) =>
      Array.from({ length: Math.min(count, LIMITS.matchesListed) }, (_, at) => ({ frame, locator: locator.nth(at) })),
    )
    .slice(0, LIMITS.matchesListed);
  const described = await Promise.all(
    listed.map(({ frame, locator }) =>
      within(500, onMatches(frame, locator, reading('describeElement')).catch(ignore)),
    ),
  );
  const lines = described.flatMap((each) => (each !== TIMED_OUT && each?.value) || []);
  const pick = isLocatorSyntax(target) ? `${target}.nth(0)` : `${target} >> nth=0`;
  const more = total(matches) > listed.length ? ['…'] : [];
  const head = `${target} matches ${total(matches)} elements. Narrow it down, use a ref, or pick one as in "${pick}":`;
  return new Failure('ambiguous', [head, ...lines, ...more].join('\n'));
}
