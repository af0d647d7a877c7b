import { dashed } from '../commands/spec';
import type { BrowserOptions } from '../protocol/launch';
import { isObject } from '../system/text-file';
import { CONFIG_KEYS } from './config-keys';
import { readServerConfig } from './server-config';
import { startOptions } from './start-options';

interface Condition {
  options: string[];
  /** The keys of `--config` that are no option of `start`. */
  keys?: string[];
  holds(options: BrowserOptions): unknown;
  why: string;
}

/** Options that can have an effect, but not beside certain others. */
const CONDITIONS: Condition[] = [
  { options: ['proxyBypass'], holds: (given) => !given.proxyServer, why: 'there is no --proxy-server' },
  {
    options: ['cdpHeader', 'cdpTimeout'],
    keys: ['browser.cdpHeaders'],
    holds: (given) => !given.cdpEndpoint,
    why: 'there is no --cdp-endpoint',
  },
  { options: [], keys: ['browser.remoteHeaders'], holds: (given) => !given.endpoint, why: 'there is no --endpoint' },
  {
    options: ['profileDirName', 'background', 'tabGroup', 'sessionName', 'sessionColor'],
    holds: (given) => !given.extension,
    why: 'there is no --extension',
  },
  {
    options: ['sessionName', 'sessionColor'],
    holds: (given) => given.tabGroup === false,
    why: '--no-tab-group leaves no group',
  },
  { options: ['outputMaxSize'], holds: (given) => given.outputDir, why: '--output-dir is never pruned' },
  { options: ['cdpEndpoint'], holds: (given) => given.endpoint, why: '--endpoint is used' },
  {
    options: ['extension'],
    holds: (given) => given.extension && (given.endpoint ?? given.cdpEndpoint ?? given.isolated),
    why: '--endpoint, --cdp-endpoint and --isolated each come before it',
  },
  {
    options: ['sandbox', 'browserArg'],
    keys: ['browser.launchOptions.args'],
    holds: (given) => given.cdpEndpoint ?? given.endpoint ?? given.extension,
    why: 'browsecli does not launch a browser that it attaches to',
  },
  {
    options: ['userDataDir'],
    holds: (given) => given.cdpEndpoint ?? given.endpoint,
    why: 'the browser that is attached to has its own profile',
  },
  { options: ['executablePath'], holds: (given) => given.cdpEndpoint, why: 'the browser is running already' },
  {
    options: [
      ...['viewportSize', 'device', 'mobile', 'userAgent', 'locale', 'timezone', 'geolocation', 'grantPermissions'],
      ...['ignoreHttpsErrors', 'blockServiceWorkers', 'proxyServer'],
    ],
    holds: (given) => (given.cdpEndpoint ?? given.extension) && !given.isolated,
    why: "the attached browser's own tabs keep their settings. With --cdp-endpoint, --isolated gives tabs that take them",
  },
];

/** A note for each option, and each key of `--config`, that was given and will have no effect. */
export function idleOptionNotes(options: BrowserOptions): string[] {
  const conditions = CONDITIONS.filter((condition) => condition.holds(options));
  const ofOptions = Object.entries(options).flatMap(([name, value]) => {
    const why = startOptions[name]?.ignored ?? conditions.find((each) => each.options.includes(name))?.why;
    return why && value !== undefined
      ? `--${value === false ? 'no-' : ''}${dashed(name)} changes nothing: ${why}.`
      : [];
  });
  const idleKeys = (value: unknown, key: string): string[] => {
    const use = Object.hasOwn(CONFIG_KEYS, key) ? CONFIG_KEYS[key] : undefined;
    const isParent = key === '' || Object.keys(CONFIG_KEYS).some((each) => each.startsWith(`${key}.`));
    if (isParent && isObject(value))
      return Object.entries(value).flatMap(([name, item]) => idleKeys(item, key ? `${key}.${name}` : name));
    const isKnown = use ?? Object.hasOwn(CONFIG_KEYS, key.replace(/\.[^.]*$/, ''));
    const why =
      conditions.find((each) => each.keys?.includes(key))?.why ??
      (use && 'idle' in use && use.unless !== value ? use.idle : undefined) ??
      (isKnown ? undefined : 'the server has no such key');
    return why ? [`In ${options.config}, ${key} changes nothing: ${why}.`] : [];
  };
  return [...ofOptions, ...(options.config ? idleKeys(readServerConfig(options.config), '') : [])];
}
