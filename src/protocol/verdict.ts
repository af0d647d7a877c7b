import { Failure, toErrorData, type ErrorData } from '../system/errors';

/** The option with which a user asks for a result that is in doubt. */
export type DoubtOption = 'force' | 'now' | 'drawn';

/** What an action, a read or a check has found out about its own result. */
export type Verdict<Value = void> =
  | { is: 'happened'; value: Value }
  | { is: 'did-not'; error: ErrorData }
  | { is: 'cannot-tell'; why: string; option?: DoubtOption; value?: Value };

export function happened(): Verdict;
export function happened<Value>(value: Value): Verdict<Value>;
export function happened(value?: unknown): Verdict<unknown> {
  return { is: 'happened', value };
}

/** A failure that is thrown on the way becomes this verdict too. */
export function didNot(error: unknown): Verdict<never> {
  return { is: 'did-not', error: toErrorData(error) };
}

/** `why` is a sentence. `value` is the doubtful result, for the user who gives `option`. */
export function cannotTell<Value = never>(why: string, option?: DoubtOption, value?: Value): Verdict<Value> {
  return { is: 'cannot-tell', why, option, value };
}

const WHAT_IT_DOES: Record<DoubtOption, string> = {
  force: 'skips this check',
  now: 'takes the page as it is',
  drawn: 'takes what is on the page',
};

/**
 * The one way from a verdict to an exit code. It gives the value for exit 0, and throws for any other. Doubt fails
 * unless `args`, those of the command, have the option that asks for it. So does anything that is no verdict.
 */
export function conclude<Value>(verdict: Verdict<Value> | undefined, args: Record<string, unknown> = {}): Value {
  switch (verdict?.is) {
    case 'happened':
      return verdict.value;
    case 'did-not':
      throw Failure.from(verdict.error);
    case 'cannot-tell': {
      const { why, option, value } = verdict;
      if (option && args[option]) return value as Value;
      throw new Failure('cannot-tell', option ? `${why} --${option} ${WHAT_IT_DOES[option]}.` : why);
    }
    default:
      throw new Failure('cannot-tell', 'The command ended without saying whether it happened.');
  }
}
