import { jsonArguments, toolsOutput } from '../commands/tool-calls';
import type { CommandScope } from '../commands/scope';
import { commandHelp } from '../commands/help';
import { optional, text } from '../commands/params';
import { parseArguments, type Parsed } from '../commands/parse';
import { Registry } from '../commands/registry';
import { dashed, type CommandSpec, type ToolInfo } from '../commands/spec';
import { paramsOf } from '../commands/tool-params';
import type { ReadyCommand } from '../daemon/backend';
import { scanArguments } from '../protocol/scan-arguments';
import type { Caller, Declined, Words } from '../protocol/messages';
import { NOTHING, valueOutput } from '../protocol/outcome';
import type { Connection } from './connection';
import { toOutput } from './results';

export const CALL_LIMIT_MS = 60_000;
// An agent's shell may leave stdin open and silent for ever, so input that was not announced is not waited for long.
const PATIENCE_MS = { optional: 1000, required: 10_000 };

type ServerCommand = CommandSpec<CommandScope>;

/** Stands for a command line with nothing but our own options, or a `-`. */
const BARE: ServerCommand = {
  name: '',
  summary: '',
  params: { '-': optional(text('-', '')) },
  run: async () => NOTHING,
};

function commandOf(tool: ToolInfo, all: ToolInfo[], connection: Connection): ServerCommand {
  const ambiguous = all.some((other) => other !== tool && dashed(other.name) === dashed(tool.name));
  return {
    name: ambiguous ? tool.name : dashed(tool.name),
    aliases: dashed(tool.name) === tool.name || ambiguous ? [] : [tool.name],
    summary: tool.description?.trim() ?? '',
    details: 'The arguments can also come as one JSON object on stdin.',
    params: paramsOf(tool),
    tool,
    async run(scope, args) {
      const onProgress = (line: string): void => scope.progress(scope.secrets.redact(line));
      return toOutput(
        scope,
        await connection.call(tool.name, args, {
          timeoutMs: scope.timeoutMs || CALL_LIMIT_MS,
          signal: scope.signal,
          onProgress,
        }),
      );
    },
  };
}

export function commandsOf(tools: ToolInfo[], connection: Connection, server: string): Registry<CommandScope> {
  return new Registry(
    tools.map((tool) => commandOf(tool, tools, connection)),
    `browsecli ${server}`,
  );
}

function parseBare(words: string[], invocation: Caller): Parsed<CommandScope> | undefined {
  try {
    const parsed = parseArguments(BARE, words, invocation);
    return (parsed.args['-'] ?? '-') === '-' && !words.includes('--') ? parsed : undefined;
  } catch {
    return undefined;
  }
}

export function prepareToolCall(
  commands: Registry<CommandScope>,
  invocation: Caller & Words,
  server: string,
): ReadyCommand | Declined {
  const { argv, input } = invocation;
  const [nameAt] = scanArguments(argv).wordsAt;
  if (nameAt === undefined) {
    const listing = toolsOutput(commands.specs.map((spec) => ({ ...spec.tool!, command: spec.name })));
    return { name: 'tools', globals: parseArguments(BARE, argv, invocation).globals, run: async () => listing };
  }
  const named = commands.get(argv[nameAt]!);
  const bare =
    named && Object.keys(named.params).length > 0 ? parseBare(argv.toSpliced(nameAt, 1), invocation) : undefined;
  if (named && bare && !bare.globals.help) {
    const patienceMs = bare.args['-']
      ? undefined
      : PATIENCE_MS[named.tool!.inputSchema.required?.length ? 'required' : 'optional'];
    if (input === undefined) return { type: 'declined', reason: 'needs-input', patienceMs };
    if (input.trim() !== '' || bare.args['-']) {
      const args = jsonArguments(input, named.tool);
      return { name: named.name, globals: bare.globals, run: (scope) => named.run(scope, args) };
    }
  }
  const { spec, args, globals } = commands.parse(argv, invocation);
  return {
    name: spec.name,
    globals,
    run: async (scope) =>
      globals.help ? valueOutput(commandHelp(spec, `browsecli ${server}`)) : spec.run(scope, args),
  };
}
