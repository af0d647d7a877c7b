import type { Frame, Locator } from 'playwright-core';
import { Failure, ignore } from '../../../system/errors';
import { matchWithin } from '../../../system/patterns';
import { leadingRef, refOf } from '../../../syntax/target';
import { matchesText, type TextTest } from '../../../syntax/text-test';
import { directTargetToUse, readDirectly } from '../../targets/direct';
import { readFieldValue } from '../fill/field-value';
import { attributeOf } from '../../injected/rendered-text';
import { isBetweenDocuments, isTimeout, plainMessage } from '../../playwright/errors';
import { letPageRun } from '../../waiting/page-turn';
import { waitForPendingWork } from '../../waiting/pending-work';
import {
  ambiguous,
  describeFrames,
  reading,
  recordLocator,
  survey,
  total,
  type Match,
  type Reader,
  type Survey,
} from '../../targets/find';
import { obstacleToSight } from './in-view';
import { drawnText, notePartialText } from '../get/text';
import { placeOf, withoutFrames } from '../../../syntax/stack';
import { SourceMaps } from '../logs/source-maps';
import type { Task } from '../../session/task';
import { evaluateIn } from '../scripts/scripts';

export type ElementState = 'visible' | 'hidden' | 'enabled' | 'disabled' | 'checked' | 'unchecked';

export type Check =
  | { kind: 'state'; target: string; state: ElementState }
  | { kind: 'in-view'; target: string }
  | { kind: 'text' | 'value'; target: string; test: TextTest }
  | { kind: 'attr'; target: string; name: string; test: TextTest }
  | { kind: 'count'; target: string; count: number; bound?: 'at least' | 'at most' }
  | { kind: 'url' | 'title'; test: TextTest }
  | { kind: 'js'; source: string }
  | { kind: 'no-errors'; ignore: string[]; clear?: boolean }
  | { kind: 'text-visible'; appears?: string; gone?: string };

export interface Observation {
  /** Undefined when there is nothing to judge, which fails a check and its opposite alike. */
  holds?: boolean;
  /** Text from the page, to be shown in quotes. */
  value?: string;
  actual?: string;
  matches?: Match<unknown>[];
  /** Visible frames that did not answer, beside those that the matches are from. */
  silent?: Frame[];
  /** The text is from a list that draws only some of its rows. */
  partial?: boolean;
}

const NO_ELEMENT = 'no element matches';
/** Several matches that stay this long, with no work pending, are not an old element beside its replacement. */
const STABLE_MS = 300;

export async function check(
  task: Task,
  args: { check: Check; not?: boolean },
): Promise<Pick<Observation, 'value' | 'actual'> & { passed: boolean }> {
  const subject = args.check;
  const passes = ({ holds }: Observation): boolean => holds === !args.not;
  // Errors never go away, so there is nothing to wait for once the page has had its turn.
  const final = subject.kind === 'no-errors' && !args.not;
  if (final && !task.tab.dialog) await letPageRun(task, task.tab, 'frame');
  let unrecorded = 'target' in subject;
  // A direct read has no match to name a ref by.
  if ('target' in subject && refOf(subject.target)) unrecorded = !(await directTargetToUse(task, subject.target));
  const look = async (): Promise<Observation> => {
    const observation = await observe(task, subject).catch(betweenDocuments);
    const denies = args.not || awaitsAbsence(subject);
    if (denies && passes(observation) && observation.silent?.length) return unanswered(observation.silent);
    if (unrecorded && 'target' in subject && (observation.matches?.length || leadingRef(subject.target)?.rest)) {
      unrecorded = false;
      await recordLocator(task, subject.target, observation.matches?.[0]);
    }
    return observation;
  };
  const isAmbiguous = ({ holds, matches = [] }: Observation): boolean =>
    subject.kind !== 'count' && holds === undefined && total(matches) > 1;
  const lookTwiceIfAmbiguous = async (): Promise<Observation & { stable?: boolean }> => {
    const first = await look();
    if (!isAmbiguous(first) || awaitsAbsence(subject, args.not) || performance.now() > task.until('action'))
      return first;
    await waitForPendingWork(task, { quiet: true, unless: async () => !isAmbiguous(await look()) });
    await task.pause(STABLE_MS);
    const second = await look();
    return { ...second, stable: isAmbiguous(second) && total(second.matches!) === total(first.matches!) };
  };
  const last = await task.retry(lookTwiceIfAmbiguous, (seen) => final || passes(seen) || Boolean(seen.stable));
  const { matches = [], value, actual } = last;
  if (subject.kind === 'no-errors' && subject.clear) task.session.journal.clearProblems();
  if ('target' in subject && isAmbiguous(last)) throw await ambiguous(subject.target, matches);
  if (subject.kind === 'state' && actual === 'visible' && passes(last))
    await noteIfUnseen(task, subject.target, matches[0]!);
  // Text that was found is there, however much else is not drawn.
  if (subject.kind === 'text' && last.partial && !last.holds) notePartialText(task, subject.target);
  return { value, actual, passed: passes(last) };
}

