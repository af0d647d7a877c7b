import { isCredential, isSecretName, urlPasswords, type Named } from '../../../artifacts/secret-names';
import { Secrets } from '../../../artifacts/secrets';
import type { RecordedStep } from '../../../protocol/recorded';

/** The name that a session gives to whatever went into a password field. */
const NUMBERED_PASSWORD = /^PASSWORD(_\d+)?$/;

function variableFor(name: string): string {
  const variable = name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[^a-z\d]+/gi, '_')
    .replace(/^_|_$/g, '');
  return /pass_?w(or)?d/i.test(variable) ? 'PASSWORD' : variable.toUpperCase();
}

export function secretsIn({ args, field }: RecordedStep): Named[] {
  if (typeof args.url === 'string' && URL.canParse(args.url)) {
    const { searchParams, hash } = new URL(args.url);
    const pairs = [...searchParams, ...new URLSearchParams(hash.replace(/^#(.*\?)?/, ''))];
    const inQuery = pairs
      .filter((pair) => isCredential(...pair))
      .map(([name, value]): Named => [variableFor(name), value]);
    return [...urlPasswords(args.url), ...inQuery];
  }
  const [text, name] = [args.text ?? args.promptText, field?.secret ?? field?.names.find(isSecretName)];
  return typeof text === 'string' && text !== '' && name ? [[variableFor(name), text]] : [];
}

/** The secrets of the steps, numbered from the start, and all that the session knows. */
export function secretsFor(steps: RecordedStep[], session: Secrets): Secrets {
  const secrets = new Secrets();
  for (const [name, value] of steps.flatMap(secretsIn)) {
    const known = session.nameOf(value);
    secrets.add(known && !NUMBERED_PASSWORD.test(known) ? known : name, value);
  }
  // The live view tells the session of a password while it is typed, and a mere beginning may be an ordinary word.
  const typed = secrets.values;
  const whole = session.values.filter((value) => !typed.some((each) => each.startsWith(value)));
  return secrets.addAll(whole.map((value) => [session.nameOf(value)!, value]));
}
