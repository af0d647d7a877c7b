import { resolve } from 'node:path';
import { catalog, type ServerOption } from './catalog';
import { choice, duration, flag, integer, many, path, text } from '../commands/params';
import { dashed, type Args, type Param } from '../commands/spec';
import { isSwitch, toValue } from '../commands/values';
import { Failure } from '../system/errors';
import type { BrowserOptions, OptionValue } from '../protocol/launch';

const NO_PORT = 'browsecli opens no TCP port. `browsecli mcp` shares a session with an MCP client';

const REFUSED: Record<string, string> = {
  port: NO_PORT,
  host: NO_PORT,
  allowedHosts: NO_PORT,
  sharedBrowserContext: NO_PORT,
  saveSession: 'the server sees only a few of the commands. `browsecli export` has them all',
};

/** Where browsecli gives an option a meaning of its own, or has an option that the server lacks. */
const OURS: Record<string, Param> = {
  headless: flag('show no window (the default when CI is set or there is no display)'),
  headed: flag('show a window'),
  userDataDir: path('DIR', 'keep the profile in this folder (default: a throwaway one)'),
  storageState: path('FILE', 'begin with this login state, from `state save`'),
  idleTimeout: duration('stop after this long with no request (default: $BROWSECLI_IDLE_TIMEOUT, or never)'),
  outputDir: path('DIR', 'where result files with no name go (default: a private temp folder)'),
  outputMaxSize: integer('BYTES', 'prune the temp folder of results to this size (default: 1 GiB)'),
  header: many(text("'NAME: VALUE'", 'send this header with every request')),
  httpCredentials: text('USER:PASSWORD', 'answer HTTP authentication with these'),
  secrets: path('FILE', 'a dotenv file: its values are hidden in all output, and `fill` takes its names for them'),
  config: path('FILE', "a JSON configuration file of the server, added to browsecli's own"),
  timeoutSettle: integer('MS', 'after an action, also wait until the page has been quiet this long (default: 0)'),
  sandbox: flag("insist on the browser's sandbox; --no-sandbox turns it off (default: on where it can run)"),
  caps: text('LIST', 'changes nothing: all capabilities are on'),
  snapshotMode: choice(['full', 'none'], 'only none: `snapshot` takes one when asked'),
  allowUnrestrictedFileAccess: flag('changes nothing: commands can use any file that you can'),
  browser: text(
    'NAME',
    'chrome, chromium, msedge, firefox or webkit (default: the Chrome, Chromium or Edge that is installed)',
  ),
  consoleLevel: choice(['error', 'warning', 'info', 'debug'], 'the default for `console --level`'),
};

export function camelCase(name: string): string {
  return name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}

function fromServer({ flag: name, value, list, description }: ServerOption): Param {
  if (!value)
    return { ...flag(description), ...(name.startsWith('no-') && { schema: { type: 'boolean', default: true } }) };
  if (value === 'timeout') return integer('MS', description);
  const single = (value === 'path' ? path : text)(value.toUpperCase().split(' ')[0]!, description);
  return list ? { ...many(single), greedy: true } : single;
}

const serverParams = catalog.options.map((option): [string, Param] => {
  const name = camelCase(option.flag.replace(/^no-/, ''));
  return [name, { ...fromServer(option), hidden: name in REFUSED }];
});

export const startParams: Record<string, Param> = {
  ...OURS,
  ...Object.fromEntries(serverParams.filter(([name]) => !(name in OURS))),
};

/** Checks one source's options, and brings them to the one form in which they are kept and compared. */
export function normalise(given: Args): BrowserOptions {
  const { headed, caps, snapshotMode, allowUnrestrictedFileAccess, ...options } = Object.fromEntries(
    Object.entries(given).filter(([name, value]) => name in startParams && value !== undefined),
  ) as BrowserOptions;
  const refuse = (message: string): never => {
    throw new Failure('usage', message);
  };
  for (const [name, why] of Object.entries(REFUSED))
    if (options[name]) refuse(`--${dashed(name)} cannot be used: ${why}.`);
  if (snapshotMode === 'full')
    refuse('--snapshot-mode full cannot be used: actions print nothing. `browsecli snapshot` takes one.');
  if (headed && options.headless) refuse('Give --headed or --headless, not both.');
  if (headed !== undefined) options.headless ??= !headed;
  if (options.isolated && options.userDataDir) refuse('Give --isolated or --user-data-dir, not both.');
  if (options.httpCredentials !== undefined && !String(options.httpCredentials).includes(':'))
    refuse('--http-credentials takes USER:PASSWORD.');
  if (options.viewportSize !== undefined && !/^[1-9]\d*[x,] ?[1-9]\d*$/.test(String(options.viewportSize)))
    refuse('--viewport-size takes a size such as 1280x720.');
  if (
    options.browser !== undefined &&
    !/^((chrome|msedge|moz-firefox)(-\w+)?|chromium|firefox|webkit)$/.test(String(options.browser))
  ) {
    refuse('--browser takes chrome, chromium, msedge, firefox or webkit. For a path, use --executable-path.');
  }
  parseHeaders(options.header);
  parseHeaders(options.cdpHeader);
  return options;
}

export function parseHeaders(lines: OptionValue | undefined): Record<string, string> | undefined {
  const entries = (lines as string[] | undefined)?.map((line) => {
    const [, name, value] = /^\s*([\w!#$%&'*+.^`|~-]+)\s*:\s*(.*?)\s*$/.exec(line) ?? [];
    if (!name) throw new Failure('usage', "A header is written as 'Name: value', on one line.");
    return [name, value];
  });
  return entries && Object.fromEntries(entries);
}

/** Reads an option from text that is not a command line. Relative paths are resolved against `folder`. */
export function optionFromWords(name: string, words: string[], shown: string, folder: string): unknown {
  const param = startParams[name]!;
  const spelled = isSwitch(param.schema) ? words.map((word) => ({ 1: 'true', 0: 'false' })[word] ?? word) : words;
  return toValue(param, param.kind === 'path' ? spelled.map((word) => resolve(folder, word)) : spelled, shown);
}

const VARIABLES: Record<string, string> = {
  secrets: 'PLAYWRIGHT_MCP_SECRETS_FILE',
  cdpHeader: 'PLAYWRIGHT_MCP_CDP_HEADERS',
  idleTimeout: 'BROWSECLI_IDLE_TIMEOUT',
};

/** The server's variables are read here and not by the server, so that they are captured with the rest. */
export function optionsFromEnvironment(): BrowserOptions {
  const given = serverParams.flatMap(([name]) => {
    const variable = VARIABLES[name] ?? `PLAYWRIGHT_MCP_${dashed(name).replaceAll('-', '_').toUpperCase()}`;
    const word = process.env[variable]?.trim();
    return word && !(name in REFUSED) ? [[name, optionFromWords(name, [word], variable, process.cwd())]] : [];
  });
  return normalise(Object.fromEntries(given));
}
