import { dirname, resolve } from 'node:path';
import { Failure } from '../system/errors';
import type { BrowserOptions } from '../protocol/launch';
import { isObject, parseJson, readTextFile } from '../system/text-file';

const LARGEST_CONFIG = 1024 * 1024;
const PATH_KEY = /^(path|dir|storageState|initPage|initScript)$|(Path|Dir)$/;

type Headers = Record<string, string>;

/** The parts of the server's `--config` file that browsecli reads or adds to. The rest passes through. */
export interface ServerConfig {
  browser?: {
    browserName?: string;
    isolated?: boolean;
    userDataDir?: string;
    launchOptions?: {
      args?: string[];
      channel?: string;
      executablePath?: string;
      headless?: boolean;
      chromiumSandbox?: boolean;
      proxy?: { password?: string };
    };
    contextOptions?: {
      storageState?: unknown;
      proxy?: { password?: string };
      httpCredentials?: { password?: string };
      extraHTTPHeaders?: Headers;
    };
    cdpEndpoint?: string;
    cdpHeaders?: Headers;
    remoteEndpoint?: string;
    remoteHeaders?: Headers;
    initPage?: string[];
    initScript?: string[];
  };
  extension?: boolean;
  outputDir?: string;
  saveSession?: boolean;
  secrets?: Record<string, string>;
  server?: { port?: number };
  timeouts?: { action?: number; navigation?: number };
}

/** Paths are made absolute, since the file that the server gets is in another folder. */
export function readServerConfig(file: string): ServerConfig {
  const config = parseJson(readTextFile(file, LARGEST_CONFIG, 'config'), file, 'config');
  if (!isObject(config)) throw new Failure('config', `${file} must hold one JSON object.`);
  const withAbsolutePaths = (value: unknown, key: string): unknown => {
    if (Array.isArray(value)) return value.map((item) => withAbsolutePaths(item, key));
    if (typeof value === 'string' && PATH_KEY.test(key)) return resolve(dirname(file), value);
    if (!isObject(value) || /Headers$|^(secrets|env|storageState)$/.test(key)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, withAbsolutePaths(item, name)]));
  };
  return withAbsolutePaths(config, '') as ServerConfig;
}

/** The settings of the file that are options of `start` too, and that browsecli must know of. */
export function optionsInServerConfig(file: string): BrowserOptions {
  const { browser = {}, extension, outputDir, server, timeouts } = readServerConfig(file);
  const storageState = browser.contextOptions?.storageState;
  if (isObject(storageState)) throw new Failure('config', `In ${file}, storageState must name a file.`);
  return {
    browser: browser.launchOptions?.channel ?? browser.browserName,
    cdpEndpoint: browser.cdpEndpoint,
    endpoint: typeof browser.remoteEndpoint === 'string' ? browser.remoteEndpoint : undefined,
    executablePath: browser.launchOptions?.executablePath,
    extension,
    headless: browser.launchOptions?.headless,
    initPage: browser.initPage,
    initScript: browser.initScript,
    isolated: browser.isolated,
    outputDir,
    port: server?.port,
    sandbox: browser.launchOptions?.chromiumSandbox,
    storageState: storageState as string | undefined,
    timeoutAction: timeouts?.action,
    timeoutNavigation: timeouts?.navigation,
    userDataDir: browser.userDataDir,
  };
}
