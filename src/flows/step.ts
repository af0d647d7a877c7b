import { browserCommands } from '../browser/features';
import { many, optional, required, text } from '../commands/params';
import { parseArguments, type Globals, type Parsed, type Source } from '../commands/parse';
import { Registry } from '../commands/registry';
import type { CommandSpec } from '../commands/spec';
import { labelOf } from '../commands/values';
import { flowParams, parseVariable } from '../config/test-options';
import type { TypedCommand } from '../protocol/messages';
import { embedInJson, embedInTarget } from '../syntax/embed';
import { splitWords, type Use } from '../syntax/flow-words';
import { placeholder } from '../syntax/placeholders';
import type { TargetCheck } from '../syntax/target';
import { toErrorData } from '../system/errors';
import { SPAWN, withProgramApart } from './spawn';
import { checkSet, literalsOf, type Values } from './variables';

const SESSION_COMMANDS =
  /^(start|stop|close|restart|status|ping|logs|exec|test|debug|record|install|doctor|mcp|server|init)$/;

export const ECHO = ownSpec('echo', { text: optional(many(text('TEXT', 'the words, which are joined by spaces'))) });
const RUN = ownSpec('run', { file: required(text('FILE', 'another flow')), var: flowParams.var });

const commands = new Registry([...browserCommands, ECHO, RUN, SPAWN]);

export interface Step {
  /** The flow that holds the line. */
  file: string;
  /** What its paths are relative to. */
  folder: string;
  line: number;
  source: string;
  spec: CommandSpec;
  argv: string[];
  /** What stands behind the placeholders in `argv`. */
  variables: Use[];
  /** Absent if the step uses a variable that gets its value only when the flow runs. */
  request?: TypedCommand;
  /** The variable that gets the command's output. */
  assigns?: string;
  /** The variable of `--from-env`. */
  reads?: string;
  /** Whether its output is the result as JSON. */
  json: boolean;
  /** The flow goes on if this check is false. */
  soft?: boolean;
  /** For a `run` line. The file and the values have placeholders, as `argv` has. */
  runs?: { file: string; variables: [name: string, value: string][]; block?: Block };
}

/** The lines of one file. */
export interface Block {
  steps: Step[];
  /** Those after `finally`. */
  cleanup: Step[];
}

/** Declares a line that the flow's runner carries out itself. */
export function ownSpec(name: string, params: CommandSpec['params']): CommandSpec {
  return { name, summary: '', params, run: () => Promise.reject(new Error(`${name} works only in a flow.`)) };
}

export function refuseGlobals(name: string, { json, quiet, help, session, timeoutMs }: Globals): void {
  const given = { json, quiet, help, session: session !== undefined, timeout: timeoutMs !== undefined };
  const [flag] = Object.entries(given).find(([, isGiven]) => isGiven) ?? [];
  if (flag) throw new Error(`${name} in a flow takes no --${flag}.`);
}

/** The steps in the order of their lines, with those of the flows that they run. */
export function allSteps({ steps, cleanup }: Block): Step[] {
  return [...steps, ...cleanup].flatMap((step) => (step.runs?.block ? [step, ...allSteps(step.runs.block)] : step));
}

export function assignedIn(block: Block): Set<string> {
  return new Set(allSteps(block).flatMap(({ assigns }) => assigns ?? []));
}

const embed: NonNullable<Source['embed']> = (word, fill, name, { kind, schema }) => {
  if (kind === 'target') return embedInTarget(word, fill);
  return name === 'body' || labelOf(schema) === 'JSON' ? embedInJson(word, fill) : fill(word);
};

/** The step as the daemon takes it, now that all its variables have values. */
export function requestOf(step: Step, values: Values): TypedCommand {
  if (step.request) return step.request;
  try {
    const literals = literalsOf(step.variables, values);
    return typed(commands.parse(withProgramApart(step.argv), { cwd: step.folder, literals, embed }));
  } catch (error) {
    // The message may quote a value, and only the daemon knows whether that is a secret.
    return { command: step.spec.name, args: {}, fault: toErrorData(error) };
  }
}

