import { Failure } from '../system/errors';
import { isObject } from '../system/text-file';

const MOST_KEYS_SHOWN = 20;

/** The steps of `items.0.id`. A backslash takes the next character as it is, for a key with a dot. */
export function pathSteps(path: string): string[] {
  const steps = path.match(/(?:\\.|[^.\\])+/gs) ?? [];
  if (path === '' || steps.join('.') !== path)
    throw new Failure('usage', `--pick takes a path such as items.0.id; got ${JSON.stringify(path)}.`);
  return steps.map((step) => step.replace(/\\(.)/gs, '$1'));
}

export function pickValue(root: unknown, path: string): unknown {
  const steps = pathSteps(path);
  return steps.reduce((value, step, at) => {
    const holds = Array.isArray(value) ? /^\d+$/.test(step) : isObject(value);
    if (holds && Object.hasOwn(value as object, step)) return (value as Record<string, unknown>)[step];
    const place = at === 0 ? 'The body' : steps.slice(0, at).join('.');
    throw new Failure('not-found', `The answer has no ${path}. ${place} ${describe(value)}.`);
  }, root);
}

function describe(value: unknown): string {
  if (Array.isArray(value))
    return value.length === 0 ? 'is an empty array' : `is an array with the indexes 0 to ${value.length - 1}`;
  if (!isObject(value)) return value === null ? 'is null' : 'is a single value, with no keys';
  const keys = Object.keys(value);
  const more = keys.length > MOST_KEYS_SHOWN ? ` and ${keys.length - MOST_KEYS_SHOWN} more` : '';
  return keys.length === 0 ? 'is an empty object' : `has the keys ${keys.slice(0, MOST_KEYS_SHOWN).join(', ')}${more}`;
}
