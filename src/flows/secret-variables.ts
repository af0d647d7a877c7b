import { secretVariables, urlPasswords } from '../artifacts/secret-names';
import { Secrets } from '../artifacts/secrets';
import type { Caller } from '../protocol/messages';
import type { Step } from './step';
import { literalsOf, type Values } from './variables';

/** What the daemon must know to be secret before it runs a step. */
export function secretsOfStep(step: Step, values: Values, assigned: Record<string, string>): Caller['secrets'] {
  const literals = literalsOf(step.variables, values);
  const used = step.variables.map(({ name }, at): [string, string | undefined] => [name, literals[at]]);
  const given = [...used, ...values].filter(([name, value]) => assigned[name] !== value);
  return {
    given: secretVariables(given, (name) => used.some(([each]) => each === name)),
    assigned: secretVariables(Object.entries(assigned), () => false),
  };
}

/** Hides what is known to be secret before any flow has run, in a text that does not come from the daemon. */
export function hideGivenSecrets(
  text: string,
  { variables, baseUrl = '' }: { variables: Record<string, string | undefined>; baseUrl?: string },
): string {
  const given = [...secretVariables(Object.entries({ ...process.env, ...variables })), ...urlPasswords(baseUrl)];
  return new Secrets().addAll([...given, ...urlPasswords(text)]).redact(text);
}
