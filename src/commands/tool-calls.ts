import { listOutput, type Output } from '../protocol/outcome';
import { Failure } from '../system/errors';
import { isObject, parseJson } from '../system/text-file';
import type { Args, ToolInfo } from './spec';
import { readableSchema } from './tool-schema';
import { refuseHugeIntegers, schemaFault } from './values';

export function toolsOutput(tools: (ToolInfo & { command: string })[]): Output {
  const width = Math.max(0, ...tools.map((tool) => tool.command.length));
  const listed = tools.map(({ name, command: typed, description = '', inputSchema }) => ({
    name,
    command: typed,
    description,
    inputSchema,
  }));
  return listOutput(listed, (tool) => `${tool.command.padEnd(width)}  ${tool.description.trim().split(/\.\s|\n/)[0]}`);
}

export function jsonArguments(source: string, tool?: ToolInfo): Args {
  const args = source.trim() === '' ? {} : parseJson(source, 'The input');
  if (!isObject(args)) throw new Failure('usage', 'The input must be one JSON object.');
  refuseHugeIntegers(source, 'The input');
  if (!tool) return args;
  // The server's schemas call a parameter with a default required, though it fills it in.
  const schema = readableSchema(tool.inputSchema);
  const { properties = {}, required: named = [] } = schema;
  const fault = schemaFault(
    { ...schema, required: named.filter((name) => properties[name]?.default === undefined) },
    args,
  );
  if (fault) throw new Failure('usage', `The input does not fit ${tool.name}: ${fault}`);
  return args;
}