/** Such a check passes when all of its matches have gone, however many there were. */
function awaitsAbsence(subject: Check, not = false): boolean {
  if (subject.kind === 'in-view') return not;
  return subject.kind === 'state' && subject.state === (not ? 'visible' : 'hidden');
}

async function noteIfUnseen(task: Task, target: string, match: Match<unknown>): Promise<void> {
  const obstacle = await obstacleToSight(task, target, match, { lasting: true }).catch(ignore);
  if (obstacle) task.note(`${target} counts as visible, but it is ${obstacle}. \`expect in-view\` would fail.`);
}

/** Nothing can be said to be absent from a frame that did not answer. */
function unanswered(silent: Frame[]): Observation {
  return { actual: `${describeFrames(silent)} did not answer` };
}

function betweenDocuments(error: unknown): Observation {
  if (isBetweenDocuments(error) || isTimeout(error)) return { actual: 'the page was changing' };
  throw error;
}

function match<Value>(task: Task, patterns: (string | undefined)[], work: () => Value): Value {
  return matchWithin(task.until('action') - performance.now(), patterns, work);
}

function passesTest(task: Task, value: string, test: TextTest): boolean {
  return match(task, test.mode === 'regex' ? [test.text] : [], () => matchesText(value, test));
}

async function observe(task: Task, subject: Check): Promise<Observation> {
  switch (subject.kind) {
    case 'state':
      return observeState(task, subject.target, subject.state);
    case 'in-view':
      return observeSight(task, subject.target);
    case 'value':
      return observeValue(task, subject.target, subject.test);
    case 'text':
      return observeContent(task, subject.target, drawnText, undefined, ({ text, partial }) => ({
        holds: passesTest(task, text, subject.test),
        value: text,
        partial,
      }));
    case 'attr':
      return observeContent(task, subject.target, attributeOf, subject.name, (value) =>
        value === null
          ? { holds: false, actual: 'no such attribute' }
          : { holds: passesTest(task, value, subject.test), value },
      );
    case 'count': {
      const { matches, silent } = await survey(task, subject.target);
      if (silent.length > 0) return unanswered(silent);
      const [found, { count, bound }] = [total(matches), subject];
      const holds = found === count || bound === (found > count ? 'at least' : 'at most');
      return { holds, actual: String(found), matches };
    }
    case 'url':
    case 'title': {
      const value = subject.kind === 'url' ? task.page.url() : await task.tab.title();
      return { holds: passesTest(task, value, subject.test), value };
    }
    case 'js':
      return observeScript(task, subject.source);
    case 'no-errors':
      return observeProblems(task, subject.ignore);
    case 'text-visible':
      return observeWords(task, subject);
  }
}

async function observeWords(task: Task, { appears, gone }: { appears?: string; gone?: string }): Promise<Observation> {
  const find = (text: string): Promise<Survey> => survey(task, `getByText(${JSON.stringify(text)}).visible()`);
  if (appears !== undefined && (await find(appears)).matches.length > 0) return { holds: true };
  if (gone === undefined) return { holds: false };
  const { matches, silent } = await find(gone);
  return matches.length === 0 && silent.length > 0 ? unanswered(silent) : { holds: matches.length === 0 };
}

async function observeSight(task: Task, target: string): Promise<Observation> {
  const { matches, silent } = await survey(task, target);
  if (silent.length > 0 && matches.length === 0) return unanswered(silent);
  if (total(matches) > 1) return { matches };
  const obstacle = matches[0] ? await obstacleToSight(task, target, matches[0]) : NO_ELEMENT;
  return { holds: !obstacle, actual: obstacle ?? 'in view', matches, silent };
}

