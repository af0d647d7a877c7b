import { dirname, resolve } from 'node:path';
import { schemaFault } from '../commands/values';
import { Failure } from '../system/errors';
import type { BrowserOptions } from '../protocol/launch';
import type { Login } from '../protocol/origin-settings';
import { isObject, parseJson, readTextFile } from '../system/text-file';
import { CONFIG_KEYS } from './config-keys';
import { startParams } from './start-options';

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
      firefoxUserPrefs?: object;
      headless?: boolean;
      chromiumSandbox?: boolean;
      proxy?: { password?: string };
    };
    contextOptions?: {
      storageState?: unknown;
      permissions?: string[];
      proxy?: { password?: string };
      httpCredentials?: Login;
      extraHTTPHeaders?: Headers;
    };
    cdpEndpoint?: string;
    cdpHeaders?: Headers;
    remoteEndpoint?: string | { endpoint: string; headers?: Headers };
    remoteHeaders?: Headers;
    initPage?: string[];
    initScript?: string[];
  };
  extension?: boolean;
  network?: unknown;
  outputDir?: string;
  saveSession?: boolean;
  secrets?: Record<string, string>;
  server?: { port?: number };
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

/** The settings of the file that are options of `start` too. */
export function optionsInServerConfig(file: string): BrowserOptions {
  const config = readServerConfig(file);
  if (isObject(config.browser?.contextOptions?.storageState))
    throw new Failure('config', `In ${file}, storageState must name a file.`);
  const entries = Object.entries(CONFIG_KEYS).flatMap(([key, use]) => {
    const written = key.split('.').reduce<unknown>((at, name) => (isObject(at) ? at[name] : undefined), config);
    if (!('option' in use) || written === undefined || written === null) return [];
    const value = use.read ? use.read(written as never) : written;
    const { schema, hidden } = startParams[use.option]!;
    const fault = value === undefined || hidden ? undefined : schemaFault(schema, value);
    if (fault) throw new Failure('config', `In ${file}, ${key} does not fit: ${fault}`);
    return [[use.option, value]];
  });
  return Object.fromEntries(entries) as BrowserOptions;
}
