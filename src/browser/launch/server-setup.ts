import { copyFileSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readServerConfig, type ServerConfig } from '../../config/server-config';
import { regionOptions } from '../../config/context-options';
import { environmentProxy, type EnvironmentProxy } from '../../config/environment-proxy';
import { parseHeaders } from '../../config/headers';
import { serverFlags } from '../../config/start-options';
import { packagePath } from '../../system/build';
import { engineOf } from '../../protocol/abilities';
import { CHANNEL_VARIABLE, WORK_FOLDER_VARIABLE } from '../../protocol/companion';
import { Failure } from '../../system/errors';
import type { BrowserOptions, ServerEndpoint } from '../../protocol/launch';
import { socketPath } from '../../sessions/runtime-folder';
import {
  downloads,
  downloadsFolder,
  ffmpegSlot,
  findBrowser,
  findFfmpeg,
  findFirefox,
  findHeadlessShell,
  hasPlaywrightsFirefox,
  HEADLESS_SHELL,
  NO_HEADLESS_SHELL,
  SHELL_HAS_NO_WINDOW,
  isExecutable,
  NO_BROWSER,
  NO_FFMPEG,
  NO_FIREFOX,
  serverScript,
} from '../../system/installed';
import { plainUtf8File } from '../../system/utf8-file';
import { CAPABILITIES } from './capabilities';
import { chromiumFlags } from './chromium-flags';
import { firefoxPreferences } from './firefox-preferences';

export function isAttached({ cdpEndpoint, endpoint, extension }: BrowserOptions): boolean {
  return Boolean(cdpEndpoint || endpoint || extension);
}

export function channelPath(workFolder: string): string {
  return socketPath(workFolder, 'companion');
}

/** How to run the stock server so that all it creates stays inside `workFolder`. */
export function serverEndpoint(given: BrowserOptions, workFolder: string, sandbox: boolean): ServerEndpoint {
  const options = { ...given };
  options.initScript &&= options.initScript.map((path) => plainUtf8File(path, workFolder));
  if (!isAttached(options)) {
    options.executablePath = executableOf(options);
    // A profile on disk, even a throwaway one, is faster to drive than --isolated.
    if (!options.isolated) options.userDataDir ??= join(workFolder, 'profile');
  }
  if (options.browser === HEADLESS_SHELL) options.browser = 'chromium';
  // By the plain name, the server means Playwright's own build.
  if (options.browser === 'firefox' && options.executablePath && !isAttached(options)) options.browser = 'moz-firefox';
  // The server's flag would replace the permissions of the file.
  if (options.geolocation && options.grantPermissions) options.grantPermissions = regionOptions(options).permissions;
  const configFile = join(workFolder, 'config.json');
  writeFileSync(configFile, JSON.stringify(configOf(options, workFolder, sandbox)));
  const ours = [
    '--config',
    configFile,
    '--caps',
    CAPABILITIES,
    '--allow-unrestricted-file-access',
    '--snapshot-mode',
    'none',
  ];
  const preload = ['--require', packagePath('dist', 'server-preload.cjs')];
  const args = [
    ...preload,
    serverScript(),
    ...serverFlags(options),
    ...ours,
    '--idle-timeout',
    '0',
    '--timeout-settle',
    '0',
  ];
  return { command: process.execPath, args, env: environmentOf(options, workFolder), cwd: workFolder };
}

function executableOf({ executablePath, browser, headless }: BrowserOptions): string | undefined {
  if (typeof executablePath === 'string') {
    if (isExecutable(executablePath)) return executablePath;
    throw new Failure(
      'start-failed',
      `The browser ${executablePath} ${existsSync(executablePath) ? 'is not executable' : 'does not exist'}.`,
    );
  }
  if (browser === HEADLESS_SHELL) {
    if (!headless) throw new Failure('usage', SHELL_HAS_NO_WINDOW);
    const shell = findHeadlessShell();
    if (!shell) throw new Failure('start-failed', NO_HEADLESS_SHELL);
    return shell;
  }
  if (browser === 'firefox' || browser === 'moz-firefox') {
    const firefox = findFirefox();
    if (firefox || (browser === 'firefox' && hasPlaywrightsFirefox())) return firefox;
    throw new Failure('start-failed', NO_FIREFOX);
  }
  // Playwright knows where a named channel is installed.
  if (browser !== undefined && browser !== 'chromium') return undefined;
  const found = findBrowser();
  if (!found) throw new Failure('start-failed', NO_BROWSER);
  return found;
}

/** The proxy of `http_proxy` and the like, where nothing else names one. */
export function inheritedProxy(options: BrowserOptions): EnvironmentProxy | undefined {
  return inheritsProxy(options) ? environmentProxy() : undefined;
}

