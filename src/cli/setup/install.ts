import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { choice, flag } from '../../commands/params';
import { Failure } from '../../system/errors';
import { findBrowser, findFfmpeg, findFirefox, findHeadlessShell, serverScript } from '../../system/installed';
import { cliCommand } from '../command-support/cli';
import { swapInLauncher } from '../launcher/swap';

interface Need {
  /** Playwright's name for it. */
  name: string;
  /** Playwright's build of it is not the one that is wanted. */
  onlyFromSystem?: boolean;
  find(): string | undefined;
  debianPackages: string[];
}

const BROWSER: Need = { name: 'chromium', find: findBrowser, debianPackages: ['chromium', 'fonts-liberation'] };
const HEADLESS_SHELL: Need = {
  name: 'chromium-headless-shell',
  find: findHeadlessShell,
  debianPackages: ['chromium-headless-shell', 'fonts-liberation'],
};
const FIREFOX: Need = {
  name: 'firefox',
  onlyFromSystem: true,
  find: findFirefox,
  debianPackages: ['firefox-esr', 'fonts-liberation'],
};
const BROWSERS = { chromium: BROWSER, 'headless-shell': HEADLESS_SHELL, firefox: FIREFOX };
const FFMPEG: Need = { name: 'ffmpeg', find: findFfmpeg, debianPackages: ['ffmpeg'] };

/** Ubuntu is left out: its chromium package is a snap, which does not run in a container. */
function isDebian(): boolean {
  return existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));
}

function run(program: string, ...args: string[]): boolean {
  return (
    spawnSync(program, args, { stdio: ['ignore', 2, 2], env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } })
      .status === 0
  );
}

function obtain({ name, find, debianPackages, onlyFromSystem }: Need): string {
  const root = process.getuid?.() === 0;
  if (!find() && root && isDebian() && run('apt-get', 'update', '-qq'))
    run('apt-get', 'install', '-y', '-qq', '--no-install-recommends', ...debianPackages);
  const flags = [...(root ? ['--with-deps'] : []), ...(name === BROWSER.name ? ['--no-shell'] : [])];
  if (!find() && !onlyFromSystem) run(process.execPath, serverScript(), 'install-browser', ...flags, name);
  const found = find();
  if (found) return found;
  throw new Failure(
    'start-failed',
    `Could not ${onlyFromSystem ? 'install' : 'download'} ${name}. Get it with the system's package manager, as in \`sudo apt-get install ${debianPackages.join(' ')}\`.`,
  );
}

export const install = cliCommand({
  name: 'install',
  group: 'Set up',
  summary: 'Get a browser if there is none, and print its path',
  details:
    "As root on Debian it uses apt-get; elsewhere it downloads Playwright's Chromium, and Firefox is left to the system's package manager. It also puts the launcher in the command's place, as the start of a session does.",
  params: {
    browser: choice(['chromium', 'headless-shell', 'firefox'], 'the browser to get (default: chromium)'),
    headlessShell: flag("get Chromium's headless shell instead, for `--browser headless-shell`"),
    ffmpeg: flag('get ffmpeg too, for video'),
  },
  check({ browser, headlessShell }) {
    if (browser && headlessShell) throw new Failure('usage', 'Give --browser or --headless-shell, not both.');
  },
  async run(cli, args) {
    const obstacle = swapInLauncher();
    if (obstacle && process.platform === 'linux') cli.notes.push(`Each command will start Node, because ${obstacle}.`);
    const result = {
      browser: obtain(args.headlessShell ? HEADLESS_SHELL : BROWSERS[args.browser ?? 'chromium']),
      ffmpeg: args.ffmpeg ? obtain(FFMPEG) : undefined,
    };
    return { result, text: [result.browser, result.ffmpeg].filter(Boolean).join('\n') };
  },
});
