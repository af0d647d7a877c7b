import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { parseDuration } from '../system/duration';
import { Failure, messageOf } from '../system/errors';
import { scanArguments } from '../protocol/scan-arguments';
import { PLACEHOLDER, placeholder } from '../syntax/placeholders';
import type { Style } from '../protocol/render';
import { dashed, type Args, type CommandSpec, type Param } from './spec';
import { isSwitch, repeatedItem, toValue } from './values';

export const GLOBAL_OPTIONS = [
  ['-s, --session <NAME>', 'the session to use (default: $BROWSECLI_SESSION, or "default")'],
  ['--json', 'print one JSON object, whether it worked or not'],
  ['-q, --quiet', 'print no notes'],
  ['--timeout <DURATION>', '500ms, 5s, 2m… (default: 5s for actions and checks, else 60s)'],
  ['-h, --help', 'show help'],
] as const;

const RESERVED = ['session', 'json', 'quiet', 'timeout', 'help', 'arg'];

export interface Globals extends Style {
  session?: string;
  timeoutMs?: number;
  help: boolean;
}

export interface Parsed<Scope = never> {
  spec: CommandSpec<Scope>;
  args: Args;
  globals: Globals;
}

export interface Source {
  cwd: string;
  /** The values behind the words' placeholders. A flow is checked before all its variables have one. */
  literals?: (string | undefined)[];
  /** Puts the values into the word of a parameter, where `fill`, which puts them in as they are, will not do. */
  embed?(word: string, fill: (text: string) => string, name: string, param: Param): string;
}

/** Undefined for a parameter that only `--arg` reaches. */
export function flagOf(name: string): string | undefined {
  const flag = dashed(name);
  return /^[a-z][a-z\d-]*$/.test(flag) &&
    !flag.includes('--') &&
    !flag.endsWith('-') &&
    !RESERVED.includes(flag.replace(/^no-/, ''))
    ? flag
    : undefined;
}

/** `words` is the command line without the command's name. */
export function parseArguments<Scope>(spec: CommandSpec<Scope>, words: string[], source: Source): Parsed<Scope> {
  const literals = [...(source.literals ?? [])];
  const fill = (word: string): string | undefined => {
    let known = true;
    const filled = word.replace(PLACEHOLDER, (_, index: string) => {
      const value = literals[Number(index)];
      const whole =
        value === undefined ? undefined : Number(index) < (source.literals?.length ?? 0) ? value : fill(value);
      known &&= whole !== undefined;
      return whole ?? '';
    });
    return known ? filled : undefined;
  };
  // `-7`, `-1px` and `- item` are values: no option looks like that.
  const shielded = words.map((word) =>
    /^-(?!-?$|-?[A-Za-z][\w-]*(=|$))/.test(word) || isDashedValue(spec, word)
      ? placeholder(literals.push(word) - 1)
      : word,
  );
  const { given, positionals, options } = readOptions(spec, shielded);
  // The command was routed by `scanArguments`, and must not end up in a session that it does not name.
  if (scanArguments(shielded).session !== options.session)
    throw usageError(spec, 'Write -s by itself, and not where a value is due.');
  const timeout = options.timeout === undefined ? undefined : fill(options.timeout);
  const globals: Globals = {
    session: options.session === undefined ? undefined : fill(options.session),
    json: Boolean(options.json),
    quiet: Boolean(options.quiet),
    help: Boolean(options.help),
    timeoutMs: timeout === undefined ? undefined : parseDuration(timeout, '--timeout'),
  };
  if (globals.help) return { spec, args: {}, globals };
  assignPositionals(spec, positionals, given);
  const args: Args = {};
  let complete = true;
  for (const [name, raw] of given) {
    const param = spec.params[name]!;
    const filled = raw.map((word) => {
      const plain = fill(word);
      return plain === undefined || !source.embed ? plain : source.embed(word, (text) => fill(text)!, name, param);
    });
    if (filled.includes(undefined)) complete = false;
    else args[name] = toValue(param, filled as string[], param.position ? (param.label ?? name) : `--${dashed(name)}`);
  }
  return { spec, args: complete ? finishArguments(spec, args, source.cwd) : args, globals };
}

function isDashedValue(spec: CommandSpec, word: string): boolean {
  if (!Object.values(spec.params).some((param) => param.takesDashes)) return false;
  const name = /^--(?:no-)?([\w-]+)$/.exec(word)?.[1];
  if (name === undefined) return /^-(webkit|moz)-/.test(word);
  return ![...RESERVED, ...Object.keys(spec.params).flatMap((each) => [each, dashed(each)])].includes(name);
}

/** The last steps, which arguments that came as JSON take too. */
export function finishArguments<Scope>(spec: CommandSpec<Scope>, args: Args, cwd: string): Args {
  for (const [name, { kind, label }] of Object.entries(spec.params)) {
    const value = args[name] as string | string[] | undefined;
    if (value === undefined || (kind !== 'path' && kind !== 'target')) continue;
    if ([value].flat().some((each) => each.trim() === '')) throw new Failure('usage', `${label ?? name} is empty.`);
    if (kind === 'path')
      args[name] = Array.isArray(value) ? value.map((each) => resolve(cwd, each)) : resolve(cwd, value);
  }
  spec.check?.(args);
  return args;
}

