import { accessSync, constants, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { Failure, messageOf, systemCode } from '../../system/errors';
import { makeFolder } from '../../system/make-folder';
import type { BrowserLaunch } from '../../protocol/launch';
import { allRecords } from '../../sessions/record';
import { serverScript } from '../../system/installed';
import { shellQuote } from '../../system/shell-quote';
import { isAlive, pidExists } from '../../system/processes';

/** Given a folder that it cannot use, Chromium quietly opens the user's own profile instead. */
export function requireProfileFolder({ options: { userDataDir } }: BrowserLaunch): void {
  if (typeof userDataDir !== 'string') return;
  try {
    makeFolder(userDataDir, 0o700);
    accessSync(userDataDir, constants.W_OK);
  } catch (error) {
    throw new Failure(
      'usage',
      `Cannot keep a profile in ${userDataDir}: ${systemCode(error) === 'EEXIST' ? 'it is not a folder' : messageOf(error)}.`,
    );
  }
}

/** The server would try for five seconds, and then not say who has the profile. */
export function refuseHeldProfile({ options: { userDataDir } }: BrowserLaunch): void {
  if (typeof userDataDir !== 'string') return;
  const holder = allRecords().find(
    ({ launch, daemon }) =>
      launch.kind === 'browser' &&
      launch.options.userDataDir === userDataDir &&
      daemon.pid !== process.pid &&
      isAlive(daemon),
  );
  const browserPid = lockHolder(userDataDir);
  // Of two sessions that start at once, the older goes ahead.
  if (holder && (browserPid || holder.children.length > 0 || holder.daemon.pid < process.pid)) {
    const { name } = holder.launch.id;
    throw new Failure(
      'start-failed',
      `The profile ${userDataDir} is in use by the session ${name} (pid ${holder.daemon.pid}). \`browsecli stop ${name}\` frees it.`,
    );
  }
  if (browserPid)
    throw new Failure('start-failed', `The profile ${userDataDir} is in use by the browser with pid ${browserPid}.`);
}

function lockHolder(profile: string): number | undefined {
  // Chromium's lock and Firefox's are each a link whose text ends with the pid.
  const pids = ['SingletonLock', 'lock'].flatMap((name) => {
    try {
      return Number(/\d+$/.exec(readlinkSync(join(profile, name)))![0]);
    } catch {
      return [];
    }
  });
  return pids.find(pidExists);
}

/** Before its handshake, all that the server does is read its options. */
export function explainEarlyExit(error: unknown, stderr: string[]): Failure {
  const complaint = stderr.map((line) => /^[Ee]rror: (?!Cannot find module)(.*)/.exec(line)?.[1]).find(Boolean);
  if (complaint) return new Failure('usage', `The server refused its options: ${complaint}`);
  return new Failure('start-failed', [`The MCP server did not start: ${messageOf(error)}`, ...stderr].join('\n'));
}

export function blamesSandbox(error: unknown): boolean {
  return /sandboxing failed|No usable sandbox|new namespace|SUID sandbox|without --no-sandbox|zygote_host/i.test(
    messageOf(error),
  );
}

/** The server's own advice names the newest release, whose build the pinned one would not find. */
function missingBuild(browser: string): Failure {
  const command = [process.execPath, serverScript(), 'install-browser', browser].map(shellQuote).join(' ');
  return new Failure(
    'start-failed',
    `Playwright's own build of ${browser} is not installed, and no other will do. This downloads it:\n  ${command}`,
  );
}

/** Playwright's first line, and what the browser itself said, without the command line and the call log. */
export function explainLaunch(error: unknown): Failure {
  const lines = stripVTControlCharacters(messageOf(error)).split('\n');
  const missing = /\b(firefox|webkit)\b.* is not installed|Executable doesn't exist at .*\b(firefox|webkit)-\d/i.exec(
    lines[0]!,
  );
  if (missing) return missingBuild((missing[1] ?? missing[2]!).toLowerCase());
  const said = lines.flatMap(
    (line) => /\[(?:err|out)\] (.*)/.exec(line)?.[1] ?? /<(process did exit.*)>/.exec(line)?.[1] ?? [],
  );
  const display = lines.some((line) => /X ?Server|\$DISPLAY/i.test(line))
    ? ['There is no display. Leave out --headed, or use xvfb-run.']
    : [];
  const first = lines[0]!.replace(/^(async )?(browserType\.)?\w+: /, '');
  return new Failure(
    'start-failed',
    [
      `The browser did not start: ${first}`,
      ...[...new Set(said)].slice(-6),
      ...display,
      '`browsecli doctor` checks the set-up.',
    ].join('\n'),
  );
}
