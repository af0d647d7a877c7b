import { Failure } from '../../../system/errors';
import { valueOutput, type Output } from '../../../protocol/outcome';
import { isObject } from '../../../system/text-file';
import { catalog, withCommandNames, longName, type AnnotatedTool } from '../../../config/catalog';
import { flag, optional, required, text } from '../../../commands/params';
import { finishArguments } from '../../../commands/parse';
import { suggestion } from '../../../commands/registry';
import type { Args, ToolInfo } from '../../../commands/spec';
import { jsonArguments, toolsOutput } from '../../../commands/tool-calls';
import type { BrowserScope } from '../../command-support/scope';
import { rootsParam, watchingLocalPages } from '../../command-support/confined-call';
import { command, LABEL_PARAMS, type BrowserCommand } from '../../command-support/define';

/** These come from the caller's process, and are not a tool call's to give. */
const CALLER_PARAMS = ['stdin', 'fromEnv', 'roots'];

/** The server's tools, each with the further parameters of the command that stands for it. */
export function offeredTools(commands: BrowserCommand[]): AnnotatedTool[] {
  return catalog.tools.map((tool) => {
    const { properties = {} } = tool.inputSchema;
    const ours = Object.entries(commands.find((spec) => spec.tool === tool)?.params ?? {})
      .filter(([name]) => !(name in properties) && !CALLER_PARAMS.includes(name))
      .map(([name, { schema, description }]) => [name, { ...schema, description }] as const);
    return {
      ...tool,
      inputSchema: { ...tool.inputSchema, properties: { ...properties, ...Object.fromEntries(ours) } },
    };
  });
}

export function browserTools(commands: BrowserCommand[], pageTools: ToolInfo[] = []): Output {
  const own = offeredTools(commands).map((tool) => ({ ...tool, command: longName(tool.name) }));
  const output = toolsOutput([...own, ...pageTools.map((tool) => ({ ...tool, command: `call ${tool.name}` }))]);
  return { ...output, text: withCommandNames(output.text!) };
}

function toolNamed(commands: BrowserCommand[], name: string): ToolInfo | undefined {
  if (name.startsWith('webmcp_')) return undefined;
  const tool = offeredTools(commands).find((each) => each.name === name || longName(each.name) === name);
  if (tool) return tool;
  const hint = suggestion(
    name,
    catalog.tools.map((each) => each.name),
  );
  throw new Failure('usage', `There is no tool ${name}.${hint} \`browsecli tools --json\` lists their names.`);
}

async function callPageTool(scope: BrowserScope, name: string, input: Args): Promise<Output> {
  const result = await scope.page('callPageTool', { name, input });
  const { content, isError, structuredContent } = isObject(result) ? result : ({} as Args);
  const said = Array.isArray(content)
    ? content.map((part: { text?: string }) => part?.text ?? JSON.stringify(part)).join('\n')
    : undefined;
  if (isError === true) throw new Failure('tool-error', said ?? JSON.stringify(result));
  return said === undefined ? valueOutput(result) : { result: structuredContent ?? { text: said }, text: said };
}

/** `all` gives every browser command, these two among them. */
export const toolCommands = (all: () => BrowserCommand[]): BrowserCommand[] => [
  command({
    name: 'tools',
    group: 'MCP',
    summary: "List the server's tools, and those that the page offers through WebMCP",
    need: 'ignores',
    params: {},
    run: async (scope) => browserTools(all(), await scope.page('pageTools')),
  }),
  command({
    name: 'call',
    group: 'MCP',
    summary: 'Call a tool by its MCP name',
    example: `call browser_resize '{"width":800,"height":600}'`,
    params: {
      tool: required(text('TOOL', 'such as browser_click')),
      input: optional(text('JSON', 'its arguments as one object; - reads stdin')),
      roots: rootsParam,
      watch: { ...flag('hold the local pages that the tab shows to the roots too'), hidden: true },
    },
    wants: ({ input }) => ({ input: input === '-' }),
    check({ tool: name, input = '' }) {
      const tool = toolNamed(all(), name);
      if (input !== '-') jsonArguments(input, tool);
    },
    run(scope, { tool: name, input = '', roots, watch }) {
      const tool = toolNamed(all(), name);
      const args = jsonArguments(input === '-' ? scope.invocation.input! : input, tool);
      if (!tool) return callPageTool(scope, name, args);
      const spec = scope.commands.get(longName(tool.name));
      if (!spec) throw new Failure('usage', 'Only `browsecli stop` can close the browser from here.');
      if (spec.wants?.(args).input)
        throw new Failure('usage', `${tool.name} cannot read stdin, so give the code itself in place of "-".`);
      for (const label of LABEL_PARAMS) if (!(label in spec.params)) delete args[label];
      const given = finishArguments(spec, 'roots' in spec.params ? { ...args, roots } : args, scope.invocation.cwd);
      const call = (): Promise<Output> => scope.run(spec, given);
      return watch ? watchingLocalPages(scope, roots!, [tool.name, args], call) : call();
    },
  }),
];
