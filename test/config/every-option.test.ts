import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { OBSERVED } from '../../e2e/support/option-cases';
import { Secrets } from '../../src/artifacts/secrets';
import { BrowserBackend } from '../../src/browser/backend';
import { chromiumFlags } from '../../src/browser/launch/chromium-flags';
import { PlaywrightServer } from '../../src/browser/launch/server';
import { serverEndpoint } from '../../src/browser/launch/server-setup';
import { Channel } from '../../src/browser/launch/channel';
import { dashed } from '../../src/commands/spec';
import { browserLaunch } from '../../src/config/browser-launch';
import { CONFIG_KEYS } from '../../src/config/config-keys';
import { parseGeolocation, parseLocale, parseTimezone } from '../../src/config/context-options';
import { environmentProxy } from '../../src/config/environment-proxy';
import { idleOptionNotes } from '../../src/config/idle-options';
import { shownOptions } from '../../src/config/private-options';
import { startOptions } from '../../src/config/start-options';
import { scratchFolder } from '../scratch';

afterEach(() => void vi.restoreAllMocks());

const CDP = { cdpEndpoint: 'http://127.0.0.1:1' };
const EXTENSION = { extension: true };

/** For each option that no browser test observes: a value, and the options that it needs beside it. */
const SAMPLES = {
  headless: [true, { headless: false }],
  headed: [true],
  browser: ['webkit'],
  executablePath: ['/bin/sh'],
  isolated: [true],
  sandbox: [false, { sandbox: true }],
  proxyServer: ['http://127.0.0.1:1'],
  proxyBypass: ['a.test', { proxyServer: 'http://127.0.0.1:1' }],
  device: ['iPhone 15'],
  mobile: [true],
  credentialsOrigin: [['https://a.test']],
  ignoreHttpsErrors: [true],
  timeoutAction: [123],
  timeoutNavigation: [123],
  pageScript: [false],
  realTime: [true],
  timeoutSettle: [123],
  idleTimeout: [123],
  outputMaxSize: [123],
  codegen: ['python'],
  cdpEndpoint: [CDP.cdpEndpoint],
  cdpHeader: [['A: b'], CDP],
  cdpTimeout: [123, CDP],
  endpoint: ['ws://127.0.0.1:1'],
  extension: [true],
  profileDirName: ['Work', EXTENSION],
  background: [true, EXTENSION],
  tabGroup: [false, EXTENSION],
  sessionName: ['Shop', EXTENSION],
  sessionColor: ['red', EXTENSION],
};

/** The server is given these too, but it is the companion that must carry them out. */
const FOR_THE_COMPANION = [
  'timeoutAction',
  'timeoutNavigation',
  'pageScript',
  'realTime',
  'timeoutSettle',
  'credentialsOrigin',
];

function launchOf(flags) {
  return browserLaunch('unit', { ...('headed' in flags ? {} : { headless: true }), ...flags }, undefined);
}

/** All that a start would hand to the server and to the companion, and what the daemon keeps. No process runs. */
async function effectsOf(flags) {
  const launch = launchOf(flags);
  const folder = scratchFolder();
  let server;
  vi.spyOn(Channel.prototype, 'listen').mockResolvedValue();
  vi.spyOn(PlaywrightServer.prototype as never, 'launch').mockImplementation((async (options, sandbox) => {
    const { args, env } = serverEndpoint(options, folder, sandbox) as never as { args: string[]; env: object };
    server = JSON.stringify([args, env, readFileSync(join(folder, 'config.json'), 'utf8')]).replaceAll(folder, '');
  }) as never);
  const call = vi
    .spyOn(Channel.prototype, 'call')
    .mockClear()
    .mockResolvedValue({ type: 'reply', id: 1, verdict: { is: 'happened' } });
  const own = ({ workFolder }) => onTestFinished(() => rmSync(workFolder, { recursive: true, force: true }));
  const secrets = new Secrets();
  const backend = new BrowserBackend(launch, { secrets, own } as never);
  const notes = await backend.start(undefined);
  const companion = JSON.stringify(call.mock.calls.map(([sent]) => sent));
  return {
    server,
    companion,
    daemon: JSON.stringify([launch.idleTimeoutMs, backend.files['maxBytes']]),
    notes,
    secrets,
  };
}

