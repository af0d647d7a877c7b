import { duration, flag, integer, many, optional, path, text } from '../commands/params';
import type { Args, ValuesOf } from '../commands/spec';
import { Failure, messageOf } from '../system/errors';
import { startParams } from './start-options';

/** What `run` and `test` both take. */
export const flowParams = {
  var: many(text('NAME=VALUE', 'give ${NAME} a value')),
  baseUrl: text('URL', 'what a path such as `navigate /login` is relative to'),
};

const suiteParams = {
  paths: optional(many(path('PATH', 'a flow, or a folder to search for *.flow (default: this folder)'))),
  tag: many(text('TAG', 'run only the tests that have one of these @tags')),
  skipTag: many(text('TAG', 'leave out the tests that have one of these @tags')),
  grep: text('REGEX', "run only the tests whose name matches: the flow's path, and the label of its @data row"),
  lastFailed: flag('run only the tests that failed when they last ran'),
  list: flag('check the flows and print the chosen tests, without running them'),
  workers: integer('N', 'how many browsers run side by side (default: half the cores)', 1),
  shard: text('I/N', 'run only the Ith of N equal parts'),
  retries: integer('N', 'run a failed flow again, up to N times; a pass then counts as flaky'),
  repeat: integer('N', 'run each test N times, to find flaky ones; with --shake, the most runs with delays', 1),
  shake: flag('find races: run each test that passes again with requests delayed, and name the delays that fail it'),
  seed: integer('N', 'what --shake draws its delays from (default: a new number, which is printed)'),
  failFast: flag('start no more tests after one has failed'),
  failOnFlaky: flag('exit with 1 if a test passes only on a retry'),
  watch: flag('keep the browsers, the app and the login, and run the tests whose flows, parts or data are saved'),
  allowErrors: {
    ...many(
      text('[TEXT]', "let tests pass despite the app's uncaught errors and 5xx pages: those with this text, or all"),
    ),
    mayBeBare: true,
  },
  freshContexts: flag("give each test a new browser context, and never the last test's wiped tab"),
  update: flag('write the baselines of `expect screenshot` instead of comparing'),
  app: text('COMMAND', 'start the app with this shell command unless the base URL answers, and end it afterwards'),
  appTimeout: duration('how long the app may take to answer (default: 60s)'),
  setup: path('FLOW', 'run this flow once first; every test begins with the cookies and storage that it left'),
  teardown: path('FLOW', 'run this flow once at the end, whatever happened'),
  junit: path('FILE', 'write JUnit XML'),
  report: path('DIR', 'write an HTML report, with a trace of each failure'),
  ...flowParams,
};

export const testParams = { ...suiteParams, ...startParams };

/** `--timeout` is an option of every command, so only the file needs it declared. */
export const suiteKeys = { ...suiteParams, timeout: duration('the limit of each step that has no --timeout') };

export const testKeys = { ...suiteKeys, ...startParams };

export interface TestOptions extends Partial<ValuesOf<typeof suiteKeys>>, Args {
  /** Where `app` runs, if it comes from `browsecli.yaml`. */
  appFolder?: string;
}

export interface Shard {
  /** Counts from 1. */
  index: number;
  count: number;
}

export function parseShard(shard: string): Shard {
  const [index = 0, count = 0] = /^(\d{1,9})\/(\d{1,9})$/.exec(shard)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > count)
    throw new Failure('usage', `--shard takes I/N with I from 1 to N, as in 2/4; got ${JSON.stringify(shard)}.`);
  return { index, count };
}

export function parseGrep(grep: string): RegExp {
  try {
    return new RegExp(grep);
  } catch (error) {
    throw new Failure('usage', `--grep takes a regular expression. ${messageOf(error)}.`);
  }
}

export function parseVariable(pair: string): [name: string, value: string] {
  const [, name, value] = /^([A-Za-z_]\w*)=(.*)$/s.exec(pair) ?? [];
  if (!name) throw new Failure('usage', '--var takes NAME=VALUE, where NAME has letters, digits and _ only.');
  return [name, value!];
}

/** Tags may be given as `a,b` too, and with an `@`, as other runners write them. */
export function parseTags(words: string[] = []): string[] {
  const tags = words.flatMap((word) => word.split(',')).map((tag) => tag.trim().replace(/^@/, ''));
  if (tags.includes('')) throw new Failure('usage', 'A tag is empty.');
  return tags;
}

export function checkTestOptions(options: TestOptions): void {
  if (options.shard !== undefined) parseShard(options.shard);
  if (options.grep !== undefined) parseGrep(options.grep);
  options.var?.forEach(parseVariable);
  parseTags(options.tag);
  parseTags(options.skipTag);
}

/** For the flags and the file's keys together. */
export function checkShakeOptions({ shake, seed, update }: TestOptions): void {
  if (seed !== undefined && !shake) throw new Failure('usage', '--seed chooses the delays of --shake. Give that too.');
  if (shake && update)
    throw new Failure('usage', '--shake does not go with --update, which would save a race as a baseline.');
}

/** A flag replaces the file's value. Variables are replaced one by one, and `--tag` lifts the file's `skipTag`. */
export function overlayTestOptions(file: TestOptions, flags: TestOptions): TestOptions {
  const asked = parseTags(flags.tag);
  return {
    ...file,
    skipTag: parseTags(file.skipTag).filter((tag) => !asked.includes(tag)),
    ...flags,
    var: [...(file.var ?? []), ...(flags.var ?? [])],
    appFolder: flags.app === undefined ? file.appFolder : undefined,
  };
}
