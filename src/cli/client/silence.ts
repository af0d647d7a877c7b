import { readFileSync } from 'node:fs';
import { daemonSilent, Failure } from '../../system/errors';
import { isSuspended } from '../../system/processes';

/** Why the daemon behind a socket says nothing, as far as can be seen from outside. */
export function whySilent(socket: string): Failure {
  const pid = daemonPid(socket);
  if (!pid || !isSuspended(pid)) return daemonSilent();
  return new Failure(
    'unresponsive',
    `The daemon is suspended, as by Ctrl-Z or SIGSTOP. \`kill -CONT ${pid}\` resumes it with its pages.`,
  );
}

function daemonPid(socket: string): number | undefined {
  if (!socket.endsWith('.sock')) return undefined;
  try {
    return Number(readFileSync(socket.replace(/sock$/, 'pid'), 'latin1'));
  } catch {
    return undefined;
  }
}
