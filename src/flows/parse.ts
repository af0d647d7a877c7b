import { dirname, relative, resolve } from 'node:path';
import { browserCommands } from '../browser/commands';
import type { Parsed } from '../commands/parse';
import { Registry } from '../commands/registry';
import type { CommandSpec } from '../commands/spec';
import { Failure, messageOf, toErrorData } from '../system/errors';
import { MAX_INPUT_BYTES, type TypedCommand } from '../protocol/messages';
import { readTextFile } from '../system/text-file';
import { commandLines, LineFault, splitWords, typographyNote } from '../syntax/flow-words';
import { checkSelector, targetCheckFor, type TargetCheck } from '../syntax/target';

const MOST_STEPS = 50_000;
const LONGEST_LINE = 1_000_000;
const MOST_FAULTS = 10;
const SESSION_COMMANDS = /^(start|stop|close|restart|status|ping|logs|exec|run|test|install|doctor|mcp|server|init)$/;

const commands = new Registry(browserCommands);

export interface FlowSettings {
  variables: Record<string, string | undefined>;
  baseUrl?: string;
  /** For the steps that have no `--timeout` of their own. */
  timeoutMs?: number;
}

export interface Step {
  line: number;
  source: string;
  spec: CommandSpec;
  argv: string[];
  /** The names behind the placeholders in `argv`. */
  variables: string[];
  /** Absent if the step uses a variable that an earlier step assigns. */
  request?: TypedCommand;
  /** The variable that gets the command's output. */
  assigns?: string;
  /** The variable of `--from-env`. */
  reads?: string;
  /** Whether its output is the result as JSON. */
  json: boolean;
}

export interface Flow {
  name: string;
  /** What its paths are relative to. */
  folder: string;
  steps: Step[];
  /** On lines that are valid, but may not mean what they seem to. */
  notes: string[];
  tags: string[];
  /** Why `test` does not run it. */
  skip?: string;
  /** It is not a test by itself. */
  helper: boolean;
  /** Start options that apply to a browser context. */
  options: Record<string, unknown>;
  /** It runs once for each row. */
  data?: { file: string; rows: { line: number; label: string; variables: Record<string, string> }[] };
}

export async function readFlow(file: string, settings: FlowSettings): Promise<Flow> {
  const path = resolve(file);
  const near = relative(process.cwd(), path);
  return loadFlow(readTextFile(path, MAX_INPUT_BYTES), near.startsWith('..') ? path : near, dirname(path), settings);
}

/** `parseFlow`, with the check that the flow's targets need. */
export async function loadFlow(text: string, name: string, folder: string, settings: FlowSettings): Promise<Flow> {
  const values = Object.values(settings.variables).map((value) => value ?? '');
  return parseFlow(text, name, folder, settings, await targetCheckFor([text, ...values]));
}

/** Checks every line, and names each one that is wrong. */
export function parseFlow(
  text: string,
  name: string,
  folder: string,
  settings: FlowSettings,
  checkTarget = checkSelector,
): Flow {
  // A variable that an earlier line assigns is known by name only.
  const known = new Map(Object.entries(settings.variables));
  const [steps, faults, notes]: [Step[], string[], string[]] = [[], [], []];
  try {
    const lines = [...commandLines(text)];
    if (lines.length > MOST_STEPS)
      throw new Failure('usage', `${name} has more than the limit of ${MOST_STEPS} commands.`);
    for (const { number, source } of lines) {
      try {
        steps.push({ line: number, source, ...parseStep(source, folder, known, checkTarget) });
        const note = typographyNote(source);
        if (note) notes.push(`${name}:${number}: ${note}`);
      } catch (error) {
        const hint = source.length > LONGEST_LINE ? undefined : typographyNote(source);
        if (faults.push(`${name}:${number}: ${messageOf(error)}${hint ? `\n${hint}` : ''}`) === MOST_FAULTS) break;
      }
    }
  } catch (error) {
    if (!(error instanceof LineFault)) throw error;
    faults.push(`${name}:${error.line}: ${error.message}`);
  }
  if (faults.length > 0) throw new Failure('usage', faults.join('\n'));
  if (steps.length === 0) throw new Failure('usage', `${name} has no commands.`);
  return { name, folder, steps, notes, tags: [], helper: false, options: {} };
}

/** The step as the daemon takes it, now that all its variables have values. */
export function requestOf(step: Step, cwd: string, values: Map<string, string | undefined>): TypedCommand {
  if (step.request) return step.request;
  try {
    return typed(commands.parse(step.argv, { cwd, literals: step.variables.map((name) => values.get(name)) }));
  } catch (error) {
    // The message may quote a value, and only the daemon knows whether that is a secret.
    return { command: step.spec.name, args: {}, fault: toErrorData(error) };
  }
}

function targetsOf({ spec, args }: Parsed): string[] {
  return Object.entries(args).flatMap(([name, value]) =>
    spec.params[name]?.kind === 'target' ? (value as string | string[]) : [],
  );
}

function typed({ spec, args, globals }: Parsed): TypedCommand {
  return { command: spec.name, args, timeoutMs: globals.timeoutMs };
}

function parseStep(
  source: string,
  cwd: string,
  known: Map<string, string | undefined>,
  checkTarget: TargetCheck,
): Omit<Step, 'line' | 'source'> {
  if (source.length > LONGEST_LINE) throw new Error(`The line is longer than the limit of ${LONGEST_LINE} characters.`);
  if (source.startsWith('#')) throw new Error('A comment starts with # and a space.');
  const [, assigns, command = source] = /^([A-Za-z_]\w*)\s+=\s+(.*)$/s.exec(source) ?? [];
  const { words: argv, variables } = splitWords(command.replace(/^(npx\s+)?browsecli\s+/, ''));
  const checkSet = (variable: string): void => {
    if (!known.has(variable))
      throw new Error(`The variable ${variable} is not set. Give it with --var ${variable}=… or in the environment.`);
  };
  try {
    variables.forEach(checkSet);
    if (SESSION_COMMANDS.test(argv[0]!))
      throw new Error(`${argv[0]} cannot stand in a flow, which runs inside a session.`);
    if (/^\w+=/.test(argv[0]!)) throw new Error('An assignment is written NAME = COMMAND, with spaces.');
    const literals = variables.map((variable) => known.get(variable));
    const parsed = commands.parse(argv, { cwd, literals });
    const { spec, args, globals } = parsed;
    if (globals.session !== undefined || globals.help)
      throw new Error(`--${globals.help ? 'help' : 'session'} cannot stand in a flow.`);
    for (const target of targetsOf(parsed)) checkTarget(target);
    const wants = spec.wants?.(args);
    if (wants?.input) throw new Error('A step of a flow has no stdin. Use a variable.');
    if (wants?.env !== undefined) checkSet(wants.env);
    const request = literals.includes(undefined) ? undefined : typed(parsed);
    return { spec, argv, variables, request, assigns, reads: wants?.env, json: globals.json };
  } finally {
    if (assigns) known.set(assigns, undefined);
  }
}
