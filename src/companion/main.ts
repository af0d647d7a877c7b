import { rmSync } from 'node:fs';
import { connect } from 'node:net';
import type { Page } from 'playwright-core';
import { CHANNEL_VARIABLE, WORK_FOLDER_VARIABLE, type FromCompanion, type ToCompanion } from '../protocol/companion';
import { ignore, interrupted, messageOf } from '../system/errors';
import { encodeFrame, onFrames } from '../protocol/framing';
import { listenForViews } from './features/live-view/listen';
import { Logins } from './features/live-view/logins';
import { TypedPasswords } from './features/live-view/typed-passwords';
import { runTask } from './run-task';
import { Session } from './session/session';
import { Task } from './session/task';

const ORPHAN_GRACE_MS = 3000;

let session: Session | undefined;
let logins: Logins;
const pagesSeen = new WeakSet<Page>();

/**
 * The server calls this twice for each page, as it is listed both before and after the user's own `--init-page`
 * modules: the first call takes the page on, and the second says that it is ready.
 */
export function initPage({ page }: { page: Page }): void {
  session ??= openChannel(new Session());
  const tab = session.adopt(page);
  logins.watch(page.context());
  if (pagesSeen.has(page)) tab.initialised.resolve();
  pagesSeen.add(page);
  if (!session.browser) session.watchBrowser(page.context());
}

function openChannel(state: Session): Session {
  const socket = connect(process.env[CHANNEL_VARIABLE]!);
  const send = (message: FromCompanion): void => void socket.write(encodeFrame(message));
  const running = new Map<number, Task>();
  const typedInView = new TypedPasswords();
  logins = new Logins(state, typedInView);
  state.onBrowserClosed = () => send({ type: 'browser-closed' });
  state.onDownload = send;
  onFrames<ToCompanion>(socket, (message) => {
    if (message.type === 'ping') return send({ type: 'reply', id: message.id });
    if (message.type === 'cancel') return running.get(message.id)?.abort(interrupted());
    const task = new Task(state, message);
    running.set(message.id, task);
    void runTask(task).then(async (reply) => {
      running.delete(message.id);
      const { passwords, draftPassword } = await typedInView.takeFor(message);
      reply.passwords?.push(...passwords);
      send({ ...reply, draftPassword });
    });
  });
  socket.on('error', ignore).on('close', leaveWithTheDaemon);
  listenForViews(state, typedInView, logins);
  // A timer that `run-code` left behind must not take the browser with it.
  process.on('uncaughtException', (error) => state.note(`Code in the server threw: ${messageOf(error)}`));
  return state;
}

/**
 * The server closes its browser when its stdin ends, but waits long for a frozen one and leaves the profile.
 * Playwright kills the browser on exit, before this later listener runs.
 */
function leaveWithTheDaemon(): void {
  process.on('exit', () => rmSync(process.env[WORK_FOLDER_VARIABLE]!, { recursive: true, force: true, maxRetries: 5 }));
  setTimeout(() => process.exit(1), ORPHAN_GRACE_MS);
}
