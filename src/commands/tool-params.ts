import { dashed, type JsonSchema, type Param, type ToolInfo } from './spec';
import { labelOf } from './values';

const DEEPEST_REFERENCE = 6;

/** Required parameters with no default are positionals, in the schema's order. The rest are flags. */
export function paramsOf({ inputSchema }: ToolInfo): Record<string, Param> {
  const schema = withoutReferences(inputSchema, inputSchema, 0) as JsonSchema;
  const alternatives = [...(schema.anyOf ?? []), ...(schema.oneOf ?? []), ...(schema.allOf ?? [])];
  const properties: Record<string, JsonSchema> = {};
  for (const part of [schema, ...alternatives]) {
    for (const [name, property] of Object.entries(part.properties ?? {})) {
      const earlier = properties[name];
      properties[name] = earlier ? { anyOf: [earlier, property], description: earlier.description } : property;
    }
  }
  const entries = Object.entries(properties).map(([name, property]): [string, Param] => {
    const positional = schema.required?.includes(name) && property.default === undefined;
    const fallback = property.default === undefined ? '' : ` (default: ${JSON.stringify(property.default)})`;
    return [
      name,
      {
        schema: property,
        description: `${property.description ?? ''}${fallback}`.trim(),
        label: positional ? dashed(name).toUpperCase() : labelOf(property),
        position: positional ? 'required' : undefined,
      },
    ];
  });
  return Object.fromEntries(entries);
}

/** Each parameter's schema must stand alone. A recursive one is cut off, and accepts anything below the cut. */
function withoutReferences(node: unknown, root: JsonSchema, depth: number): unknown {
  if (Array.isArray(node)) return node.map((each) => withoutReferences(each, root, depth));
  if (typeof node !== 'object' || node === null) return node;
  const { $ref, $defs, definitions, ...rest } = node as Record<string, unknown>;
  const own = typeof $ref === 'string' || node === root ? rest : node;
  const copy = Object.fromEntries(
    Object.entries(own).map(([key, value]) => [key, withoutReferences(value, root, depth)]),
  );
  if (typeof $ref !== 'string' || !$ref.startsWith('#') || depth >= DEEPEST_REFERENCE) return copy;
  const referenced = $ref
    .split('/')
    .slice(1)
    .reduce<unknown>((at, key) => (at as Record<string, unknown> | undefined)?.[key], root);
  return { ...(withoutReferences(referenced, root, depth + 1) as object), ...copy };
}
