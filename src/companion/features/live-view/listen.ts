import { createServer, type Socket } from 'node:net';
import { WORK_FOLDER_VARIABLE } from '../../../protocol/companion';
import { encodeFrame, onFrames } from '../../../protocol/framing';
import { VIEW_SOCKET, type FromView, type ToView } from '../../../protocol/live-view';
import { socketPath } from '../../../sessions/runtime-folder';
import { ignore } from '../../../system/errors';
import type { Session } from '../../session/session';
import { Broadcast } from './broadcast';
import type { Logins } from './logins';
import { Questions } from './questions';
import type { TypedPasswords } from './typed-passwords';

/** `show` comes here and not through the daemon, so that it neither waits in the queue nor holds it up. */
export function listenForViews(session: Session, passwords: TypedPasswords, logins: Logins): void {
  const broadcast = new Broadcast(session, passwords, new Questions(logins));
  createServer((socket) => serve(socket, session, broadcast))
    .on('error', ignore)
    .listen(socketPath(process.env[WORK_FOLDER_VARIABLE]!, VIEW_SOCKET))
    .unref();
}

function serve(socket: Socket, session: Session, broadcast: Broadcast): void {
  const send = (message: FromView): void => void socket.write(encodeFrame(message));
  let earlier = Promise.resolve();
  socket.unref().on('error', ignore);
  session.openViews++;
  socket.on('close', () => {
    session.openViews--;
    broadcast.remove(socket);
  });
  onFrames<ToView>(socket, (message) => {
    if (message.type === 'watch') return message.on ? broadcast.add(socket) : broadcast.remove(socket);
    earlier = earlier.then(async () => {
      await broadcast.performAll(message.gestures, socket);
      send({ type: 'done' });
    });
  });
  send({ type: 'ready' });
}
