import type { EventEmitter } from 'node:events';
import type { BrowserContext } from 'playwright-core';
import { innerHalfOf } from './inner-half';

/** Playwright's API does not tell of the answer to a WebSocket's handshake. A remote browser's stay unknown. */
export function onHandshakeAnswer(context: BrowserContext, hear: (url: string, status: number) => void): void {
  innerHalfOf<EventEmitter>(context)?.on('websocket', (socket: EventEmitter & { url(): string }) =>
    socket.once('response', ({ status }: { status: number }) => hear(socket.url(), status)),
  );
}