/** What was given for each parameter, in the order of the line. It ends at a value that does not fit. */
export function givenTo(step: Step, values: Values): { name: string; value: string }[] {
  const given: { name: string; value: string }[] = [];
  const watch: Source['embed'] = (word, fill, name, param) => {
    given.push({ name, value: fill(word) });
    return embed(word, fill, name, param);
  };
  try {
    const literals = literalsOf(step.variables, values);
    commands.parse(withProgramApart(step.argv), { cwd: step.folder, literals, embed: watch });
  } catch {
    // The step has failed with this already.
  }
  return given;
}

function targetsOf({ spec, args }: Parsed): string[] {
  return Object.entries(args).flatMap(([name, value]) =>
    spec.params[name]?.kind === 'target' ? (value as string | string[]) : [],
  );
}

function typed({ spec, args, globals }: Parsed): TypedCommand {
  return { command: spec.name, args, timeoutMs: globals.timeoutMs };
}

export interface StepContext {
  folder: string;
  known: Values;
  checkTarget: TargetCheck;
  /** Whether a variable may be unset, as whoever runs the flow will give it. */
  lenient: boolean;
}

export function parseStep(source: string, context: StepContext): Omit<Step, 'file' | 'folder' | 'line' | 'source'> {
  const { folder: cwd, known, checkTarget, lenient } = context;
  if (source.startsWith('#')) throw new Error('A comment starts with # and a space.');
  const [, assigns, command = source] = /^([A-Za-z_]\w*)\s+=\s+(.*)$/s.exec(source) ?? [];
  try {
    const { words: argv, variables } = splitWords(command.replace(/^(npx\s+)?browsecli\s+/, ''));
    if (!lenient) checkSet(variables, known);
    if (SESSION_COMMANDS.test(argv[0]!))
      throw new Error(`${argv[0]} cannot stand in a flow, which runs inside a session.`);
    if (/^\w+=/.test(argv[0]!)) throw new Error('An assignment is written NAME = COMMAND, with spaces.');
    if (/^finally\b/.test(argv[0]!)) throw new Error('finally stands alone on its line, and the commands follow it.');
    const literals = literalsOf(variables, known, true);
    const parsed = commands.parse(withProgramApart(argv), { cwd, literals, embed });
    const { spec, args, globals } = parsed;
    if (globals.session !== undefined || globals.help)
      throw new Error(`--${globals.help ? 'help' : 'session'} cannot stand in a flow.`);
    if (spec === ECHO) refuseGlobals('echo', { ...globals, json: false });
    if (spec === RUN) {
      if (assigns) throw new Error('run gives no value. The variables that the other flow sets stay set.');
      refuseGlobals('run', globals);
      return { spec, argv, variables, json: false, runs: callOf(argv, variables, cwd) };
    }
    for (const target of targetsOf(parsed)) checkTarget(target);
    const wants = spec.wants?.(args);
    if (wants?.input) throw new Error('A step of a flow has no stdin. Use a variable.');
    if (wants?.env !== undefined && !lenient) checkSet([{ name: wants.env }], known);
    const request = literals.includes(undefined) ? undefined : typed(parsed);
    return { spec, argv, variables, request, assigns, reads: wants?.env, json: globals.json, soft: Boolean(args.soft) };
  } finally {
    if (assigns) known.set(assigns, undefined);
  }
}

function callOf(argv: string[], variables: Use[], cwd: string): Step['runs'] {
  const words = argv.toSpliced(argv.indexOf('run'), 1);
  const { args } = parseArguments(RUN, words, { cwd, literals: variables.map((_, at) => placeholder(at)) });
  return { file: args.file as string, variables: ((args.var ?? []) as string[]).map(parseVariable) };
}
