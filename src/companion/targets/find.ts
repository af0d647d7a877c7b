import type { Frame, Locator } from 'playwright-core';
import { formatDuration } from '../../system/duration';
import { Failure, ignore } from '../../system/errors';
import { checkSelector, hasRepeatingPattern, isLocatorSyntax, leadingRef, refOf } from '../../syntax/target';
import { TIMED_OUT, within } from '../../system/time';
import { describeElement } from '../injected/rendered-text';
import { buildLocator } from './locator-syntax';
import { isBetweenDocuments, plainMessage } from '../playwright/errors';
import { noteSilentFrame, watchPattern } from './runaway-patterns';
import type { Task } from '../session/task';

const CHILD_FRAME_CAP_MS = 1000;
/** The first look into a frame is slow, and hundreds at once would hold the page long after the command. */
const FRAMES_AT_ONCE = 6;
const MATCHES_LISTED = 5;

/** A target's matches in one frame, and what was read from the match if it is the only one. */
export interface Match<Value = undefined> {
  locator: Locator;
  count: number;
  value?: Value;
  inChildFrame?: boolean;
  frame?: Frame;
}

type Probe<Value> = (locator: Locator) => Promise<{ count: number; value?: Value }>;

/** Runs in the page, so it can use nothing but its arguments. */
export type Reader<Value, Argument> = (element: Element, argument: Argument) => Value;

const counting: Probe<undefined> = async (locator) => ({ count: await locator.count() });

export function total(matches: Match<unknown>[]): number {
  return matches.reduce((sum, match) => sum + match.count, 0);
}

/** What one look found. `silent` has the visible frames that did not answer, which may hold more. */
export interface Survey<Value = undefined> {
  matches: Match<Value>[];
  silent: Frame[];
}

/** Gives no matches only when every visible frame has said that it has none. */
export async function matchesOf<Value = undefined>(
  task: Task,
  target: string,
  probe?: Probe<Value>,
): Promise<Match<Value>[]> {
  return surveyUntil(task, target, probe, ({ matches, silent }) => matches.length > 0 || silent.length === 0);
}

export async function countOf(task: Task, target: string): Promise<number> {
  return total(await surveyUntil(task, target, counting, ({ silent }) => silent.length === 0));
}

async function surveyUntil<Value>(
  task: Task,
  target: string,
  probe: Probe<Value> | undefined,
  enough: (found: Survey<Value>) => boolean,
): Promise<Match<Value>[]> {
  const found = await task.retry(() => survey(task, target, probe), enough);
  if (enough(found)) return found.matches;
  throw task.timedOut('action', `${target} may be in ${describeFrames(found.silent)}, which did not answer`);
}

export function describeFrames(frames: Frame[]): string {
  const listed = frames.slice(0, MATCHES_LISTED).map((frame) => frame.url());
  const more = frames.length > listed.length ? ` and ${frames.length - listed.length} more` : '';
  return `the frame${frames.length > 1 ? 's' : ''} ${listed.join(', ')}${more}`;
}

export function locatorIn(frame: Frame, target: string): Locator {
  const { ref, rest } = leadingRef(target) ?? {};
  if (ref) return rest ? frame.page().getByRef(ref).locator(rest) : frame.page().getByRef(ref);
  return isLocatorSyntax(target) ? buildLocator(frame, target) : frame.locator(target);
}

