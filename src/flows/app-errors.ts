// Which of the app's errors a test expects.
import type { AppError } from '../protocol/app-errors';
import { statusMatches, urlPattern } from '../syntax/url-pattern';
import type { ErrorData } from '../system/errors';
import { matchWithin } from '../system/patterns';
import type { Flow } from './parse';
import { givenTo, type Step } from './step';
import type { Values } from './variables';

const PATTERN_LIMIT_MS = 3000;
const MOST_TOLD = 5;

export interface ErrorRules {
  flow: Flow;
  /** From `--allow-errors`, where `true` stands for all and `false` for none. */
  allowed: string[];
  values: Values;
}

function given(step: Step, values: Values, name: string): string[] {
  const known = step.request?.args[name] as string | boolean | string[] | undefined;
  if (step.request) return known ? [known].flat().map(String) : [];
  return givenTo(step, values).flatMap((each) => (each.name === name && each.value !== 'false' ? each.value : []));
}

/** A line that is yet to run counts too, as the check for an error follows what causes it. */
function checksFor({ text, document }: AppError, step: Step, values: Values): boolean {
  const all = (name: string): string[] => given(step, values, name);
  if (step.spec.name === 'expect no-errors') {
    const ignored = all('ignore');
    const isIgnored = (): boolean => ignored.some((source) => new RegExp(source).test(text));
    return all('not').length > 0 || matchWithin(PATTERN_LIMIT_MS, ignored, isIgnored);
  }
  if (step.spec.name !== 'expect response' || !document || all('not').length > 0) return false;
  const globs = all('glob');
  const hasUrl = (): boolean => globs.every((glob) => urlPattern(glob).test(document.url));
  return (
    all('status').some((status) => statusMatches(document.status, status)) &&
    matchWithin(PATTERN_LIMIT_MS, globs, hasUrl)
  );
}

export function isExpected(error: AppError, cause: Step, { flow, allowed, values }: ErrorRules): boolean {
  const ofRun = allowed.flatMap((text) => (text === 'false' ? [] : text === 'true' ? '' : text));
  if ([...ofRun, ...(flow.allowedErrors ?? [])].some((text) => error.text.includes(text))) return true;
  if (error.document && given(cause, values, 'anyStatus').length > 0) return true;
  return flow.steps.some((step) => checksFor(error, step, values));
}

export function failureOf(errors: AppError[]): ErrorData {
  const what = errors[0]!.document ? 'led to an error page' : "was followed by an error in the app's script";
  const actual = errors
    .slice(0, MOST_TOLD)
    .map(({ text }) => text)
    .join('\n');
  return {
    code: 'check-failed',
    message: `This line ${what}:\n${actual}\nIf that is meant, allow it with a line \`@allow-errors TEXT\` at the top of the flow.`,
    expected: 'no errors',
    actual,
  };
}
