import { dashed, type JsonSchema, type Param, type ToolInfo } from './spec';
import { readableSchema, type ReadableSchema } from './tool-schema';
import { labelOf } from './values';

/** The schema and those that it combines, each of which may declare properties. */
function partsOf(schema: ReadableSchema): ReadableSchema[] {
  return [schema, ...[...(schema.anyOf ?? []), ...(schema.allOf ?? [])].flatMap(partsOf)];
}

/** Whether it invites keys that it does not name. An empty `properties` is how servers say that a tool takes nothing. */
export function isFreeForm({ inputSchema }: ToolInfo): boolean {
  const parts = partsOf(readableSchema(inputSchema));
  return (
    parts.some((part) => part.additionalProperties || part.patternProperties) ||
    parts.every((part) => !part.properties && part.additionalProperties !== false)
  );
}

/**
 * Required parameters with no default are positionals, in the schema's order. The rest are flags. A free-form tool
 * gains `keys` as parameters.
 */
export function paramsOf(tool: ToolInfo, keys: string[] = []): Record<string, Param> {
  const schema = readableSchema(tool.inputSchema);
  const properties = new Map<string, JsonSchema>();
  for (const part of partsOf(schema)) {
    for (const [name, property] of Object.entries(part.properties ?? {})) {
      const earlier = properties.get(name);
      properties.set(name, earlier ? { anyOf: [earlier, property], description: earlier.description } : property);
    }
  }
  const unnamed = (!schema.patternProperties && schema.additionalProperties) || true;
  for (const name of [...(schema.required ?? []), ...(keys.length > 0 && isFreeForm(tool) ? keys : [])])
    if (!properties.has(name)) properties.set(name, unnamed === true ? {} : unnamed);
  const entries = [...properties].map(([name, property]): [string, Param] => {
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
