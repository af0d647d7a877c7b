import { z } from 'zod';
import { dashed, type Param } from '../commands/spec';
import { isSwitch, repeatedItem } from '../commands/values';
import { startParams } from './start-options';
import { testKeys } from './test-options';

export const SERVER_NAME = /^\w[\w.-]{0,63}$/;

const scalar = z.union([z.string(), z.number(), z.boolean()], { error: 'expected text or a number' });
const scalars = z.union([scalar, z.array(scalar)], { error: 'expected text, or a list of texts' });
const duration = z.union([z.string(), z.number()], { error: 'expected a duration such as 30m' });

/** Each option is a key in camelCase, and as its flag is spelled. */
function keysOf(params: Record<string, Param>): Record<string, z.ZodType> {
  const keys = Object.entries(params).flatMap(([name, { schema, description }]) => {
    const value = isSwitch(schema)
      ? z.union([z.boolean(), z.string()], { error: 'expected true or false' })
      : repeatedItem(schema)
        ? scalars
        : scalar;
    return [name, dashed(name)].map((spelling) => [spelling, value.optional().describe(description)] as const);
  });
  return Object.fromEntries(keys);
}

const testShape: Record<string, z.ZodType> = {
  ...keysOf(testKeys),
  var: z
    .union([scalars, z.record(z.string(), scalar)], { error: 'expected names with values, or a list of NAME=VALUE' })
    .optional()
    .describe("values for the flows' variables"),
};

const server = z.strictObject({
  command: z.string().min(1).optional().describe('the program of a stdio server'),
  args: z.array(scalar).optional().describe("the program's arguments"),
  env: z.record(z.string(), scalar).optional().describe("variables to add to the program's environment"),
  cwd: z.string().optional().describe("the program's folder, relative to this file (default: this file's)"),
  url: z.string().min(1).optional().describe('the address of a Streamable HTTP server, instead of a command'),
  headers: z.record(z.string(), scalar).optional().describe('headers to send to that address'),
  daemon: z.boolean().optional().describe('false starts the server for each call (default: true)'),
  idleTimeout: duration.optional().describe('stop after this long with no call; 0 is never (default: 30m)'),
  startupTimeout: duration.optional().describe('how long the server may take to start (default: 60s)'),
});

export const configSchema = z.strictObject({
  $schema: z.string().optional(),
  browser: z.strictObject(keysOf(startParams)).nullish().describe('defaults for the options of `browsecli start`'),
  test: z.strictObject(testShape).nullish().describe('defaults for the options of `browsecli test`'),
  servers: z
    .record(z.string().regex(SERVER_NAME), server, {
      error: (issue) => (issue.code === 'invalid_key' ? 'a name has letters, digits, _, . and - only' : undefined),
    })
    .nullish()
    .describe('other MCP servers, by the name to call them with'),
});

export type Config = z.infer<typeof configSchema>;
export type ServerEntry = z.infer<typeof server>;

export function jsonSchema(): object {
  return { title: 'browsecli.yaml', ...z.toJSONSchema(configSchema, { target: 'draft-7' }) };
}

export function keysAt(path: PropertyKey[]): string[] {
  if (path.length === 0) return Object.keys(configSchema.shape);
  return Object.keys(path[0] === 'browser' ? startParams : path[0] === 'test' ? testKeys : server.shape);
}
