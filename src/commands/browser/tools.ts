import { Failure } from '../../protocol/errors';
import { listOutput, valueOutput, type Output } from '../../protocol/outcome';
import { isObject, parseJson } from '../../system/text-file';
import { catalog, inOurWords, longName } from '../catalog';
import { optional, required, text } from '../params';
import { finishArguments } from '../parse';
import { suggestion } from '../registry';
import type { Args, ToolInfo } from '../spec';
import { refuseHugeIntegers, schemaFault } from '../values';
import type { BrowserContext } from './context';
import { command } from './define';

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

export function browserTools(pageTools: ToolInfo[] = []): Output {
  const own = catalog.tools.map((tool) => ({ ...tool, command: longName(tool.name) }));
  const output = toolsOutput([...own, ...pageTools.map((tool) => ({ ...tool, command: `call ${tool.name}` }))]);
  return { ...output, text: inOurWords(output.text!) };
}

export function jsonArguments(source: string, tool?: ToolInfo): Args {
  const args = source.trim() === '' ? {} : parseJson(source, 'The input');
  if (!isObject(args)) throw new Failure('usage', 'The input must be one JSON object.');
  refuseHugeIntegers(source, 'The input');
  if (!tool) return args;
  // The server's schemas call a parameter with a default required, though it fills it in.
  const { properties = {}, required: named = [] } = tool.inputSchema;
  const fault = schemaFault(
    { ...tool.inputSchema, required: named.filter((name) => properties[name]?.default === undefined) },
    args,
  );
  if (fault) throw new Failure('usage', `The input does not fit ${tool.name}: ${fault}`);
  return args;
}

function toolNamed(name: string): ToolInfo | undefined {
  if (name.startsWith('webmcp_')) return undefined;
  const tool = catalog.tools.find((each) => each.name === name || longName(each.name) === name);
  if (tool) return tool;
  const hint = suggestion(
    name,
    catalog.tools.map((each) => each.name),
  );
  throw new Failure('usage', `There is no tool ${name}.${hint} \`browsecli tools --json\` lists their names.`);
}

async function callPageTool(context: BrowserContext, name: string, input: Args): Promise<Output> {
  const result = await context.page('callPageTool', { name, input });
  const { content, isError, structuredContent } = isObject(result) ? result : ({} as Args);
  const said = Array.isArray(content)
    ? content.map((part: { text?: string }) => part?.text ?? JSON.stringify(part)).join('\n')
    : undefined;
  if (isError === true) throw new Failure('tool-error', said ?? JSON.stringify(result));
  return said === undefined ? valueOutput(result) : { result: structuredContent ?? { text: said }, text: said };
}

export const tools = [
  command({
    name: 'tools',
    group: 'MCP',
    summary: "List the server's tools, and those that the page offers through WebMCP",
    need: 'ignores',
    params: {},
    run: async (context) => browserTools(await context.page('pageTools')),
  }),
  command({
    name: 'call',
    group: 'MCP',
    summary: 'Call a tool by its MCP name',
    example: `call browser_resize '{"width":800,"height":600}'`,
    params: {
      tool: required(text('TOOL', 'such as browser_click')),
      input: optional(text('JSON', 'its arguments as one object; - reads stdin')),
    },
    wants: ({ input }) => ({ input: input === '-' }),
    check({ tool: name, input = '' }) {
      const tool = toolNamed(name);
      if (input !== '-') jsonArguments(input, tool);
    },
    run(context, { tool: name, input = '' }) {
      const tool = toolNamed(name);
      const args = jsonArguments(input === '-' ? context.invocation.input! : input, tool);
      if (!tool) return callPageTool(context, name, args);
      const spec = context.commands.get(longName(tool.name));
      if (!spec) throw new Failure('usage', 'Only `browsecli stop` can close the browser from here.');
      return context.run(spec, finishArguments(spec, args, context.invocation.cwd));
    },
  }),
];
