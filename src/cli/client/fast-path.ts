import { lstatSync } from 'node:fs';
import { BUILD } from '../../system/build';
import { scanArguments, sessionName } from '../../protocol/scan-arguments';
import { failed } from '../../protocol/outcome';
import { render, type Printed } from '../../protocol/render';
import { fitsSocketLimit, isPlainName, runtimeFolder, socketPath } from '../../sessions/runtime-folder';
import { terminal } from './print';
import { request } from './request';

/**
 * Hands a browser command, unparsed, to a daemon that is already running. Gives `undefined` when the command has
 * not been run and the full program must deal with it.
 */
export async function tryFastPath(
  argv: string[],
  commands: string[],
  signal: AbortSignal,
): Promise<Printed | undefined> {
  const seen = scanArguments(argv);
  const session = sessionName(seen.session);
  if (seen.help || !commands.includes(argv[seen.wordsAt[0] ?? -1] ?? '') || !isPlainName(session)) return undefined;
  const folder = runtimeFolder();
  const socket = socketPath(folder, session);
  if (!fitsSocketLimit(socket) || !isPrivate(folder)) return undefined;
  const screen = terminal();
  try {
    const command = { type: 'run_command', build: BUILD, session, argv, cwd: process.cwd(), terminal: screen } as const;
    const reply = await request(socket, command, { signal });
    return reply?.type === 'printed' ? reply : undefined;
  } catch (error) {
    return render(failed(error), seen, screen);
  }
}

function isPrivate(folder: string): boolean {
  try {
    const stat = lstatSync(folder);
    return stat.isDirectory() && (!process.getuid || (stat.uid === process.getuid() && (stat.mode & 0o077) === 0));
  } catch {
    return false;
  }
}
