import { createRequire } from 'node:module';
import type * as Playwright from 'playwright-core';
import { dashed } from '../commands/spec';
import { engineOf, refuseOptions } from '../protocol/abilities';
import type { FlowContext } from '../protocol/flow-context';
import type { BrowserOptions } from '../protocol/launch';
import { Failure } from '../system/errors';
import { serverScript } from '../system/installed';
import { readTextFile } from '../system/text-file';
import { regionOptions } from './context-options';
import { originSettings } from './origin-settings';

const LARGEST_SCRIPT = 16 * 1024 * 1024;

/** Any other option is refused, so that one which is added to the table cannot be ignored here. */
const HONOURED =
  `storageState loggedOut viewportSize device mobile userAgent locale timezone geolocation header httpCredentials
  credentialsOrigin grantPermissions ignoreHttpsErrors blockServiceWorkers allowedOrigins blockedOrigins initScript`.split(
    /\s+/,
  );

const PERMISSIONS = `geolocation midi midi-sysex notifications camera microphone background-sync ambient-light-sensor
  accelerometer gyroscope magnetometer clipboard-read clipboard-write payment-handler storage-access local-fonts
  local-network-access screen-wake-lock persistent-storage push`.split(/\s+/);

/** Turns a flow's `@options` into what its contexts are made with. It throws for one that cannot work in `session`. */
export function flowContext(own: BrowserOptions, session: BrowserOptions): FlowContext {
  const other = Object.keys(own).find((name) => own[name] !== undefined && !HONOURED.includes(name));
  if (other) throw new Failure('usage', `--${dashed(other)} cannot be set for one flow. Give it to \`test\` itself.`);
  refuseOptions(engineOf(session), own);
  if (own.loggedOut && own.storageState) throw new Failure('usage', 'Give --logged-out or --storage-state, not both.');
  const [width, height] = (own.viewportSize as string | undefined)?.split(/[x,]/).map(Number) ?? [];
  for (const file of own.initScript ?? []) readTextFile(file, LARGEST_SCRIPT);
  return {
    options: {
      ...deviceOf(own, session),
      ...(width && { viewport: { width, height: height! } }),
      ...(own.userAgent !== undefined && { userAgent: own.userAgent as string }),
      ...(own.grantPermissions && { permissions: permissionsOf(own.grantPermissions) }),
      ...regionOptions(own),
      ...(own.ignoreHttpsErrors !== undefined && { ignoreHTTPSErrors: Boolean(own.ignoreHttpsErrors) }),
      ...(own.blockServiceWorkers !== undefined && { serviceWorkers: own.blockServiceWorkers ? 'block' : 'allow' }),
    },
    ownDevice: Boolean(own.device ?? own.mobile) || (own.mobile === false && Boolean(session.mobile ?? session.device)),
    initScripts: own.initScript,
    origins: originSettings({ ...own, header: own.header && [...(session.header ?? []), ...own.header] }),
  };
}

function permissionsOf(lists: string[]): string[] {
  const names = lists.flatMap((list) => list.split(/\s*,\s*/));
  const unknown = names.find((name) => !PERMISSIONS.includes(name));
  if (unknown === undefined) return names;
  throw new Failure('usage', `There is no permission ${JSON.stringify(unknown)}. There are ${PERMISSIONS.join(', ')}.`);
}

export function deviceOf(
  { device, mobile }: BrowserOptions,
  session: BrowserOptions,
): Playwright.BrowserContextOptions {
  if (device === undefined && !mobile) return {};
  if (device !== undefined && mobile) throw new Failure('usage', 'Give --device or --mobile, not both.');
  if (session.cdpEndpoint) throw new Failure('usage', 'A device cannot be emulated with --cdp-endpoint.');
  const name = String(device ?? (session.browser === 'webkit' ? 'iPhone 17' : 'Pixel 10'));
  // Playwright is slow to load, so only a suite that names a device pays for it.
  const { devices } = createRequire(serverScript())('playwright-core') as typeof Playwright;
  if (!Object.hasOwn(devices, name)) {
    const word = name.toLowerCase().split(' ')[0]!;
    const near = Object.keys(devices).filter((each) => each.toLowerCase().includes(word) && !/landscape/.test(each));
    const examples = (near.length > 0 ? near.slice(-5) : ['iPhone 15', 'Pixel 7', 'Desktop Chrome']).join(', ');
    throw new Failure('usage', `Playwright knows no device ${JSON.stringify(name)}. It knows ${examples} and others.`);
  }
  const { defaultBrowserType, ...options } = devices[name]!;
  return options;
}