export function inheritsProxy(options: BrowserOptions): boolean {
  const { launchOptions, contextOptions } = (options.config && readServerConfig(options.config).browser) || {};
  const flags = [...(launchOptions?.args ?? []), ...(options.browserArg ?? [])];
  const named = options.proxyServer ?? launchOptions?.proxy ?? contextOptions?.proxy;
  const inFlags = flags.some((flag) => /^--(no-)?proxy-(server|pac-url|auto-detect)/.test(flag));
  return !named && !inFlags && !isAttached(options);
}

function configOf(options: BrowserOptions, workFolder: string, sandbox: boolean): ServerConfig {
  // Given credentials or origin rules, the server would not hold them to each hop of a request. The companion does.
  const { secrets, server, network, ...theirs } = options.config
    ? readServerConfig(options.config)
    : ({} as ServerConfig);
  const { storageState, extraHTTPHeaders, httpCredentials, ...contextOptions } = theirs.browser?.contextOptions ?? {};
  const remote = theirs.browser?.remoteEndpoint;
  const companion = packagePath('dist', 'companion.cjs');
  const proxy = inheritedProxy(options);
  const flags = [...(theirs.browser?.launchOptions?.args ?? []), ...(options.browserArg ?? [])];
  const engine = engineOf(options);
  const launchOptions = {
    ...theirs.browser?.launchOptions,
    ...(proxy && { proxy: proxy.settings }),
    args:
      engine === 'chromium'
        ? chromiumFlags(options, proxy ? [`--proxy-server=${proxy.rules}`, ...flags] : flags)
        : flags,
    ...(engine === 'firefox' && {
      firefoxUserPrefs: { ...firefoxPreferences(options), ...theirs.browser?.launchOptions?.firefoxUserPrefs },
    }),
    headless: options.headless,
    chromiumSandbox: sandbox,
  };
  const remoteHeaders = {
    'x-playwright-browser': engine,
    'x-playwright-launch-options': JSON.stringify({
      headless: options.headless,
      executablePath: options.executablePath,
    }),
    ...theirs.browser?.remoteHeaders,
  };
  return {
    ...theirs,
    outputDir: join(workFolder, 'output'),
    saveSession: false,
    browser: {
      ...theirs.browser,
      launchOptions,
      contextOptions: { ...contextOptions, ...regionOptions(options, contextOptions.permissions) },
      initPage: [companion, ...(options.initPage ?? []), companion],
      cdpEndpoint: options.cdpEndpoint,
      cdpHeaders: { ...theirs.browser?.cdpHeaders, ...parseHeaders(options.cdpHeader) },
      ...(options.endpoint && { remoteHeaders }),
      remoteEndpoint:
        options.endpoint && (typeof remote === 'object' ? { ...remote, endpoint: options.endpoint } : options.endpoint),
    },
  };
}

function environmentOf({ proxyServer, proxyBypass }: BrowserOptions, workFolder: string): Record<string, string> {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !name.startsWith('PLAYWRIGHT_MCP_') || name.includes('EXTENSION_TOKEN'),
  );
  return {
    ...(Object.fromEntries(inherited) as Record<string, string>),
    ...(proxyServer && {
      PLAYWRIGHT_MCP_PROXY_SERVER: proxyServer,
      PLAYWRIGHT_MCP_PROXY_BYPASS: proxyBypass ?? '',
    }),
    [process.platform === 'win32' ? 'TEMP' : 'TMPDIR']: workFolder,
    PWTEST_SOCKETS_DIR: workFolder,
    PWTEST_SERVER_REGISTRY: join(workFolder, 'registry'),
    PLAYWRIGHT_BROWSERS_PATH: mirrorDownloads(workFolder),
    [CHANNEL_VARIABLE]: channelPath(workFolder),
    [WORK_FOLDER_VARIABLE]: workFolder,
  };
}

/** A view of Playwright's downloads of our own, to which an ffmpeg can be added without touching the user's cache. */
function mirrorDownloads(workFolder: string): string {
  const mirror = join(workFolder, 'downloads');
  if (existsSync(mirror)) return mirror;
  mkdirSync(mirror);
  for (const name of downloads()) {
    if (/^(?!ffmpeg)\w+-\d+$/.test(name)) symlinkSync(join(downloadsFolder(), name), join(mirror, name), 'junction');
  }
  linkFfmpeg(workFolder);
  return mirror;
}

/** Gives false when there is no ffmpeg. */
function linkFfmpeg(workFolder: string): boolean {
  const slot = join(workFolder, 'downloads', ffmpegSlot());
  const ffmpeg = findFfmpeg();
  if (!ffmpeg || existsSync(slot)) return Boolean(ffmpeg);
  mkdirSync(dirname(slot), { recursive: true });
  // Windows lets few users make links to files.
  (process.platform === 'win32' ? copyFileSync : symlinkSync)(ffmpeg, slot);
  return true;
}

export function requireFfmpeg(workFolder: string): void {
  if (!linkFfmpeg(workFolder)) throw new Failure('tool-error', NO_FFMPEG);
}