test.each(Object.keys(startOptions))('the option %s has an effect, or says that it has none', async (name) => {
  const { ignored, refused, param } = startOptions[name];
  if (refused) return expect(() => launchOf({ [name]: 'x' })).toThrow('cannot be used');
  if (ignored) {
    expect(param.description).toContain('changes nothing');
    return expect((await effectsOf({ [name]: 'none' })).notes).toEqual([
      `--${dashed(name)} changes nothing: ${ignored}.`,
    ]);
  }
  if (name in OBSERVED) return;
  expect(SAMPLES, 'Add the option to SAMPLES, or to OBSERVED.').toHaveProperty(name);
  const [value, beside] = SAMPLES[name];
  const without = await effectsOf({ ...beside });
  const withIt = await effectsOf({ ...beside, [name]: value });
  const parts = FOR_THE_COMPANION.includes(name) ? ['companion'] : ['server', 'daemon'];
  expect(parts.filter((part) => withIt[part] !== without[part])).not.toEqual([]);
  expect(withIt.notes).toEqual([]);
  // One that needs another says so when it is alone.
  if (beside && !(name in beside))
    expect((await effectsOf({ [name]: value })).notes.join()).toContain(`${dashed(name)} changes nothing`);
});

test('two starts with the same options have the same effects', async () => {
  expect(await effectsOf({ mobile: true })).toEqual(await effectsOf({ mobile: true }));
});

/** The keys in the server's own type for its file, with dots between their levels. */
function keysOfServer(): string[] {
  const text = readFileSync('node_modules/@playwright/mcp/config.d.ts', 'utf8');
  const { statements } = ts.createSourceFile('config.d.ts', text, ts.ScriptTarget.Latest, true);
  const keysOf = (type, above) =>
    ts.isTypeLiteralNode(type)
      ? type.members.flatMap((member) => keysOf(member['type'], [...above, member.name.getText()]))
      : [above.join('.')];
  return keysOf(statements.filter(ts.isTypeAliasDeclaration).find(({ name }) => name.text === 'Config').type, []);
}

function configWith(key, value): string {
  const file = join(scratchFolder(), 'server.json');
  writeFileSync(file, JSON.stringify(key.split('.').reduceRight((inner, name) => ({ [name]: inner }), value)));
  return file;
}

/** Keys whose value is not written as the option's is: what the file has, and what the option then is. */
const WRITTEN = {
  'browser.contextOptions.extraHTTPHeaders': [{ A: 'b' }, ['A: b']],
  'browser.remoteEndpoint': [{ endpoint: 'ws://127.0.0.1:1' }, 'ws://127.0.0.1:1'],
  redactUrlParams: [['a', 'b'], 'a,b'],
  'network.allowedOrigins': [['a', 'b'], 'a;b'],
  'network.blockedOrigins': [['a', 'b'], 'a;b'],
};

test.each([...new Set([...keysOfServer(), ...Object.keys(CONFIG_KEYS)])].filter((key) => key !== '$schema'))(
  'the key %s of --config has an effect, or says that it has none',
  async (key) => {
    const use = CONFIG_KEYS[key];
    expect(use, 'Add the key to CONFIG_KEYS.').toBeDefined();
    if ('idle' in use)
      return expect((await effectsOf({ config: configWith(key, 'x') })).notes.join()).toContain(
        `${key} changes nothing`,
      );
    if ('passedOn' in use) {
      const attached = key.includes('remote') ? { endpoint: 'ws://127.0.0.1:1' } : key.includes('cdp') ? CDP : {};
      const { server, secrets, notes } = await effectsOf({ ...attached, config: configWith(key, { a: 'zq-marker' }) });
      expect(notes).toEqual([]);
      return key === 'secrets'
        ? expect(secrets.redact('zq-marker')).not.toContain('zq')
        : expect(server).toContain('zq-marker');
    }
    const { refused, param } = startOptions[use.option];
    if (refused) return expect(() => launchOf({ config: configWith(key, 1) })).toThrow('cannot be used');
    // The key becomes the option, whose effect is tested above.
    const paths = param.schema.items ? ['/a'] : '/a';
    const sample = param.kind === 'path' ? paths : (SAMPLES[use.option]?.[0] ?? OBSERVED[use.option].value);
    const [written, option] = WRITTEN[key] ?? [sample, sample];
    const given = use.option === 'headless' ? false : written;
    const { options } = browserLaunch('unit', { config: configWith(key, given) }, undefined);
    expect(options[use.option]).toEqual(use.option === 'headless' ? false : option);
  },
);

