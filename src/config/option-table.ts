import { choice, duration, flag, integer, many, path, text } from '../commands/params';
import type { Param } from '../commands/spec';
import type { KnownOptions } from '../protocol/launch';
import { parseCredentialsOrigin } from '../syntax/origins';
import { Failure } from '../system/errors';
import { parseGeolocation, parseLocale, parseTimezone } from './context-options';
import { parseHeaders } from './headers';
import { maskCredentials, maskHeader, maskUrl, maskUrlsIn } from './masks';

/** What an option is a setting of: the session's processes, the browser's launch, or a browser context. */
export type OptionScope = 'process' | 'browser' | 'context';

export interface StartOption<Value = unknown> {
  param: Param<Value | undefined>;
  scope: OptionScope;
  /**
   * How it reaches the server. Every user can read a command line, so what may hold a secret goes in the private
   * `config` file or the `environment`. `never` is for what browsecli carries out itself.
   */
  reaches: 'flag' | 'comma-flag' | 'config' | 'environment' | 'never';
  /** Why it cannot be used. */
  refused?: string;
  /** Why it has no effect. It is accepted with a note, and is neither shown nor compared. */
  ignored?: string;
  /** Its environment variable, where that is not named after the server's flag. */
  variable?: string;
  mask?(word: string): string;
  /** Throws for a value that cannot work. */
  check?(value: Value): unknown;
}

type Traits<Value> = Omit<StartOption<Value>, 'param' | 'scope' | 'reaches'>;

function scoped(scope: OptionScope) {
  return <Value>(
    reaches: StartOption['reaches'],
    param: Param<Value | undefined>,
    traits: Traits<NoInfer<Value>> = {},
  ): StartOption<Value> => ({ param, scope, reaches, ...traits });
}

const [ofProcess, ofBrowser, ofContext] = [scoped('process'), scoped('browser'), scoped('context')];

function ignored<Value>(param: Param<Value | undefined>, traits: Traits<NoInfer<Value>> = {}): StartOption<Value> {
  const why = param.description;
  return ofProcess('never', { ...param, description: `changes nothing: ${why}` }, { ...traits, ignored: why });
}

function refused<Value>(param: Param<Value | undefined>, why: string): StartOption<Value> {
  return ofProcess('never', { ...param, hidden: true }, { refused: why });
}

function matching(pattern: RegExp, message: string): Traits<string> {
  return {
    check(value) {
      if (!pattern.test(value)) throw new Failure('usage', message);
    },
  };
}

/** One flag takes all the values that follow it, as the server's own lists do. */
export function list(item: Param<string | undefined>): Param<string[] | undefined> {
  return { ...many(item), greedy: true };
}

/** A switch that is on unless it is given as `--no-…`. */
export function negated(description: string): Param<boolean | undefined> {
  return { schema: { type: 'boolean', default: true }, description };
}

function checkBrowserArgs(words: string[]): void {
  const odd = words.find((word) => !word.startsWith('-'));
  if (odd !== undefined)
    throw new Failure(
      'usage',
      `--browser-arg takes one switch, as --name or --name=value; got ${JSON.stringify(odd)}.`,
    );
  if (words.some((word) => /^--user-data-dir\b/.test(word)))
    throw new Failure('usage', 'Give --user-data-dir to browsecli itself, not through --browser-arg.');
}

const NO_PORT = 'browsecli opens no TCP port. `browsecli mcp` shares a session with an MCP client';
const HEADERS: Traits<string[]> = { mask: maskHeader, check: parseHeaders };

type Table = { [Name in keyof KnownOptions]-?: StartOption<NonNullable<KnownOptions[Name]>> } & Record<
  string,
  StartOption
>;

