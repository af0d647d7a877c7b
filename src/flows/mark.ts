import { fillIn, wordSpans, type Span } from '../syntax/flow-words';
import type { ErrorData } from '../system/errors';
import { givenTo, type Step } from './step';
import { literalsOf, type Values } from './variables';

/** The word of a failed step that caused `error`, or the file of a `run` line. `shown` is the line with secrets hidden. */
export function markOf(step: Step, shown: string, values: Values, error: ErrorData): Span | undefined {
  const index = step.runs ? step.argv.lastIndexOf(step.runs.file) : causeAt(step, values, error);
  try {
    const spans = wordSpans(shown);
    // A hidden secret may have taken quotes or spaces with it.
    return spans.length === wordSpans(step.source).length ? spans.slice(-step.argv.length)[index] : undefined;
  } catch {
    return undefined;
  }
}

/** An index in `argv`, or -1. */
function causeAt(step: Step, values: Values, { code, message, actual }: ErrorData): number {
  const { params } = step.spec;
  const given = givenTo(step, values);
  const positionals = given.filter(({ name }) => params[name]!.position);
  const targets = given.filter(({ name }) => params[name]!.kind === 'target');
  const target = targets.find(({ value }) => message.includes(value)) ?? targets[0];
  const others = positionals.filter((each) => !targets.includes(each));
  const named = [...others, ...given].find(({ value }) => message.includes(JSON.stringify(value)));
  const picked = given.find(({ name }) => name === 'pick');
  let cause;
  if (code === 'usage') cause = named ?? (step.request ? undefined : given.at(-1));
  // What a check has read is quoted or a number. Anything else says why it could not read the element.
  else if (code === 'check-failed') cause = (target && !/^["\d]/.test(actual ?? '') ? target : others.at(-1)) ?? target;
  else if (/^(not-found|ambiguous|not-actionable)$/.test(code)) cause = named ?? target ?? picked ?? others[0];
  else if (/^(script-error|network|http-status|timeout)$/.test(code))
    cause = others.find(({ name }) => name === 'url') ?? (code === 'timeout' ? target : undefined) ?? others[0];
  if (!cause) return -1;
  const literals = literalsOf(step.variables, values);
  const words = step.argv.map((word) => fillIn(word, literals));
  const { value } = cause;
  const skipped = step.spec.name.split(' ').length;
  // Two parameters may have one value, as in `expect text h1 h1`.
  const index = cause === target ? words.indexOf(value, skipped) : words.lastIndexOf(value);
  return index >= 0 ? index : words.findIndex((word) => word?.endsWith(`=${value}`));
}
