import { urlPasswords } from '../../../artifacts/secret-names';
import { Failure } from '../../../system/errors';
import { valueOutput, type Output } from '../../../protocol/outcome';
import { isObject } from '../../../system/text-file';
import { catalog, withCommandNames, longName } from '../../../config/catalog';
import { flag, optional, required, text } from '../../../commands/params';
import { finishArguments } from '../../../commands/parse';
import { suggestion } from '../../../commands/registry';
import type { Args, ToolInfo } from '../../../commands/spec';
import { jsonArguments, toolsOutput } from '../../../commands/tool-calls';
import type { BrowserScope } from '../../command-support/scope';
import { rootsParam, watchingLocalPages } from '../../command-support/confined-call';
import { command, type BrowserCommand } from '../../command-support/define';
import { describeTool } from './tool-schemas';
import { readToolCall, toolTable, type BrowserTool } from './tool-table';

/** The server's own tools, and the page's. Those that only browsecli has are in its help as commands. */
export function browserTools(commands: BrowserCommand[], pageTools: ToolInfo[] = []): Output {
  const tools = toolTable(commands);
  const own = tools
    .filter(({ name }) => catalog.tools.some((tool) => tool.name === name))
    .map((tool) => ({ ...describeTool(tools, tool), command: longName(tool.name) }));
  const output = toolsOutput([...own, ...pageTools.map((tool) => ({ ...tool, command: `call ${tool.name}` }))]);
  return { ...output, text: withCommandNames(output.text!) };
}

function toolNamed(commands: BrowserCommand[], name: string): BrowserTool | undefined {
  if (name.startsWith('webmcp_')) return undefined;
  const tools = toolTable(commands);
  const tool = tools.find((each) => each.name === name || longName(each.name) === name);
  if (tool) return tool;
  const hint = suggestion(
    name,
    tools.map((each) => each.name),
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
      const args = input === '-' ? undefined : jsonArguments(input);
      if (args && tool?.commands.length) readToolCall(tool, args);
    },
    run(scope, { tool: name, input = '', roots, watch }) {
      const tool = toolNamed(all(), name);
      const sent = jsonArguments(input === '-' ? scope.invocation.input! : input);
      scope.secrets.addAll(Object.values(sent).flatMap((each) => (typeof each === 'string' ? urlPasswords(each) : [])));
      if (!tool) return callPageTool(scope, name, sent);
      const { spec, args } = readToolCall(tool, sent);
      const given = finishArguments(spec, 'roots' in spec.params ? { ...args, roots } : args, scope.invocation.cwd);
      const call = (): Promise<Output> => scope.run(spec, given);
      return watch ? watchingLocalPages(scope, roots!, [spec.name, args], call) : call();
    },
  }),
];