/** The options of `start`, in the order of its help. An option of the server that is not here is passed on as a flag. */
export const OPTION_TABLE: Table = {
  headless: ofBrowser('flag', flag('show no window (the default when CI is set or there is no display)')),
  headed: ofBrowser('never', flag('show a window')),
  browser: ofBrowser(
    'flag',
    text(
      'NAME',
      'chrome, chromium, headless-shell (a faster Chromium with no windows), msedge, firefox (the one that is installed), webkit, or a channel such as chrome-beta (default: the Chrome, Chromium or Edge that is installed)',
    ),
    matching(
      /^((chrome|msedge|moz-firefox)(-\w+)?|chromium|headless-shell|firefox|webkit)$/,
      '--browser takes chrome, chromium, headless-shell, msedge, firefox or webkit. For a path, use --executable-path.',
    ),
  ),
  executablePath: ofBrowser('flag', path('PATH', 'run this browser program')),
  userDataDir: ofBrowser('flag', path('DIR', 'keep the profile in this folder (default: a throwaway one)')),
  isolated: ofBrowser('flag', flag('keep cookies and storage in memory, not in a throwaway folder')),
  sandbox: ofBrowser(
    'config',
    flag("insist on the browser's sandbox; --no-sandbox turns it off (default: on where it can run)"),
  ),
  proxyServer: ofBrowser(
    'environment',
    text('URL', 'use this proxy, such as http://user:password@host:3128 or socks5://host:1080'),
    { mask: maskUrl },
  ),
  proxyBypass: ofBrowser(
    'environment',
    text('DOMAINS', 'with --proxy-server, reach these domains directly; commas divide them'),
  ),
  browserArg: ofBrowser(
    'config',
    many(text('ARG', "add this to the browser's command line, such as --browser-arg=--force-dark-mode")),
    { mask: maskUrlsIn, check: checkBrowserArgs },
  ),
  webmcp: ofBrowser('flag', negated('leave out the tools that pages offer through WebMCP')),

  storageState: ofContext('never', path('FILE', 'begin with this login state, from `state save`')),
  viewportSize: ofContext(
    'flag',
    text('SIZE', "the page's size in CSS pixels, such as 1280x720"),
    matching(/^[1-9]\d*[x,] ?[1-9]\d*$/, '--viewport-size takes a size such as 1280x720.'),
  ),
  device: ofContext(
    'flag',
    text('NAME', 'emulate a device that Playwright knows, such as "iPhone 15"; not with --cdp-endpoint'),
  ),
  mobile: ofContext(
    'flag',
    flag(
      'short for --device "Pixel 10", or "iPhone 17" in WebKit; not for Firefox, nor with --device or --cdp-endpoint',
    ),
  ),
  userAgent: ofContext('flag', text('TEXT', 'use this user agent')),
  locale: ofContext('config', text('TAG', "the pages' language and formats, such as de-DE"), { check: parseLocale }),
  timezone: ofContext('config', text('ZONE', "the pages' time zone, such as Europe/Berlin"), { check: parseTimezone }),
  geolocation: ofContext('config', text('LAT,LON', 'give pages this position, and the permission to read it'), {
    check: parseGeolocation,
  }),
  header: ofContext(
    'never',
    many(text("'NAME: VALUE'", 'send this header to the base URL and to the origins that your commands name')),
    HEADERS,
  ),
  httpCredentials: ofContext(
    'never',
    text('USER:PASSWORD', 'answer HTTP authentication with these, at the same origins as --header'),
    {
      mask: maskCredentials,
      ...matching(/:/, '--http-credentials takes USER:PASSWORD.'),
    },
  ),
  credentialsOrigin: ofContext(
    'never',
    many(text('ORIGIN', "send --header and --http-credentials to this origin too; '*' is every origin")),
    { check: (words) => words.map(parseCredentialsOrigin) },
  ),
  grantPermissions: ofContext(
    'comma-flag',
    list(text('NAME', 'give pages this permission, such as geolocation or clipboard-read')),
  ),
  ignoreHttpsErrors: ofContext('flag', flag('accept certificates that are not valid')),
  blockServiceWorkers: ofContext('flag', flag('keep pages from registering service workers')),
  allowedOrigins: ofContext(
    'never',
    text('ORIGINS', 'block requests to all but these origins; semicolons divide them'),
  ),
  blockedOrigins: ofContext(
    'never',
    text('ORIGINS', 'block requests to these origins, even allowed ones; semicolons divide them'),
  ),
  initScript: ofContext('flag', list(path('FILE', "run this JavaScript in each page, before the page's own"))),
  initPage: ofContext(
    'config',
    list(path('FILE', "call this module's default export with Playwright's { page } for each new tab")),
  ),

  timeoutAction: ofProcess(
    'flag',
    integer('MS', 'how long actions and checks wait when they have no --timeout (default: 5000)'),
  ),
  timeoutNavigation: ofProcess(
    'flag',
    integer('MS', 'how long a navigation may take when it has no --timeout (default: 60000)'),
  ),
  pageScript: ofProcess('never', {
    ...flag("put no script into the page's own world, and so give up on waiting for its timers, sockets and workers"),
    schema: { type: 'boolean', default: true },
  }),
  realTime: ofProcess('never', flag('let animations take their time, where a read would finish them')),
  timeoutSettle: ofProcess(
    'never',
    integer('MS', 'after an action, pause this long, and wait for the requests that begin meanwhile (default: 0)'),
  ),
  idleTimeout: ofProcess(
    'never',
    duration('stop after this long with no request (default: $BROWSECLI_IDLE_TIMEOUT, or never)'),
    { variable: 'BROWSECLI_IDLE_TIMEOUT' },
  ),
  outputDir: ofProcess('never', path('DIR', 'where result files with no name go (default: a private temp folder)')),
  outputMaxSize: ofProcess(
    'never',
    integer(
      'BYTES',
      'prune the temp folder of results to this size, sparing files of the last 10 minutes; --output-dir is never pruned (default: 1 GiB)',
    ),
  ),
  secrets: ofProcess(
    'never',
    path(
      'FILE',
      'a dotenv file: its values are hidden in output, reports and recordings, and `fill` takes its names for them',
    ),
    { variable: 'PLAYWRIGHT_MCP_SECRETS_FILE' },
  ),
  redactUrlParams: ofProcess(
    'never',
    text('NAMES', 'print the values of these URL parameters as [redacted]; commas divide them'),
  ),
  testIdAttribute: ofProcess('flag', text('NAME', 'the attribute that getByTestId reads (default: data-testid)')),
  consoleLevel: ofProcess('flag', choice(['error', 'warning', 'info', 'debug'], 'the default for `console --level`')),
  snapshotBoxes: ofProcess('flag', flag('make --boxes the default of `snapshot`')),
  codegen: ofProcess(
    'flag',
    text(
      'LANGUAGE',
      'what `stop-recording` writes: typescript (the default), python, java or csharp. `export` does not use it',
    ),
  ),
  config: ofProcess('config', path('FILE', "a JSON configuration file of the server, added to browsecli's own")),

  cdpEndpoint: ofBrowser('config', text('URL', 'attach to a running Chromium at this DevTools address'), {
    mask: maskUrl,
  }),
  cdpHeader: ofBrowser('config', list(text("'NAME: VALUE'", 'send this header when attaching to --cdp-endpoint')), {
    ...HEADERS,
    variable: 'PLAYWRIGHT_MCP_CDP_HEADERS',
  }),
  cdpTimeout: ofBrowser('flag', integer('MS', 'how long attaching to --cdp-endpoint may take (default: 30000)')),
  endpoint: ofBrowser('config', text('URL', 'attach to the browser of a Playwright server at this address'), {
    mask: maskUrl,
  }),
  extension: ofBrowser('flag', flag('attach to a running Chrome or Edge that has the Playwright Extension')),
  profileDirName: ofBrowser('flag', text('NAME', 'with --extension, the profile to attach to, such as "Profile 1"')),
  background: ofBrowser('flag', flag('with --extension, do not bring tabs or the window to the front')),
  tabGroup: ofBrowser('flag', negated("with --extension, do not put the session's tabs in a group")),
  sessionName: ofBrowser(
    'flag',
    text('TITLE', "with --extension, the tab group's title; --session is what names a session"),
  ),
  sessionColor: ofBrowser(
    'flag',
    text('COLOR', "with --extension, the tab group's colour: blue, red, yellow, green, pink, purple, cyan or orange"),
  ),

  caps: ignored(text('LIST', 'all capabilities are on')),
  snapshotMode: ignored(
    choice(['full', 'none'], 'only `snapshot` takes one, so full is refused'),
    matching(/^none$/, '--snapshot-mode full cannot be used: actions print nothing. `browsecli snapshot` takes one.'),
  ),
  allowUnrestrictedFileAccess: ignored(flag('commands can use any file that you can')),
  filePaths: ignored(text('MODE', 'result files are printed as absolute paths')),
  imageResponses: ignored(text('MODE', 'an image is saved as a file')),
  ignoreRoots: ignored(flag("paths are relative to the caller's folder")),

  port: refused(text('PORT', 'cannot be used'), NO_PORT),
  host: refused(text('HOST', 'cannot be used'), NO_PORT),
  allowedHosts: refused(list(text('HOSTS', 'cannot be used')), NO_PORT),
  sharedBrowserContext: refused(flag('cannot be used'), NO_PORT),
  saveSession: refused(
    flag('cannot be used'),
    'the server sees only a few of the commands. `browsecli export` has them all',
  ),
};
