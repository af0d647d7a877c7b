import { randomInt } from 'node:crypto';
import { fillIn, type Use } from '../syntax/flow-words';

/** While a flow is checked, a variable that gets its value only later is there by name, with `undefined`. */
export type Values = Map<string, string | undefined>;

export const UNIQUE = 'UNIQUE';

/** It begins with a letter and has no capitals, so that it does for a user name or a host name too. */
export function uniqueValue(): string {
  return Array.from({ length: 12 }, (_, at) => randomInt(at === 0 ? 10 : 0, 36).toString(36)).join('');
}

/** The value behind each placeholder. While `checking`, a default does not stand in for a value that is yet to come. */
export function literalsOf(uses: Use[], values: Values, checking = false): (string | undefined)[] {
  return uses.map(({ name, fallback }) => {
    const value = values.get(name);
    if (value || !fallback || (checking && value === undefined && values.has(name))) return value;
    return fillIn(fallback.text, literalsOf(fallback.variables, values, checking));
  });
}

/** The first variable that is needed, and for which `isSet` does not hold. */
export function firstUnset(uses: Use[], values: Values, isSet: (name: string) => boolean): string | undefined {
  for (const { name, fallback } of uses) {
    if (!fallback && !isSet(name)) return name;
    const inner = fallback && !values.get(name) && firstUnset(fallback.variables, values, isSet);
    if (inner) return inner;
  }
  return undefined;
}

export function checkSet(uses: Use[], known: Values): void {
  const name = firstUnset(uses, known, (each) => known.has(each));
  if (name) throw new Error(`The variable ${name} is not set. Give it with --var ${name}=… or in the environment.`);
}

/** Sets the variables of a `run` line. Gives the way back, which leaves those alone that the other flow `assigned`. */
export function lend(values: Values, lent: [string, string | undefined][]): (assigned: Set<string>) => void {
  const before = lent.map(([name]) => ({ name, had: values.has(name), value: values.get(name) }));
  for (const [name, value] of lent) values.set(name, value);
  return (assigned) => {
    for (const { name, had, value } of before) {
      if (assigned.has(name)) continue;
      if (had) values.set(name, value);
      else values.delete(name);
    }
  };
}
