import { dashed } from '../commands/spec';
import { engineOf } from '../protocol/abilities';
import type { BrowserOptions } from '../protocol/launch';
import { isObject } from '../system/text-file';
import { CONFIG_KEYS } from './config-keys';
import { readServerConfig } from './server-config';
import { startOptions } from './start-options';

interface Condition {
  options: string[];
  /** The keys of `--config` that are no option of `start`, each with those below it. */
  keys?: string[];
  holds(options: BrowserOptions): unknown;
  why: string;
  /** Where it has no effect, if it has one elsewhere. */
  where?: string;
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
  {
    options: ['sandbox'],
    holds: (given) => engineOf(given) === 'firefox',
    why: 'Firefox uses its sandbox wherever that can run',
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
    keys: ['browser.launchOptions'],
    holds: (given) => given.cdpEndpoint ?? given.endpoint ?? given.extension,
    why: 'browsecli does not launch a browser that it attaches to',
  },
  {
    options: ['userDataDir'],
    holds: (given) => given.cdpEndpoint ?? given.endpoint,
    why: 'the browser that is attached to has its own profile',
  },
  {
    options: ['browser', 'executablePath'],
    holds: (given) => given.cdpEndpoint,
    why: 'the browser is running already',
  },
  {
    options: [
      ...['viewportSize', 'device', 'mobile', 'userAgent', 'locale', 'timezone', 'geolocation', 'grantPermissions'],
      ...['ignoreHttpsErrors', 'blockServiceWorkers', 'proxyServer'],
    ],
    keys: ['browser.contextOptions'],
    holds: (given) => (given.cdpEndpoint ?? given.extension) && !given.isolated,
    where: " in the attached browser's own tabs",
    why: 'only a new context takes it, as with --cdp-endpoint and --isolated',
  },
];

/** A note for each option, and each key of `--config`, that was given and will have no effect. */
export function idleOptionNotes(options: BrowserOptions): string[] {
  const conditions = CONDITIONS.filter((condition) => condition.holds(options));
  const note = (subject: string, found?: { why: string; where?: string }): string[] =>
    found ? [`${subject} changes nothing${found.where ?? ''}: ${found.why}.`] : [];
  const ofOptions = Object.entries(options).flatMap(([name, value]) => {
    const why = startOptions[name]?.ignored;
    const found = why ? { why } : conditions.find((each) => each.options.includes(name));
    return value === undefined ? [] : note(`--${value === false ? 'no-' : ''}${dashed(name)}`, found);
  });
  const idleKeys = (value: unknown, key: string): string[] => {
    const isParent = key === '' || Object.keys(CONFIG_KEYS).some((each) => each.startsWith(`${key}.`));
    if (isParent && isObject(value))
      return Object.entries(value).flatMap(([name, item]) => idleKeys(item, key ? `${key}.${name}` : name));
    const subject = `In ${options.config}, ${key}`;
    const known = [key, key.replace(/\.[^.]*$/, '')].find((each) => Object.hasOwn(CONFIG_KEYS, each));
    if (known === undefined) return note(subject, { why: 'the server has no such key' });
    const use = CONFIG_KEYS[known]!;
    if ('idle' in use) return use.unless === value ? [] : note(subject, { why: use.idle });
    return note(
      subject,
      conditions.find((each) => each.keys?.includes(known)),
    );
  };
  return [...ofOptions, ...(options.config ? idleKeys(readServerConfig(options.config), '') : [])];
}
