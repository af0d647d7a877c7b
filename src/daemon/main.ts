import { writeSync } from 'node:fs';
import type { Socket } from 'node:net';
import { json } from 'node:stream/consumers';
import { ignore, isOutOfSpace, messageOf, runtimeFolderFull, toErrorData } from '../system/errors';
import { encodeFrame } from '../protocol/framing';
import type { Launch, LaunchReport } from '../protocol/launch';
import { sessionFiles } from '../sessions/files';
import { runtimeFolder } from '../sessions/runtime-folder';
import { serveShellFunction } from './shell-fifos';
import { deferred, letInputArrive, within } from '../system/time';
import type { Backend, Host } from './backend';
import { Claim } from './claim';
import { serveConnection, type Answerer } from './connection';
import { Daemon } from './daemon';
import { closeInheritedDescriptors, keepOwnerAccess } from './inherited';

const LAST_REPLIES_LIMIT_MS = 500;

export type BackendMaker = (launch: Launch, host: Host) => Backend;

/** Reads a launch from stdin, reports on stdout how it went, and serves until the session ends. */
export async function serve(makeBackend: BackendMaker): Promise<never> {
  closeInheritedDescriptors();
  keepOwnerAccess();
  process.stderr.on('error', ignore);
  const answering = deferred<Answerer>();
  const conversations = new Set<Promise<void>>();
  const track = (conversation: Promise<void>): void => {
    conversations.add(conversation);
    void conversation.finally(() => conversations.delete(conversation));
  };
  const onConnection = (socket: Socket): void =>
    track(answering.promise.then((answer) => serveConnection(socket, answer)));
  try {
    const launch = (await json(process.stdin)) as Launch;
    const claim = await Claim.take(sessionFiles(launch.id), launch, onConnection);
    if (claim) await live(claim, makeBackend, answering.resolve, track);
    else report({ state: 'taken' });
  } catch (error) {
    report({ state: 'failed', error: toErrorData(isOutOfSpace(error) ? runtimeFolderFull(runtimeFolder()) : error) });
  }
  await within(LAST_REPLIES_LIMIT_MS, drain(conversations));
  process.exit(0);
}

/** Clients that connected during the clean-up are accepted one a turn, and each must hear that nothing was run. */
async function drain(conversations: Set<Promise<void>>): Promise<void> {
  do {
    await Promise.all(conversations);
    await letInputArrive();
  } while (conversations.size > 0);
}

async function live(
  claim: Claim,
  makeBackend: BackendMaker,
  open: (answer: Answerer) => void,
  track: (conversation: Promise<void>) => void,
): Promise<void> {
  const { launch } = claim.record;
  const daemon = new Daemon(claim);
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP'])
    process.on(signal, () => daemon.lose(`its daemon got ${signal}`, true));
  process.on('uncaughtException', (error) => daemon.lose(`its daemon failed: ${messageOf(error)}`));
  const answer: Answerer = (...request) => daemon.answer(...request);
  const starting = daemon.start((host) => makeBackend(launch, host));
  open(answer);
  // A shell sends every command here first, and `stop` or `status` must not wait for a start that hangs.
  let answerShell: Answerer = () => Promise.resolve({ type: 'declined', reason: 'needs-client' });
  if (launch.kind === 'browser')
    serveShellFunction(claim.files.shell, launch.id.name, (...request) => answerShell(...request), track);
  const notes = await starting;
  answerShell = answer;
  report({ state: 'ready', notes });
  await daemon.ended.promise;
}

function report(message: LaunchReport): void {
  try {
    writeSync(1, encodeFrame(message));
  } catch {
    // The client was interrupted. The session is there for the next one.
  }
}