async function observeState(task: Task, target: string, state: ElementState): Promise<Observation> {
  const { matches, silent } = await survey(task, target);
  if (silent.length > 0 && matches.length === 0) return unanswered(silent);
  const visibility = state === 'visible' || state === 'hidden';
  if (matches.length === 0) return { holds: visibility ? state === 'hidden' : undefined, actual: NO_ELEMENT };
  if (total(matches) > 1) {
    // Several matches that are all hidden leave no doubt.
    const shown = visibility ? await Promise.all(matches.map(({ locator }) => locator.visible().count())) : [1];
    return shown.some(Boolean) ? { matches } : { holds: state === 'hidden', actual: 'hidden', matches, silent };
  }
  const actual = await stateOf(matches[0]!.locator, state, target);
  return { holds: actual === state, actual, matches, silent };
}

async function stateOf(locator: Locator, asked: ElementState, target: string): Promise<ElementState> {
  // A short timeout, for an element that has gone since it was counted.
  const options = { timeout: 500 };
  if (asked === 'visible' || asked === 'hidden') return (await locator.isVisible()) ? 'visible' : 'hidden';
  if (asked === 'enabled' || asked === 'disabled') return (await locator.isEnabled(options)) ? 'enabled' : 'disabled';
  try {
    return (await locator.isChecked(options)) ? 'checked' : 'unchecked';
  } catch (error) {
    if (!plainMessage(error).includes('Not a checkbox')) throw error;
    throw new Failure('not-actionable', `${target} is not a checkbox or a radio button.`);
  }
}

async function observeContent<Value, Argument>(
  task: Task,
  target: string,
  reader: Reader<Value, Argument>,
  argument: Argument,
  judge: (value: Value) => Observation,
): Promise<Observation> {
  const direct = await readDirectly(task, target, reader, argument);
  if (direct) return judge(direct.value);
  const { matches, silent } = await survey(task, target, reading(target, reader, argument));
  if (silent.length > 0 && matches.length === 0) return unanswered(silent);
  if (total(matches) !== 1) return { actual: NO_ELEMENT, matches };
  return { ...judge(matches[0]!.value as Value), matches, silent };
}

async function observeValue(task: Task, target: string, test: TextTest): Promise<Observation> {
  const { value, matches } = await readFieldValue(task, target);
  if (typeof value === 'string') return { holds: passesTest(task, value, test), value, matches };
  return { actual: value === null ? 'it is not a field' : NO_ELEMENT, matches };
}

async function observeScript(task: Task, source: string): Promise<Observation> {
  try {
    const value = await evaluateIn(task, source);
    return {
      holds: Boolean(value),
      actual: typeof value === 'object' || value === '' ? JSON.stringify(value) : String(value),
    };
  } catch (error) {
    const message = plainMessage(error);
    if (message.startsWith('SyntaxError')) throw new Failure('script-error', `The script threw: ${message}`);
    // What the expression reads may not be there yet.
    return { actual: `it threw ${message}` };
  }
}

async function observeProblems(task: Task, ignored: string[]): Promise<Observation> {
  const { problems, problemsOverflowed } = task.session.journal;
  const patterns = ignored.map((source) => new RegExp(source));
  const found = match(task, ignored, () =>
    [...problems.keys()].filter((problem) => !patterns.some((pattern) => pattern.test(problem))),
  );
  const maps = new SourceMaps(task);
  const placed = found.slice(0, 10).map(async (problem) => {
    const thrown = problems.get(problem);
    const [top] = thrown ? await maps.resolve(thrown, thrown.frames.slice(0, 1)) : [];
    return top
      ? `${withoutFrames(problem.replace(/ \(\S+\)$/, ''))} at ${placeOf(top)}${/ \(\S+\)$/.exec(problem)?.[0] ?? ''}`
      : problem;
  });
  const lines = [...(await Promise.all(placed)), ...(found.length > 10 ? [`and ${found.length - 10} more`] : [])];
  if (problemsOverflowed) lines.push('more errors than can be kept; --clear empties the list');
  return { holds: lines.length === 0, actual: lines.join('\n') || 'no errors' };
}