interface ReadOptions {
  given: Map<string, string[]>;
  positionals: string[];
  options: { session?: string; timeout?: string; json?: boolean; quiet?: boolean; help?: boolean };
}

function readOptions(spec: CommandSpec, words: string[]): ReadOptions {
  const given = new Map<string, string[]>();
  const give = (name: string, word: string): void => void (given.get(name)?.push(word) ?? given.set(name, [word]));
  const command = new Command()
    .exitOverride()
    .helpOption(false)
    .allowExcessArguments()
    .configureOutput({ writeErr: () => {} });
  for (const [flags] of GLOBAL_OPTIONS) command.option(flags);
  const listeners = new Map<string, (word: string) => void>();
  const listen = (flags: string, hidden: boolean, listener: (word: string) => void): void => {
    const option = new Option(flags).hideHelp(hidden);
    if (listeners.has(option.long!)) return;
    listeners.set(option.long!, listener);
    command.addOption(option).on(`option:${option.name()}`, listener);
  };
  listen('--arg <NAME=VALUE>', true, (word) => {
    const [, name = '', value = ''] = /^([^=]*)=(.*)$/s.exec(word) ?? [];
    if (!Object.hasOwn(spec.params, name))
      throw usageError(spec, '--arg takes NAME=VALUE, with the name of a parameter.');
    give(name, value);
  });
  const ownFlags = new Set(Object.keys(spec.params).map(flagOf));
  /** The word that turns each switch off. */
  const switches = new Map<string, string>();
  for (const [name, param] of Object.entries(spec.params)) {
    const flag = flagOf(name);
    for (const spelling of flag ? new Set([flag, name.replace(/[^\w-]/g, '-')]) : []) {
      const long = `${param.short && spelling === flag ? `-${param.short}, ` : ''}--${spelling}`;
      const hidden = spelling !== flag || Boolean(param.hidden);
      if (param.mayBeBare) listen(`${long} [value]`, hidden, (word: string | null) => give(name, word ?? 'true'));
      else if (!isSwitch(param.schema))
        listen(`${long} <value${param.greedy ? '...' : ''}>`, hidden, (word) => give(name, word));
      else {
        // `--no-cache` belongs to a parameter `no_cache`, if there is one.
        const taken = ownFlags.has(`no-${spelling}`);
        if (!listeners.has(`--${spelling}`)) switches.set(spelling, taken ? `--arg=${name}=false` : `--no-${spelling}`);
        listen(long, hidden, () => give(name, 'true'));
        if (!taken) listen(`--no-${spelling}`, true, () => give(name, 'false'));
      }
    }
  }
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  const spelledOut = words.map((word, at) => {
    const [, flag = '', value] = /^--([\w-]+)=(true|false)$/.exec(word) ?? [];
    return at < end && switches.has(flag) ? (value === 'true' ? `--${flag}` : switches.get(flag)!) : word;
  });
  try {
    command.parse(spelledOut, { from: 'user' });
  } catch (error) {
    if (error instanceof Failure) throw error;
    const [first = '', suggestion] = messageOf(error)
      .replace(/^error: /, '')
      .split('\n');
    const hint =
      suggestion?.slice(1, -1) ?? (first.startsWith('unknown') ? 'To pass it as a value, put -- before it.' : '');
    throw usageError(spec, `${first[0]!.toUpperCase()}${first.slice(1).replace(/=.*'/s, "'")}. ${hint}`.trim());
  }
  return { given, positionals: command.args, options: command.opts() };
}

function assignPositionals(spec: CommandSpec, words: string[], given: Map<string, string[]>): void {
  const open = positionalsOf(spec).filter(([name]) => !given.has(name));
  let next = 0;
  open.forEach(([name, param], at) => {
    const neededLater = open.slice(at + 1).filter(([, later]) => later.position === 'required').length;
    const taken = words.slice(next, repeatedItem(param.schema) ? Math.max(next, words.length - neededLater) : next + 1);
    next += taken.length;
    if (taken.length > 0) given.set(name, taken);
    else if (param.position === 'required') throw usageError(spec, `${param.label} is missing.`);
  });
  if (next < words.length) {
    throw usageError(
      spec,
      `Too many arguments: ${words.length - next} more than it takes. Quote text that has spaces in it.`,
    );
  }
}

export function positionalsOf(spec: CommandSpec): [string, Param][] {
  return Object.entries(spec.params).filter(([, param]) => param.position);
}

export function synopsis(spec: CommandSpec): string {
  const labels = positionalsOf(spec).map(([, { label, position, schema }]) => {
    const name = `${label}${repeatedItem(schema) ? '…' : ''}`;
    return position === 'required' ? name : `[${name}]`;
  });
  return [spec.name, ...labels].join(' ');
}

function usageError(spec: CommandSpec, message: string): Failure {
  return new Failure('usage', `${message}\nUsage: ${synopsis(spec)}   (--help says more)`);
}