test('a key that the server lacks gets a note, and a value of the wrong kind an error', () => {
  expect(idleOptionNotes({ config: configWith('timeouts.acton', 1) })).toEqual([
    expect.stringContaining('timeouts.acton changes nothing: the server has no such key'),
  ]);
  expect(() => launchOf({ config: configWith('timeouts.action', 'soon') })).toThrow('timeouts.action does not fit');
});

test("the settings of a context get a note where an attached browser's tabs keep their own", () => {
  expect(idleOptionNotes({ ...CDP, locale: 'de' })).toEqual([expect.stringContaining('--locale changes nothing')]);
  expect(idleOptionNotes({ ...CDP, config: configWith('browser.contextOptions.locale', 'de') })).toHaveLength(1);
  expect(idleOptionNotes({ ...CDP, locale: 'de', isolated: true })).toEqual([]);
});

test("lists of features are joined, and the user's word on a feature wins", () => {
  const theirs = ['--disable-features=A,WebMCP', '--x', '--enable-features=PaintHolding:a/b', '--disable-features=B'];
  const lists = chromiumFlags({}, theirs).map((flag) => flag.split(/[=,]/));
  const [disabled, enabled] = lists;
  expect(lists.map(([name]) => name)).toEqual(['--disable-features', '--enable-features', '--x']);
  expect(disabled).toEqual(expect.arrayContaining(['MediaRouter', 'A', 'B', 'WebMCP']));
  expect([disabled.includes('PaintHolding'), enabled.includes('WebMCP')]).toEqual([false, false]);
});

test('a proxy of the environment keeps its schemes and its exceptions', () => {
  expect(environmentProxy({ http_proxy: 'http://proxy.test:1' })).toBeUndefined();
  expect(environmentProxy({ http_proxy: 'a:b@proxy.test:1', no_proxy: '*' })).toBeUndefined();
  expect(environmentProxy({ HTTPS_PROXY: 'a:100%@proxy.test:1', NO_PROXY: 'shop.test, 10.0.0.0/8' })).toEqual({
    rules: 'https=http://proxy.test:1',
    settings: {
      server: 'http://proxy.test:1',
      username: 'a',
      password: '100%',
      bypass: 'shop.test,.shop.test,10.0.0.0/8,localhost,127.0.0.1,[::1]',
    },
    notes: [],
  });
  expect(environmentProxy({ http_proxy: 'a:b@one.test', https_proxy: 'a:c@two.test' }).notes).toHaveLength(1);
  expect(shownOptions({ browserArg: ['--proxy-server=http://a:secret@one.test'] }).join()).not.toContain('secret');
});

test('a place, a language and a time zone are checked', () => {
  for (let step = -90; step <= 90; step += 7.5)
    expect(parseGeolocation(` ${step}, ${2 * step}`)).toEqual({ latitude: step, longitude: 2 * step });
  for (const word of ['', '1', '1,', '91,0', '0,181', '1,2,3', '1e1,2', 'N,E'])
    expect(() => parseGeolocation(word)).toThrow('--geolocation takes');
  for (const word of ['', 'de_DE', 'german']) expect(() => parseLocale(word)).toThrow('--locale takes');
  for (const word of ['', 'Berlin', '+02:00']) expect(() => parseTimezone(word)).toThrow('--timezone takes');
  expect([parseLocale('de-de'), parseTimezone('europe/berlin')]).toEqual(['de-DE', 'Europe/Berlin']);
});
