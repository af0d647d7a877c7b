import type { Locator } from 'playwright-core';
import { Failure } from '../../system/errors';
import { matchesText, type TextTest } from '../../syntax/text-test';
import { statusMatches, urlPattern } from '../../syntax/url-pattern';
import { readDirectly } from '../targets/direct';
import { fieldValue } from '../in-page/fields';
import { attributeOf, renderedText } from '../in-page/readers';
import { isBetweenDocuments, isTimeout, plainMessage } from '../state/playwright-errors';
import { letPageRun } from '../waiting/settle';
import { ambiguous, matchesOf, reading, recordLocator, total, type Match } from '../targets/find';
import type { Task } from '../state/task';
import { evaluateIn } from './scripts';

export type ElementState = 'visible' | 'hidden' | 'enabled' | 'disabled' | 'checked' | 'unchecked';

export type Check =
  | { kind: 'state'; target: string; state: ElementState }
  | { kind: 'text' | 'value'; target: string; test: TextTest }
  | { kind: 'attr'; target: string; name: string; test: TextTest }
  | { kind: 'count'; target: string; count: number }
  | { kind: 'url' | 'title'; test: TextTest }
  | { kind: 'js'; source: string }
  | { kind: 'response'; glob: string; status?: string }
  | { kind: 'no-errors'; ignore: string[]; clear?: boolean }
  | { kind: 'text-visible'; appears?: string; gone?: string };

export interface Observation {
  /** Undefined when there is nothing to judge, which fails a check and its opposite alike. */
  holds?: boolean;
  /** Text from the page, to be shown in quotes. */
  value?: string;
  actual?: string;
  matches?: Match<unknown>[];
}

const NO_ELEMENT = 'no element matches';

export async function check(
  task: Task,
  args: { check: Check; not?: boolean },
): Promise<Omit<Observation, 'matches'> & { passed: boolean }> {
  const subject = args.check;
  const passes = ({ holds }: Observation): boolean => holds === !args.not;
  // Errors never go away, so there is nothing to wait for once the page has had its turn.
  const final = subject.kind === 'no-errors' && !args.not;
  if (final && !task.tab.dialog) await letPageRun(task, task.tab, 'frame');
  let unrecorded = 'target' in subject;
  const look = async (): Promise<Observation> => {
    const observation = await observe(task, subject).catch(betweenDocuments);
    if (unrecorded && 'target' in subject && observation.matches?.length) {
      unrecorded = false;
      await recordLocator(task, subject.target, observation.matches[0]);
    }
    return observation;
  };
  const { matches = [], ...last } = await task.retry(look, (observation) => final || passes(observation));
  if (subject.kind === 'no-errors' && subject.clear) task.session.journal.clearProblems();
  if ('target' in subject && subject.kind !== 'count' && last.holds === undefined && total(matches) > 1) {
    throw await ambiguous(subject.target, matches);
  }
  return { ...last, passed: passes(last) };
}

function betweenDocuments(error: unknown): Observation {
  if (isBetweenDocuments(error) || isTimeout(error)) return { actual: 'the page was changing' };
  throw error;
}

async function observe(task: Task, subject: Check): Promise<Observation> {
  switch (subject.kind) {
    case 'state':
      return observeState(task, subject.target, subject.state);
    case 'text':
    case 'value':
    case 'attr':
      return observeContent(task, subject);
    case 'count': {
      const matches = await matchesOf(task, subject.target);
      return { holds: total(matches) === subject.count, actual: String(total(matches)), matches };
    }
    case 'url':
    case 'title': {
      const value = subject.kind === 'url' ? task.page.url() : await task.tab.title();
      return { holds: matchesText(value, subject.test), value };
    }
    case 'js':
      return observeScript(task, subject.source);
    case 'response':
      return observeResponses(task, subject.glob, subject.status);
    case 'no-errors':
      return observeProblems(task, subject.ignore);
    case 'text-visible': {
      const shown = async (text: string): Promise<boolean> =>
        (await matchesOf(task, `getByText(${JSON.stringify(text)}).visible()`)).length > 0;
      const { appears, gone } = subject;
      return {
        holds: (appears !== undefined && (await shown(appears))) || (gone !== undefined && !(await shown(gone))),
      };
    }
  }
}

async function observeState(task: Task, target: string, state: ElementState): Promise<Observation> {
  const matches = await matchesOf(task, target);
  const visibility = state === 'visible' || state === 'hidden';
  if (matches.length === 0) return { holds: visibility ? state === 'hidden' : undefined, actual: NO_ELEMENT };
  if (total(matches) > 1) {
    // Several matches that are all hidden leave no doubt.
    const shown = visibility ? await Promise.all(matches.map(({ locator }) => locator.visible().count())) : [1];
    return shown.some(Boolean) ? { matches } : { holds: state === 'hidden', actual: 'hidden', matches };
  }
  const actual = await stateOf(matches[0]!.locator, state, target);
  return { holds: actual === state, actual, matches };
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

async function observeContent(
  task: Task,
  subject: Extract<Check, { kind: 'text' | 'value' | 'attr' }>,
): Promise<Observation> {
  const { target, test, kind } = subject;
  const reader = { text: renderedText, value: fieldValue, attr: attributeOf }[kind];
  const name = 'name' in subject ? subject.name : '';
  const direct = await readDirectly(task, target, reader, name);
  const matches = direct ? [] : await matchesOf(task, target, reading(target, reader, name));
  if (!direct && total(matches) !== 1) return { actual: NO_ELEMENT, matches };
  const { value } = direct ?? matches[0]!;
  if (typeof value === 'string') return { holds: matchesText(value, test), value, matches };
  return kind === 'attr'
    ? { holds: false, actual: 'no such attribute', matches }
    : { actual: 'it is not a field', matches };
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

function observeResponses(task: Task, glob: string, status: string | undefined): Observation {
  const pattern = urlPattern(glob);
  const seen = [...task.session.journal.responses.values()].filter(({ url }) => pattern.test(url));
  const wanted = seen.filter((response) => status === undefined || statusMatches(response.status, status));
  const shown = (wanted.length > 0 ? wanted : seen).slice(-5).map((response) => `${response.status} ${response.url}`);
  return { holds: wanted.length > 0, actual: shown.join('\n') || 'no response from such a URL' };
}

function observeProblems(task: Task, ignored: string[]): Observation {
  const { problems, problemsOverflowed } = task.session.journal;
  const patterns = ignored.map((source) => new RegExp(source));
  const found = [...problems].filter((problem) => !patterns.some((pattern) => pattern.test(problem)));
  const lines = [...found.slice(0, 10), ...(found.length > 10 ? [`and ${found.length - 10} more`] : [])];
  if (problemsOverflowed) lines.push('more errors than can be kept; --clear empties the list');
  return { holds: lines.length === 0, actual: lines.join('\n') || 'no errors' };
}
