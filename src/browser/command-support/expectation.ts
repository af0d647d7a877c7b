import { flag } from '../../commands/params';
import type { Check } from '../../companion/features/checks/observe';
import { NOTHING, type Output } from '../../protocol/outcome';
import { collapse, type TextTest } from '../../syntax/text-test';
import { formatDuration } from '../../system/duration';
import { Failure, type ErrorDetails } from '../../system/errors';
import type { Writer } from '../export/writer';
import type { BrowserScope } from './scope';
import { listOf } from './suggestions';

const LONGEST_ACTUAL = 500;

export const expectation = { group: 'Check', recorded: true } as const;
export const not = { ...flag('expect the opposite'), traits: ['can-pass-early' as const] };

export const drawn = flag('take only the text that is on the page, and do not scroll');

export function checkFailed(subject: string, expected: string, actual: string, details?: ErrorDetails): Failure {
  const column = (lines: string): string => lines.replaceAll('\n', '\n          ');
  const message = `${subject}\nexpected: ${column(expected)}\nactual:   ${column(actual)}`;
  return new Failure('check-failed', message + listOf(details?.suggestions), {
    expected,
    actual,
    ...details,
  });
}

/** Words the failure of a check here, where the secrets are known. It passes only if its operation says so. */
export async function judged(operation: Promise<unknown>, word: (found: Failure) => Failure): Promise<Output> {
  try {
    await operation;
    return NOTHING;
  } catch (error) {
    throw error instanceof Failure && error.code === 'check-failed' ? word(error) : error;
  }
}

export function runCheck(
  scope: BrowserScope,
  subject: string,
  expected: string,
  check: Check,
  inverted?: boolean,
): Promise<Output> {
  return judged(
    scope.page('check', { check, not: inverted }),
    ({ message, details: { actual: value, suggestions } }) => {
      const waited = check.kind === 'no-errors' && !inverted ? '' : ` after ${formatDuration(scope.budget.action)}`;
      const tidy = 'test' in check && check.test.collapse ? collapse : String;
      const seen = value === undefined ? message : JSON.stringify(clip(tidy(scope.secrets.redact(value))));
      return checkFailed(`expect ${subject} failed${waited}.`, inverted ? `not: ${expected}` : expected, seen, {
        suggestions,
      });
    },
  );
}

export function wording({ text: wanted, mode }: TextTest): string {
  return mode === 'regex'
    ? `matching /${wanted}/`
    : `${mode === 'contains' ? 'containing ' : ''}${JSON.stringify(wanted)}`;
}

export function clip(value: string): string {
  return value.length > LONGEST_ACTUAL ? `${value.slice(0, LONGEST_ACTUAL)}…` : value;
}

/** An exported assertion on an element, or else on the page, up to its matcher. */
export function assertionOn(args: { target?: string; not?: boolean }, write: Writer): string {
  return `await expect(${args.target ? write.locator(args.target) : 'page'})${args.not ? '.not' : ''}`;
}
