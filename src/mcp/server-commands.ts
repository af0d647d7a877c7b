import { jsonArguments, toolsOutput } from '../commands/tool-calls';
import type { CommandScope } from '../commands/scope';
import { commandHelp } from '../commands/help';
import { optional, text } from '../commands/params';
import { parseArguments, positionalsOf, type Parsed } from '../commands/parse';
import { Registry } from '../commands/registry';
import { dashed, type CommandSpec, type ToolInfo } from '../commands/spec';
import { isFreeForm, paramsOf } from '../commands/tool-params';
import type { ReadyCommand } from '../daemon/backend';
import { scanArguments } from '../protocol/scan-arguments';
import type { Caller, Declined, Words } from '../protocol/messages';
import { NOTHING, valueOutput } from '../protocol/outcome';
import { parseDuration } from '../system/duration';
import type { Connection } from './connection';
import { toOutput } from './results';

export const CALL_LIMIT_MS = 60_000;
// An agent's shell may leave stdin open and silent for ever, so input that was not announced is not waited for long.
const PATIENCE_MS = { optional: 1000, required: 10_000 };

type ServerCommand = CommandSpec<CommandScope>;

/** Stands for a command line with nothing but our own options, and a `-` or one JSON object. */
const BARE: ServerCommand = {
  name: '',
  summary: '',
  params: { '-': optional(text('-', '')) },
  run: async () => NOTHING,
};

function commandOf(tool: ToolInfo, name: string, connection: Connection): ServerCommand {
  let params: ServerCommand['params'] | undefined;
  return {
    name,
    aliases: name === tool.name ? [] : [tool.name],
    summary: tool.description?.trim() ?? '',
    get details() {
      return isFreeForm(tool)
        ? 'It takes any JSON object: as one argument, on stdin, or key by key with --arg NAME=VALUE.'
        : 'The arguments can also come as one JSON object on stdin.';
    },
    // A schema is read only when its tool is used, so that it can cost no other tool anything.
    get params() {
      return (params ??= paramsOf(tool));
    },
    tool,
    async run(scope, args) {
      const onProgress = (line: string): void => scope.progress(scope.secrets.redact(line));
      return toOutput(
        scope,
        await connection.call(tool.name, args, {
          timeoutMs: scope.timeoutMs || CALL_LIMIT_MS,
          signal: scope.signal,
          onProgress,
          asTask: tool.execution?.taskSupport === 'required',
        }),
      );
    },
  };
}

export function commandsOf(tools: ToolInfo[], connection: Connection, server: string): Registry<CommandScope> {
  const uses = new Map<string, number>();
  for (const { name } of tools) uses.set(dashed(name), (uses.get(dashed(name)) ?? 0) + 1);
  const nameOf = ({ name }: ToolInfo): string =>
    uses.get(dashed(name))! > 1 || dashed(name).startsWith('-') ? name : dashed(name);
  return new Registry(
    tools.map((tool) => commandOf(tool, nameOf(tool), connection)),
    `browsecli ${server}`,
  );
}

/** The values of an option that is needed before the command line can be parsed. */
function valuesIn(argv: string[], flag: string): string[] {
  const words = argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
  return words.flatMap((word, at) =>
    word === flag ? words.slice(at + 1, at + 2) : word.startsWith(`${flag}=`) ? word.slice(flag.length + 1) : [],
  );
}

export function timeoutIn(argv: string[]): number | undefined {
  const given = valuesIn(argv, '--timeout').at(-1);
  return given === undefined ? undefined : parseDuration(given, '--timeout');
}

function parseBare(command: ServerCommand, words: string[], invocation: Caller): Parsed<CommandScope> | undefined {
  try {
    const parsed = parseArguments(BARE, words, invocation);
    const given = (parsed.args['-'] ?? '-') as string;
    const whole = given === '-' || (/^\s*\{/.test(given) && positionalsOf(command).length === 0);
    return whole && !words.includes('--') && !parsed.globals.help ? parsed : undefined;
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
  const words = argv.toSpliced(nameAt, 1);
  const bare = named && parseBare(named, words, invocation);
  if (named && bare) {
    const tool = named.tool!;
    const given = bare.args['-'] as string | undefined;
    // A tool that takes nothing leaves stdin alone, as the body of a `while read` loop must.
    if (given || isFreeForm(tool) || Object.keys(named.params).length > 0) {
      const source = given && given !== '-' ? given : input;
      const patienceMs = given ? undefined : PATIENCE_MS[positionalsOf(named).length > 0 ? 'required' : 'optional'];
      if (source === undefined) return { type: 'declined', reason: 'needs-input', patienceMs };
      if (source.trim() !== '' || given) {
        const args = jsonArguments(source, tool);
        return { name: named.name, globals: bare.globals, run: (scope) => named.run(scope, args) };
      }
    }
  }
  const keys = valuesIn(words, '--arg').map((pair) => pair.split('=')[0]!);
  const { spec, args, globals } = named
    ? parseArguments({ ...named, params: paramsOf(named.tool!, keys) }, words, invocation)
    : commands.parse(argv, invocation);
  return {
    name: spec.name,
    globals,
    run: async (scope) =>
      globals.help ? valueOutput(commandHelp(spec, `browsecli ${server}`)) : spec.run(scope, args),
  };
}
