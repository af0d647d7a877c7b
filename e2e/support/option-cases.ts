import { existsSync } from 'node:fs';
import { expect } from '@playwright/test';

interface OptionCase {
  /** Its value in `browsecli.yaml`. Paths are among FILES. */
  value: unknown;
  /** Fails unless the option has had its effect. PAGE is open. */
  observe(box, site): Promise<unknown>;
}

export const PAGE = `<button data-qa=pay onclick="setTimeout(() => (this.textContent = 'Paid'), 100)">Pay</button>
  <p>zq-secret-value</p><script>console.debug('fine print')</script>`;

export const FILES = {
  'init.js': 'window.fromScript = 1',
  'page.cjs': 'exports.default = ({ page }) => page.addInitScript("window.fromPage = 2")',
  'secrets.env': 'TOKEN=zq-secret-value',
  'login.json': JSON.stringify({
    cookies: [{ name: 'who', value: 'ada', domain: '127.0.0.1', path: '/' }],
    origins: [],
  }),
  'server.json': JSON.stringify({ browser: { contextOptions: { colorScheme: 'dark' } } }),
};

function inPage(value: unknown, expression: string, expected: unknown): OptionCase {
  return { value, observe: async (box) => expect(await box.json('eval', expression)).toEqual(expected) };
}

function printed(value: unknown, argv: string[], expected: RegExp): OptionCase {
  return {
    value,
    async observe(box) {
      const { stdout, stderr } = await box.run(...argv);
      expect(stdout + stderr).toMatch(expected);
    },
  };
}

const reaches = (host: string, path: string): string =>
  `fetch('http://${host}:' + location.port + '${path}', { mode: 'no-cors' }).then(() => true, () => false)`;
const sent = (header: string): string => `fetch('/headers').then((r) => r.json()).then((all) => all['${header}'])`;

/** Options of `start` whose effect is seen in one browser, in this order. `test/config/every-option.test.ts` has the rest. */
export const OBSERVED: Record<string, OptionCase> = {
  viewportSize: inPage('500x400', 'innerWidth', 500),
  userAgent: inPage('Abacus', 'navigator.userAgent', 'Abacus'),
  locale: inPage('de-DE', '[navigator.language, (1.5).toLocaleString()]', ['de-DE', '1,5']),
  timezone: inPage('Asia/Kolkata', 'new Date(0).getTimezoneOffset()', -330),
  geolocation: inPage(
    '-33.8,151.2',
    'new Promise((done, fail) => navigator.geolocation.getCurrentPosition(({ coords: c }) => done([c.latitude, c.longitude]), fail))',
    [-33.8, 151.2],
  ),
  grantPermissions: inPage(
    ['clipboard-read'],
    "navigator.permissions.query({ name: 'clipboard-read' }).then(({ state }) => state)",
    'granted',
  ),
  browserArg: inPage(['--js-flags=--expose-gc'], 'typeof gc', 'function'),
  header: inPage(['X-Shop: north'], sent('x-shop'), 'north'),
  httpCredentials: inPage('ada:lovelace', "fetch('/private').then(({ status }) => status)", 200),
  blockServiceWorkers: inPage(true, "navigator.serviceWorker.register('/none.js').then(String)", 'undefined'),
  allowedOrigins: inPage('http://127.0.0.1:*;http://a.localhost:*', reaches('b.localhost', '/headers'), false),
  blockedOrigins: inPage('http://a.localhost:*', reaches('a.localhost', '/headers'), false),
  initScript: inPage(['init.js'], 'fromScript', 1),
  initPage: inPage(['page.cjs'], 'fromPage', 2),
  storageState: inPage('login.json', 'document.cookie', 'who=ada'),
  config: inPage('server.json', "matchMedia('(prefers-color-scheme: dark)').matches", true),
  webmcp: inPage(false, "'modelContext' in navigator || 'modelContext' in document", false),
  secrets: printed('secrets.env', ['get', 'text', 'p'], /^(?!.*zq-secret).*TOKEN/),
  redactUrlParams: printed('code', ['eval', "'http://a/?code=1234'"], /code=\[redacted\]/),
  testIdAttribute: printed('data-qa', ['get', 'text', "getByTestId('pay')"], /^Pay\n/),
  consoleLevel: printed('debug', ['console'], /fine print/),
  snapshotBoxes: printed(true, ['snapshot'], /\[box=/),
  outputDir: printed('out', ['screenshot'], /\/work\/out\/.*\.png/),
  userDataDir: { value: 'profile', observe: async (box) => expect(existsSync(box.path('profile/Default'))).toBe(true) },
};
