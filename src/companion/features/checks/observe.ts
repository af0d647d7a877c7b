// One look at what a check is about.
import type { Frame, Locator } from 'playwright-core';
import { conclude, happened } from '../../../protocol/verdict';
import { isValidScript } from '../../../syntax/script';
import { placeOf, withoutFrames } from '../../../syntax/stack';
import { matchesText, type TextTest } from '../../../syntax/text-test';
import { Failure } from '../../../system/errors';
import { matchWithin } from '../../../system/patterns';
import type { Reading } from '../../page-calls/page-code';
import { plainMessage } from '../../playwright/errors';
import type { Task } from '../../session/task';
import { describeFrames } from '../../targets/find';
import { reading, survey, total, type Match } from '../../targets/survey';
import { wholeText } from '../get/whole-text';
import { SourceMaps } from '../logs/source-maps';
import { evaluateIn, scriptThrew } from '../scripts/in-page';
import { anyIsVisible, obstacleAround, obstacleToSight } from './in-view';

export type ElementState = 'visible' | 'hidden' | 'enabled' | 'disabled' | 'checked' | 'unchecked';

export type Check =
  | { kind: 'state'; target: string; state: ElementState }
  | { kind: 'in-view'; target: string }
  | { kind: 'text' | 'value'; target: string; test: TextTest; drawn?: boolean }
  | { kind: 'any-visible'; among: string }
  | { kind: 'items-visible'; target: string; items: string[] }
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
  matches?: Match[];
  /** Visible frames that did not answer, beside those that the matches are from. */
  silent?: Frame[];
  /** Why there is nothing to judge, if only a part of the text could be read. */
  doubt?: string;
}

const NO_ELEMENT = 'no element matches';

/** Nothing can be said to be absent from a frame that did not answer. */
export function unanswered(silent: Frame[]): Observation {
  return { actual: `${describeFrames(silent)} did not answer` };
}

function match<Value>(task: Task, patterns: (string | undefined)[], work: () => Value): Value {
  return matchWithin(task.until('action') - performance.now(), patterns, work);
}

function passesTest(task: Task, value: string, test: TextTest): boolean {
  return match(task, test.mode === 'regex' ? [test.text] : [], () => matchesText(value, test));
}

