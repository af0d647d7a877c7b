import { resolve } from 'node:path';
import { catalog, type ServerOption } from './catalog';
import { flag, integer, path, text } from '../commands/params';
import { dashed, type Args, type Param } from '../commands/spec';
import { isSwitch, toValue } from '../commands/values';
import { Failure } from '../system/errors';
import { HEADLESS_SHELL } from '../system/installed';
import type { BrowserOptions } from '../protocol/launch';
import { list, negated, OPTION_TABLE, type StartOption } from './option-table';

export function camelCase(name: string): string {
  return name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}

function nameOf(option: ServerOption): string {
  return camelCase(option.flag.replace(/^no-/, ''));
}

function paramOf({ flag: name, value, list: isList, description }: ServerOption): Param {
  if (!value) return (name.startsWith('no-') ? negated : flag)(description);
  if (value === 'timeout') return integer('MS', description);
  const single = (value === 'path' ? path : text)(value.toUpperCase().split(' ')[0]!, description);
  return isList ? list(single) : single;
}

/** The table, and a row for each option of the server that it lacks. */
export function withServerOptions(options: ServerOption[]): Record<string, StartOption> {
  const added = options
    .filter((option) => !(nameOf(option) in OPTION_TABLE))
    .map((option): [string, StartOption] => [
      nameOf(option),
      { param: paramOf(option), scope: 'process', reaches: 'flag' },
    ]);
  return { ...OPTION_TABLE, ...Object.fromEntries(added) };
}

export const startOptions = withServerOptions(catalog.options);

export const startParams = Object.fromEntries(Object.entries(startOptions).map(([name, { param }]) => [name, param]));

/** Checks one source's options, and brings them to the one form in which they are kept and compared. */
export function normalise(given: Args): BrowserOptions {
  const kept = Object.entries(given).filter(([name, value]) => {
    const option = startOptions[name];
    if (!option || value === undefined) return false;
    if (option.refused && value) throw new Failure('usage', `--${dashed(name)} cannot be used: ${option.refused}.`);
    option.check?.(value);
    return true;
  });
  const { headed, ...options } = Object.fromEntries(kept) as BrowserOptions;
  if (headed && options.headless) throw new Failure('usage', 'Give --headed or --headless, not both.');
  if (headed !== undefined) options.headless ??= !headed;
  if (options.browser === HEADLESS_SHELL) options.headless ??= true;
  if (options.isolated && options.userDataDir)
    throw new Failure('usage', 'Give --isolated or --user-data-dir, not both.');
  return options;
}

/** The options that go on the server's command line, as its words. */
export function serverFlags(options: BrowserOptions, table = startOptions): string[] {
  return Object.entries(options).flatMap(([name, value]) => {
    const option = table[name];
    if (value === undefined || (option?.reaches !== 'flag' && option?.reaches !== 'comma-flag')) return [];
    if (option.param.schema.default === true) return value ? [] : [`--no-${dashed(name)}`];
    if (typeof value === 'boolean') return value ? [`--${dashed(name)}`] : [];
    const words = option.reaches === 'comma-flag' ? [String(value)] : [value].flat();
    return words.map((word) => `--${dashed(name)}=${word}`);
  });
}

/** Reads an option from text that is not a command line. Relative paths are resolved against `folder`. */
export function optionFromWords(
  name: string,
  words: string[],
  shown: string,
  folder: string,
  params = startParams,
): unknown {
  const param = params[name]!;
  const spelled = isSwitch(param.schema) ? words.map((word) => ({ 1: 'true', 0: 'false' })[word] ?? word) : words;
  return toValue(param, param.kind === 'path' ? spelled.map((word) => resolve(folder, word)) : spelled, shown);
}

/** The server's variables are read here and not by the server, so that they are captured with the rest. */
export function optionsFromEnvironment(): BrowserOptions {
  const given = catalog.options.map(nameOf).flatMap((name) => {
    const { refused, variable = `PLAYWRIGHT_MCP_${dashed(name).replaceAll('-', '_').toUpperCase()}` } =
      startOptions[name]!;
    const word = process.env[variable]?.trim();
    return word && !refused ? [[name, optionFromWords(name, [word], variable, process.cwd())]] : [];
  });
  return normalise(Object.fromEntries(given));
}
