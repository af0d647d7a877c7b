import { unescape } from 'node:querystring';
import { isObject } from '../system/text-file';
import type { JsonSchema } from './spec';

const DEEPEST_REFERENCE = 6;
const MOST_REFERENCES = 500;
const DEEPEST_NESTING = 64;
const TYPES: unknown[] = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];

export interface ReadableSchema extends JsonSchema {
  additionalProperties?: boolean | JsonSchema;
  patternProperties?: Record<string, JsonSchema>;
}

type Node = Record<string, unknown>;

const isNumber = (value: unknown): boolean => typeof value === 'number';
const isText = (value: unknown): boolean => typeof value === 'string';
const isList = (value: unknown): boolean => Array.isArray(value) && value.length > 0;
const each = (names: string, fits: (value: unknown) => boolean): [string, typeof fits][] =>
  names.split(' ').map((name) => [name, fits]);

/** The keywords that hold no schema, each with the form that it must have. */
const PLAIN = new Map([
  ...each('minimum maximum exclusiveMinimum exclusiveMaximum multipleOf', isNumber),
  ...each('minLength maxLength minItems maxItems minProperties maxProperties', isNumber),
  ...each('title description format pattern', isText),
  ...each('const default examples deprecated', () => true),
  ...each('uniqueItems', (value) => value === true),
  ...each('enum', isList),
  ...each('required', (value) => Array.isArray(value) && value.every(isText)),
  ...each('type', (value) => [value].flat().length > 0 && [value].flat().every((type) => TYPES.includes(type))),
]);

/**
 * Rewrites a tool's schema, of any dialect and however broken, as plain JSON Schema 2020-12 with no references. It
 * accepts all that the original does. What cannot be followed here is dropped, and left for the server to check.
 */
export function readableSchema(root: JsonSchema): ReadableSchema {
  const referenceStandsAlone = /draft-0\d/.test(String((root as Node).$schema));
  let references = 0;

  function read(node: unknown, nesting: number, depth: number): Node {
    if (node === false) return { not: {} };
    if (!isObject(node) || nesting > DEEPEST_NESTING) return {};
    const own = keywordsOf(node, (child) => read(child, nesting + 1, depth));
    if (typeof node.$ref !== 'string') return own;
    // The tool's own parameters are always followed: they decide how words are read.
    const follow = depth < DEEPEST_REFERENCE && (++references <= MOST_REFERENCES || depth === 0);
    const referenced = follow ? read(lookUp(root, node.$ref), nesting + 1, depth + 1) : {};
    const notes = Object.fromEntries(Object.entries(own).filter(([key]) => key === 'description' || key === 'default'));
    const merged = referenceStandsAlone ? { ...referenced, ...notes } : { ...referenced, ...own };
    if (referenced.properties && own.properties) merged.properties = { ...referenced.properties, ...own.properties };
    return node.nullable === true ? orNull(merged) : merged;
  }

  return read(root, 0, 0);
}

function keywordsOf(node: Node, read: (child: unknown) => Node): Node {
  const kept: Node = {};
  for (const [key, value] of Object.entries(node)) {
    if (PLAIN.get(key)?.(value)) kept[key] = value;
    else if ((key === 'properties' || key === 'patternProperties') && isObject(value))
      kept[key] = Object.fromEntries(Object.entries(value).map(([name, child]) => [name, read(child)]));
    else if (key === 'additionalProperties') kept[key] = typeof value === 'boolean' ? value : read(value);
    else if (key === 'propertyNames' || (key === 'items' && !Array.isArray(value))) kept[key] = read(value);
    else if (Object.hasOwn(LISTS, key) && isList(value)) kept[LISTS[key]!] = (value as unknown[]).map(read);
  }
  // OpenAPI's way to allow null.
  return node.nullable === true && !node.$ref ? orNull(kept) : kept;
}

/** Alternatives may overlap once they are loosened, so `oneOf` becomes `anyOf`. A list in `items` is an old tuple. */
const LISTS: Record<string, string> = {
  anyOf: 'anyOf',
  oneOf: 'anyOf',
  allOf: 'allOf',
  prefixItems: 'prefixItems',
  items: 'prefixItems',
};

function orNull(schema: Node): Node {
  if (schema.type && !schema.enum) return { ...schema, type: [schema.type, 'null'].flat() };
  const { description, default: fallback, ...rest } = schema;
  return { anyOf: [rest, { type: 'null' }], description, default: fallback };
}

/** Follows a JSON Pointer within the schema. Any other reference leads to a schema that accepts anything. */
function lookUp(root: JsonSchema, reference: string): unknown {
  if (!/^#(\/|$)/.test(reference)) return true;
  const keys = reference.split('/').slice(1);
  return keys.reduce<unknown>(
    (at, key) => (at as Node | undefined)?.[unescape(key).replaceAll('~1', '/').replaceAll('~0', '~')],
    root,
  );
}
