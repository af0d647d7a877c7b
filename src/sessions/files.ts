import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SessionId } from '../protocol/launch';
import { Failure } from '../system/errors';
import { pidExists } from '../system/processes';
import { fitsSocketLimit, formerRuntimeFolder, isPlainName, runtimeFolder, socketPath } from './runtime-folder';

const LONGEST_NAME = 200;

export interface SessionFiles {
  folder: string;
  socket: string;
  pid: string;
  log: string;
  record: string;
  lock: string;
  shell: string;
}

function checkSessionName(name: string): void {
  if (name === '' || name.length > LONGEST_NAME || /[/\\\p{Cc}]|^\.\.?$/u.test(name)) {
    throw new Failure(
      'usage',
      `${JSON.stringify(name)} cannot name a session. Use 1 to ${LONGEST_NAME} characters, with no slash or control character.`,
    );
  }
}

function runsIn(folder: string, key: string): boolean {
  try {
    return pidExists(parseInt(readFileSync(join(folder, `${key}.pid`), 'utf8')));
  } catch {
    return false;
  }
}

export function sessionFiles({ name, configFile }: SessionId): SessionFiles {
  checkSessionName(name);
  // The leading + keeps hashes apart from plain names.
  const hash = `+${createHash('sha256')
    .update(JSON.stringify([name, configFile]))
    .digest('hex')
    .slice(0, 12)}`;
  const key = isPlainName(name) && !configFile ? name : hash;
  const former = formerRuntimeFolder();
  const folder = former && runsIn(former, key) ? former : runtimeFolder();
  const socket = [socketPath(folder, key), socketPath(folder, hash)].find(fitsSocketLimit);
  if (!socket) {
    throw new Failure(
      'config',
      `The path ${folder} is too long to hold a socket. Set a shorter BROWSECLI_RUNTIME_DIR.`,
    );
  }
  const file = (extension: string): string => join(folder, `${key}.${extension}`);
  return {
    folder,
    socket,
    pid: file('pid'),
    log: file('log'),
    record: file('json'),
    lock: file('lock'),
    shell: file('shell'),
  };
}
