import { format, Validator, type Schema } from '@cfworker/json-schema';
import { parseDuration } from '../system/duration';
import { Failure } from '../system/errors';
import { hasHugeInteger } from '../system/huge-integers';
import { parseJson } from '../system/text-file';
import type { JsonSchema, Param } from './spec';

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

// In JSON Schema a `format` only describes a value. The validator would refuse by it what servers accept.
for (const name of Object.keys(format)) delete format[name];

/** The alternatives of a union, each with one type or none. */
function branches(schema: JsonSchema): JsonSchema[] {
  const union = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (union && !schema.type) return union.flatMap(branches);
  if (Array.isArray(schema.type)) return schema.type.map((type) => ({ ...schema, type }));
  if (schema.type || schema.properties) return [{ ...schema, type: schema.type ?? 'object' }];
  const samples = schema.const === undefined ? (schema.enum ?? []) : [schema.const];
  const types = new Set(samples.map((each) => (each === null ? 'null' : Array.isArray(each) ? 'array' : typeof each)));
  return types.size > 0 ? [...types].map((type) => ({ ...schema, type })) : [schema];
}

function nonNull(schema: JsonSchema): JsonSchema[] {
  return branches(schema).filter((branch) => branch.type !== 'null');
}

export function isSwitch(schema: JsonSchema): boolean {
  const kinds = nonNull(schema);
  return kinds.length > 0 && kinds.every((branch) => branch.type === 'boolean');
}

/** The schema of the items, if this is an array of plain values, which is given by repeating it. */
export function repeatedItem(schema: JsonSchema): JsonSchema | undefined {
  const [only, ...others] = nonNull(schema);
  if (only?.type !== 'array' || others.length > 0 || !only.items || 'prefixItems' in only) return undefined;
  return nonNull(only.items).every(({ type }) => type && type !== 'object' && type !== 'array')
    ? only.items
    : undefined;
}

export function choicesOf(schema: JsonSchema): string[] {
  const lists = nonNull(repeatedItem(schema) ?? schema).map(
    (branch) => branch.enum ?? (branch.const === undefined ? [] : [branch.const]),
  );
  const words = lists.flat().map((choice) => (typeof choice === 'string' ? choice : JSON.stringify(choice)));
  return lists.every((list) => list.length > 0) ? [...new Set(words)] : [];
}

export function labelOf(schema: JsonSchema): string {
  const types = nonNull(repeatedItem(schema) ?? schema).map(({ type }) => type);
  if (choicesOf(schema).length > 0) return choicesOf(schema).join('|');
  if (types.every((type) => type === 'number' || type === 'integer')) return 'N';
  return types.every((type) => type === 'object' || type === 'array') ? 'JSON' : 'TEXT';
}

export function schemaFault(schema: JsonSchema, value: unknown): string | undefined {
  let errors;
  try {
    errors = new Validator(structuredClone(schema) as Schema, '2020-12').validate(value).errors;
  } catch {
    // A schema that cannot be read here is left to the server that wrote it.
    return undefined;
  }
  const telling = errors.find(({ keyword }) => !/^(properties|items|anyOf|oneOf|\$ref)$/.test(keyword)) ?? errors[0];
  return (
    telling &&
    `${telling.instanceLocation.replace(/^#\/?/, '').replace(/.$/, '$&: ')}${telling.error.replace(/^Instance/, 'It')}`
  );
}

/** Turns the words given for a parameter into its value. `shown` names the parameter in errors. */
export function toValue(param: Param, words: string[], shown: string): unknown {
  const item = repeatedItem(param.schema);
  if (item) return words.map((word) => fromWord(item, word, shown));
  const word = words.at(-1)!;
  return param.kind === 'duration' ? parseDuration(word, shown) : fromWord(param.schema, word, shown);
}

function fromWord(schema: JsonSchema, word: string, shown: string): unknown {
  const all = branches(schema);
  if (all.length === 1 && all[0]!.type === 'string' && !all[0]!.enum) return word;
  // Text stays text wherever text will do; only what looks like an object or an array is tried as one first.
  const rank = ({ type }: JsonSchema): number =>
    type === 'object' || type === 'array' ? 0 : type === 'string' ? 1 : 2;
  for (const branch of all.toSorted((a, b) => rank(a) - rank(b))) {
    const value = readAs(branch.type, word);
    if (value === undefined || schemaFault(branch, value)) continue;
    if (typeof value !== 'string') refuseHugeIntegers(word, shown);
    return value;
  }
  throw new Failure('usage', whyNot(schema, word, shown));
}

export function refuseHugeIntegers(json: string, shown: string): void {
  if (hasHugeInteger(json))
    throw new Failure(
      'usage',
      `${shown} has a whole number past ${Number.MAX_SAFE_INTEGER}, which would arrive rounded.`,
    );
}

function readAs(type: JsonSchema['type'], word: string): unknown {
  if (type === 'string') return word;
  if (type === 'number' || type === 'integer') return NUMBER.test(word) && Number.isFinite(+word) ? +word : undefined;
  try {
    return JSON.parse(word);
  } catch {
    return type === undefined ? word : undefined;
  }
}

function whyNot(schema: JsonSchema, word: string, shown: string): string {
  const [first] = nonNull(schema);
  if (labelOf(schema) === 'JSON') return `${shown} does not fit: ${schemaFault(first!, parseJson(word, shown))}`;
  const choices = isSwitch(schema) ? ['true', 'false'] : choicesOf(schema);
  const bound = (name: string, limit?: number): string =>
    limit === undefined || Math.abs(limit) > 1e15 ? '' : `, at ${name} ${limit}`;
  const numeric = `${first?.type === 'integer' ? 'a whole number' : 'a number'}${bound('least', first?.minimum)}${bound('most', first?.maximum)}`;
  const wanted =
    choices.length > 0 ? `one of ${choices.join(', ')}` : labelOf(schema) === 'N' ? numeric : 'another kind of value';
  return `${shown} must be ${wanted}; got ${JSON.stringify(word)}.`;
}
