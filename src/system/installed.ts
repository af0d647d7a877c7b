import { accessSync, constants, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import which from 'which';
import { packagePath } from './build';

const ON_PATH = [
  'google-chrome-stable',
  'google-chrome',
  'chromium',
  'chromium-browser',
  'microsoft-edge-stable',
  'microsoft-edge',
];

const DOWNLOADED = [
  'chrome-linux64/chrome',
  'chrome-linux/chrome',
  'chrome-linux-arm64/chrome',
  'chrome-win64/chrome.exe',
  ...['arm64', 'x64'].map(
    (arch) => `chrome-mac-${arch}/Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing`,
  ),
];

const DOWNLOADED_SHELLS = [
  ...['linux64', 'linux-arm64', 'mac-arm64', 'mac-x64'].map(
    (build) => `chrome-headless-shell-${build}/chrome-headless-shell`,
  ),
  'chrome-headless-shell-win64/chrome-headless-shell.exe',
  'chrome-linux/headless_shell',
];

const LARGEST_STUB = 64 * 1024;

/** The name for `--browser` of Chromium's lighter build, which has no windows. */
export const HEADLESS_SHELL = 'headless-shell';

export function packageFile(name: string, file: string, from = packagePath('package.json')): string {
  return join(dirname(createRequire(from).resolve(`${name}/package.json`)), file);
}

export function serverScript(): string {
  return packageFile('@playwright/mcp', 'cli.js');
}

function findProgram(name: string): string | undefined {
  return which.sync(name, { nothrow: true }) ?? undefined;
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Where Playwright keeps what it downloads. */
export function downloadsFolder(): string {
  const { PLAYWRIGHT_BROWSERS_PATH, XDG_CACHE_HOME, LOCALAPPDATA = '' } = process.env;
  if (PLAYWRIGHT_BROWSERS_PATH) return resolve(PLAYWRIGHT_BROWSERS_PATH);
  if (process.platform === 'win32') return join(LOCALAPPDATA, 'ms-playwright');
  if (process.platform === 'darwin') return join(homedir(), 'Library/Caches/ms-playwright');
  return join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'ms-playwright');
}

export function downloads(): string[] {
  return existsSync(downloadsFolder()) ? readdirSync(downloadsFolder()) : [];
}

function wellKnownBrowsers(): string[] {
  if (process.platform === 'darwin') {
    return ['Google Chrome', 'Chromium', 'Microsoft Edge'].map(
      (app) => `/Applications/${app}.app/Contents/MacOS/${app}`,
    );
  }
  if (process.platform !== 'win32') return [];
  const roots = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap((name) => process.env[name] ?? []);
  return [
    'Google/Chrome/Application/chrome.exe',
    'Chromium/Application/chrome.exe',
    'Microsoft/Edge/Application/msedge.exe',
  ].flatMap((program) => roots.map((root) => join(root, program)));
}

/** Where the programs would be in Playwright's downloads of one kind, the newest first. */
function downloaded(kind: RegExp, programs: string[]): string[] {
  return downloads()
    .filter((name) => kind.test(name))
    .sort()
    .reverse()
    .flatMap((name) => programs.map((program) => join(downloadsFolder(), name, program)));
}

/** Ubuntu's browser packages hold only a script that starts a snap, or else tells one to install it. */
function isStubOfMissingSnap(program: string): boolean {
  try {
    const script = statSync(program).size <= LARGEST_STUB ? readFileSync(program, 'latin1') : '';
    const snaps = (script.startsWith('#!') && script.match(/\/snap\/bin\/[\w.-]+/g)) || [];
    return /\bsnap install\b/.test(script) && snaps.length > 0 && !snaps.some(isExecutable);
  } catch {
    // A program that cannot be read is no script.
    return false;
  }
}

function firstOnPath(names: string[]): string | undefined {
  for (const name of names) {
    const found = which.sync(name, { nothrow: true, all: true })?.find((each) => !isStubOfMissingSnap(each));
    if (found) return found;
  }
  return undefined;
}

export function findBrowser(): string | undefined {
  return (
    firstOnPath(ON_PATH) ?? [...wellKnownBrowsers(), ...downloaded(/^chromium-\d+$/, DOWNLOADED)].find(isExecutable)
  );
}

export function findFirefox(): string | undefined {
  const roots = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap((name) => process.env[name] ?? []);
  const wellKnown = [
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    ...roots.map((root) => join(root, 'Mozilla Firefox/firefox.exe')),
  ];
  return firstOnPath(['firefox', 'firefox-esr']) ?? wellKnown.find(isExecutable);
}

export function hasPlaywrightsFirefox(): boolean {
  return downloads().some((name) => /^firefox-\d+$/.test(name));
}

export function findHeadlessShell(): string | undefined {
  return (
    firstOnPath(['chromium-headless-shell', 'chrome-headless-shell']) ??
    downloaded(/^chromium_headless_shell-\d+$/, DOWNLOADED_SHELLS).find(isExecutable)
  );
}

/** Where Playwright looks for its ffmpeg, relative to its downloads folder. */
export function ffmpegSlot(): string {
  const manifest = readFileSync(packageFile('playwright-core', 'browsers.json', serverScript()), 'utf8');
  const { browsers } = JSON.parse(manifest) as { browsers: { name: string; revision: string }[] };
  const programs: Record<string, string> = { darwin: 'ffmpeg-mac', win32: 'ffmpeg-win64.exe' };
  return join(
    `ffmpeg-${browsers.find(({ name }) => name === 'ffmpeg')?.revision}`,
    programs[process.platform] ?? 'ffmpeg-linux',
  );
}

export function findFfmpeg(): string | undefined {
  const downloaded = join(downloadsFolder(), ffmpegSlot());
  return isExecutable(downloaded) ? downloaded : findProgram('ffmpeg');
}

export const NO_BROWSER =
  'No Chrome, Chromium or Edge was found. Run `browsecli install`, or name one with `browsecli start --executable-path PATH`.';

export const NO_FIREFOX =
  'No Firefox was found. Run `browsecli install --browser firefox`, or name one with `--executable-path PATH`.';

export const NO_HEADLESS_SHELL =
  "Chromium's headless shell was not found. Run `browsecli install --headless-shell`, or name it with `--executable-path PATH`.";

export const SHELL_HAS_NO_WINDOW =
  'The headless shell cannot show a window. Leave out --headed, or add `--browser chromium`.';

export const NO_FFMPEG =
  'Video needs ffmpeg, and none was found. Run `browsecli install --ffmpeg`, or put ffmpeg on the PATH.';

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}
