import type { ProcessId } from '../system/processes';
import type { ErrorData } from '../system/errors';

export interface SessionId {
  name: string;
  /** For a configured server, the file that defines it: two projects' servers never share a daemon. */
  configFile?: string;
}

export type OptionValue = string | number | boolean | string[];

/** The options of `start` that browsecli itself reads. The compiler holds `config/option-table.ts` to these types. */
export interface KnownOptions {
  headless?: boolean;
  isolated?: boolean;
  sandbox?: boolean;
  webmcp?: boolean;
  extension?: boolean;
  snapshotBoxes?: boolean;
  browser?: string;
  executablePath?: string;
  userDataDir?: string;
  proxyServer?: string;
  proxyBypass?: string;
  cdpEndpoint?: string;
  endpoint?: string;
  storageState?: string;
  httpCredentials?: string;
  allowedOrigins?: string;
  blockedOrigins?: string;
  outputDir?: string;
  secrets?: string;
  redactUrlParams?: string;
  config?: string;
  locale?: string;
  timezone?: string;
  geolocation?: string;
  grantPermissions?: string[];
  browserArg?: string[];
  header?: string[];
  credentialsOrigin?: string[];
  cdpHeader?: string[];
  initScript?: string[];
  initPage?: string[];
  timeoutAction?: number;
  timeoutNavigation?: number;
  pageScript?: boolean;
  realTime?: boolean;
  timeoutSettle?: number;
  idleTimeout?: number;
  outputMaxSize?: number;
  consoleLevel?: 'error' | 'warning' | 'info' | 'debug';
}

/** The options of `start` by their camelCase names, with paths made absolute. Those not known are only passed on. */
export interface BrowserOptions extends KnownOptions {
  [name: string]: OptionValue | undefined;
}

export type ServerEndpoint =
  | { command: string; args: string[]; env: Record<string, string>; cwd: string }
  | { url: string; headers: Record<string, string> };

interface AnyLaunch {
  id: SessionId;
  idleTimeoutMs: number;
  /** The session ends when this process does. */
  owner?: ProcessId;
  /** What `${VAR}` was filled in with, to keep out of logs. */
  variables: Record<string, string>;
}

export interface BrowserLaunch extends AnyLaunch {
  kind: 'browser';
  options: BrowserOptions;
}

export interface ServerLaunch extends AnyLaunch {
  kind: 'server';
  endpoint: ServerEndpoint;
  startupTimeoutMs: number;
  /** The command line or URL as written, before `${VAR}` was filled in. */
  shown: string[];
}

/** All that a daemon is started with. It arrives on stdin: a command line is public. */
export type Launch = BrowserLaunch | ServerLaunch;

/** The daemon's one line on stdout. */
export type LaunchReport =
  { state: 'ready'; notes: string[] } | { state: 'taken' } | { state: 'failed'; error: ErrorData };