/** Looks once: in the main frame, and in the others only if that has no match. */
export async function survey<Value = undefined>(
  task: Task,
  target: string,
  probe = counting as Probe<Value>,
): Promise<Survey<Value>> {
  const ref = leadingRef(target)?.ref;
  // Playwright would take a ref in the middle of a chain for the name of a tag.
  if (target.includes('>>')) checkSelector(target);
  if (ref) await requireKnown(task, ref);
  if (hasRepeatingPattern(target)) await watchPattern(task, target);
  const look = async (frame: Frame): Promise<Match<Value>> => {
    const locator = locatorIn(frame, target);
    return { locator, ...(await probe(locator)), inChildFrame: frame.parentFrame() !== null, frame };
  };
  let main: Match<Value> | undefined;
  while (!main) {
    task.signal.throwIfAborted();
    try {
      main = await look(task.page.mainFrame());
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
  const until = Math.max(task.until('action'), performance.now() + 2 * CHILD_FRAME_CAP_MS);
  const waiting = frames.entries();
  const askInTurn = async (): Promise<void> => {
    for (const [at, frame] of waiting) {
      if (task.signal.aborted || performance.now() > until) return;
      task.allow(2 * CHILD_FRAME_CAP_MS);
      answers[at] = await askChild(frame, look);
    }
  };
  await Promise.all(Array.from({ length: FRAMES_AT_ONCE }, askInTurn));
  return answers;
}

/** Gives undefined for a frame that has no match, is hidden or is gone. */
async function askChild<Value>(
  frame: Frame,
  look: (frame: Frame) => Promise<Match<Value>>,
): Promise<ChildAnswer<Value>> {
  const failed = (error: unknown): typeof TIMED_OUT | undefined =>
    isBetweenDocuments(error) && !frame.isDetached() ? TIMED_OUT : undefined;
  const match = await within(CHILD_FRAME_CAP_MS, look(frame).catch(failed));
  if (match !== TIMED_OUT && !match?.count) return undefined;
  const shown = await within(CHILD_FRAME_CAP_MS, isShown(frame).catch(failed));
  return shown === TIMED_OUT ? shown : shown ? match : undefined;
}

/** A ref that no snapshot has is not a hidden element, and must not pass for one. */
async function requireKnown(task: Task, ref: string): Promise<void> {
  const { tab } = task;
  const known = (): boolean => tab.controlRefs.has(ref) || tab.lastSnapshot.text.includes(`[ref=${ref}]`);
  if (known()) return;
  // What was hidden at the last snapshot, as the items of a closed menu are, may be back.
  if (!tab.lastSnapshot.whole || tab.hasGivenRef(ref)) await tab.snapshot(tab.page, task.limits('other'));
  if (!known()) throw notFound(task, ref);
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

/** Counts and reads in one round trip. Refs live in Playwright's isolated world, where that is not possible. */
export function reading<Value, Argument>(
  target: string,
  reader: Reader<Value, Argument>,
  argument: Argument,
): Probe<Value> {
  if (leadingRef(target)) {
    return async (locator) => {
      const count = refOf(target) ? 1 : await locator.count();
      if (count !== 1) return { count };
      const [handle] = await locator.elementHandles();
      if (!handle) return { count: 0 };
      const value = await handle.evaluate(reader as never, argument).finally(() => handle.dispose().catch(ignore));
      return { count: 1, value: value as Value };
    };
  }
  const readAll = new Function(
    'all',
    'argument',
    `return { count: all.length, value: all.length === 1 ? (${reader})(all[0], argument) : undefined }`,
  );
  return (locator) => locator.evaluateAll(readAll as never, argument);
}

/** Waits for the target, and refuses several matches. A ref that is gone never comes back, so it gets no wait. */
export async function findOne<Value = undefined>(
  task: Task,
  target: string,
  probe?: Probe<Value>,
): Promise<Match<Value>> {
  const { ref, rest } = leadingRef(target) ?? {};
  const look = async (): Promise<Match<Value>[]> => {
    const found = await matchesOf(task, target, probe);
    if (ref && rest && found.length === 0) await findOne(task, ref);
    return found;
  };
  const matches = await task.retry(look, (found) => found.length > 0 || refOf(target) !== undefined);
  if (total(matches) > 1) throw await ambiguous(target, matches);
  if (!matches[0]) throw notFound(task, target);
  return matches[0];
}

/** For a target that `export` may have to name again. */
export async function findToUse(task: Task, target: string): Promise<Locator> {
  const match = await findOne(task, target);
  await recordLocator(task, target, match);
  return match.locator;
}

export async function recordLocator(task: Task, target: string, match: Match<unknown> | undefined): Promise<void> {
  const { ref, rest } = leadingRef(target) ?? {};
  if (ref && rest) {
    // The rest of a chain lasts as it is, and may match any number of elements.
    const start = await task.page.getByRef(ref).normalize().catch(ignore);
    if (start) task.findings.locators.push([target, `${start.toString()}.locator(${JSON.stringify(rest)})`]);
    return;
  }
  if (match?.count !== 1 || (!refOf(target) && !match.inChildFrame)) return;
  const stable = await match.locator.normalize().catch(ignore);
  if (stable) task.findings.locators.push([target, stable.toString()]);
}

export function notFound(task: Task, target: string): Failure {
  if (refOf(target)) {
    return new Failure(
      'not-found',
      `The ref ${target} is not on this page, or no longer. \`browsecli snapshot\` gives fresh refs.`,
    );
  }
  const waited = formatDuration(task.call.budget.action);
  return new Failure(
    'not-found',
    `Nothing matches ${target} after ${waited}. \`browsecli snapshot\` shows what is on the page.`,
  );
}

export async function ambiguous(target: string, matches: Match<unknown>[]): Promise<Failure> {
  const listed = matches
    .flatMap(({ locator, count }) =>
      Array.from({ length: Math.min(count, MATCHES_LISTED) }, (_, at) => locator.nth(at)),
    )
    .slice(0, MATCHES_LISTED);
  const lines = await Promise.all(
    listed.map((each) => each.evaluate(describeElement, undefined, { timeout: 500 }).catch(ignore)),
  );
  const pick = isLocatorSyntax(target) ? `${target}.nth(0)` : `${target} >> nth=0`;
  const more = total(matches) > listed.length ? ['…'] : [];
  const head = `${target} matches ${total(matches)} elements. Narrow it down, use a ref, or pick one as in "${pick}":`;
  return new Failure('ambiguous', [head, ...lines.filter(Boolean), ...more].join('\n'));
}
