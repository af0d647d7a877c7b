import { Failure, messageOf } from '../system/errors';

export interface TextTest {
  text: string;
  mode: 'contains' | 'equals' | 'regex';
  /** Rendered text is compared with its white space collapsed; values and attributes are not. */
  collapse: boolean;
}

export function collapse(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function matchesText(actual: string, { text, mode, collapse: collapses }: TextTest): boolean {
  const tidy = collapses ? collapse : String;
  if (mode === 'regex') return new RegExp(text).test(tidy(actual));
  return mode === 'equals' ? tidy(actual) === tidy(text) : tidy(actual).includes(tidy(text));
}

export function checkPattern(source: string): RegExp {
  try {
    return new RegExp(source);
  } catch (error) {
    throw new Failure('usage', `${messageOf(error)}.`);
  }
}

interface TextArgs {
  text: string;
  regex?: boolean;
  exact?: boolean;
}

/** `rendered` text is matched in part unless told otherwise; a value or an attribute always as a whole. */
export function textTest(args: TextArgs, rendered: boolean): TextTest {
  if (args.regex && args.exact) throw new Failure('usage', 'Give --exact or --regex, not both.');
  const mode = args.regex ? 'regex' : args.exact || !rendered ? 'equals' : 'contains';
  if (mode === 'regex') checkPattern(args.text);
  if (mode !== 'equals' && (mode === 'regex' ? args.text : args.text.trim()) === '') {
    throw new Failure('usage', 'TEXT is empty, so it would match anything. To expect no text, add --exact.');
  }
  return { text: args.text, mode, collapse: rendered };
}