export async function observe(task: Task, subject: Check): Promise<Observation> {
  switch (subject.kind) {
    case 'state':
      return observeState(task, subject.target, subject.state);
    case 'in-view':
      return observeSight(task, subject.target);
    case 'value':
      return observeContent(task, subject.target, reading('heldBy'), (held) => {
        if (!held) return { actual: 'it is not a field' };
        if (held.isEditor) task.findings.widget = 'editor';
        if (held.drawnOnly && !subject.drawn)
          return { doubt: `${subject.target} is an editor that does not give all of its text now.` };
        return { holds: passesTest(task, held.value, subject.test), value: held.value };
      });
    case 'text':
      return observeText(task, subject);
    case 'any-visible':
      return observeAny(task, subject.among);
    case 'items-visible':
      return observeItems(task, subject.target, subject.items);
    case 'attr':
      return observeContent(task, subject.target, reading('attributeOf', subject.name), (value) =>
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

function observeText(
  task: Task,
  { target, test, drawn }: { target: string; test: TextTest; drawn?: boolean },
): Promise<Observation> {
  // Text that was found is there, however much else is not drawn.
  const suffices = (text: string): boolean => test.mode === 'contains' && passesTest(task, text, test);
  return observeContent(task, target, reading('drawnText'), async (part) => {
    const read = drawn || suffices(part.text) ? happened(part.text) : await wholeText(task, target, part, suffices);
    if (read.is === 'cannot-tell') return { doubt: read.why };
    const value = conclude(read);
    return { holds: passesTest(task, value, test), value };
  });
}

async function observeAny(task: Task, among: string): Promise<Observation> {
  const { matches, silent } = await survey(task, among);
  if (await anyIsVisible(matches)) return { holds: true };
  if (silent.length > 0) return unanswered(silent);
  return { holds: false, actual: matches.length > 0 ? 'no match is visible' : NO_ELEMENT };
}

async function observeItems(task: Task, target: string, items: string[]): Promise<Observation> {
  const { matches, silent } = await survey(task, target);
  if (total(matches) !== 1) return { actual: NO_ELEMENT, matches };
  for (const item of items)
    if (!(await anyIsVisible([{ locator: matches[0]!.locator.getByText(item) }])))
      return { holds: false, actual: `${JSON.stringify(item)} is not visible in it`, matches, silent };
  return { holds: true, matches, silent };
}

async function observeWords(task: Task, { appears, gone }: { appears?: string; gone?: string }): Promise<Observation> {
  const find = (text: string): Promise<Observation> => observeAny(task, `getByText(${JSON.stringify(text)}).visible()`);
  if (appears !== undefined && (await find(appears)).holds) return { holds: true };
  if (gone === undefined) return { holds: false };
  const found = await find(gone);
  return found.holds === undefined ? found : { holds: !found.holds };
}

async function observeSight(task: Task, target: string): Promise<Observation> {
  const { matches, silent } = await survey(task, target);
  if (silent.length > 0 && matches.length === 0) return unanswered(silent);
  if (total(matches) > 1) return { matches };
  const obstacle = matches[0] ? await obstacleToSight(matches[0].element!) : NO_ELEMENT;
  return { holds: !obstacle, actual: obstacle ?? 'in view', matches, silent };
}

async function observeState(task: Task, target: string, state: ElementState): Promise<Observation> {
  const visibility = state === 'visible' || state === 'hidden';
  const { matches, silent } = await survey(task, target, visibility ? reading('whyUnseen') : undefined);
  if (silent.length > 0 && matches.length === 0) return unanswered(silent);
  if (matches.length === 0) return { holds: visibility ? state === 'hidden' : undefined, actual: NO_ELEMENT, matches };
  if (total(matches) > 1) {
    // Several matches that are all hidden leave no doubt.
    if (!visibility || (await anyIsVisible(matches))) return { matches };
    return { holds: state === 'hidden', actual: 'hidden', matches, silent };
  }
  const { value, locator, element } = matches[0]!;
  if (visibility) {
    const obstacle = value ?? (await obstacleAround(element!));
    return { holds: (state === 'visible') === !obstacle, actual: obstacle ?? 'visible', matches, silent };
  }
  const actual = await stateOf(locator, state, target);
  return { holds: actual === state, actual, matches, silent };
}

async function stateOf(locator: Locator, asked: ElementState, target: string): Promise<ElementState> {
  // A short timeout, for an element that has gone since it was counted.
  const options = { timeout: 500 };
  if (asked === 'enabled' || asked === 'disabled') return (await locator.isEnabled(options)) ? 'enabled' : 'disabled';
  try {
    return (await locator.isChecked(options)) ? 'checked' : 'unchecked';
  } catch (error) {
    if (!plainMessage(error).includes('Not a checkbox')) throw error;
    throw new Failure('not-actionable', `${target} is not a checkbox or a radio button.`);
  }
}

async function observeContent<Value>(
  task: Task,
  target: string,
  read: Reading<Value>,
  judge: (value: Value) => Observation | Promise<Observation>,
): Promise<Observation> {
  const { matches, silent } = await survey(task, target, read);
  if (silent.length > 0 && matches.length === 0) return unanswered(silent);
  if (total(matches) !== 1) return { actual: NO_ELEMENT, matches };
  return { ...(await judge(matches[0]!.value as Value)), matches, silent };
}

async function observeScript(task: Task, source: string): Promise<Observation> {
  const result = await evaluateIn(task, source);
  if ('thrown' in result) {
    if (!isValidScript(source)) throw scriptThrew(result.thrown);
    // What the expression reads may not be there yet.
    return { actual: `it threw ${result.thrown}` };
  }
  const { value } = result;
  return {
    holds: Boolean(value),
    actual: typeof value === 'object' || value === '' ? JSON.stringify(value) : String(value),
  };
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
    const top = thrown && (await maps.culprit(thrown));
    return top
      ? `${withoutFrames(problem.replace(/ \(\S+\)$/, ''))} at ${placeOf(top)}${/ \(\S+\)$/.exec(problem)?.[0] ?? ''}`
      : problem;
  });
  const lines = [...(await Promise.all(placed)), ...(found.length > 10 ? [`and ${found.length - 10} more`] : [])];
  if (problemsOverflowed) lines.push('more errors than can be kept; --clear empties the list');
  return { holds: lines.length === 0, actual: lines.join('\n') || 'no errors' };
}
