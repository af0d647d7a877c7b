import { lookup } from 'node:dns';
import { get as getHttp } from 'node:http';
import { get as getHttps } from 'node:https';
import type { LookupFunction } from 'node:net';
import { systemCode } from '../../system/errors';

/** What a proxy or an app says while the app is still starting. */
const NOT_READY = [502, 503, 504];

export interface Probe {
  state: 'ready' | 'starting' | 'absent';
  /** What was seen, to end the sentence "The last try …". */
  seen: string;
}

/** A browser takes every name under localhost for this machine, and the system's resolver may not. */
const likeABrowser: LookupFunction = (host, options, done) =>
  lookup(host.endsWith('.localhost') ? 'localhost' : host, options, done);

/** Asks once. It follows no redirect and takes any certificate, since it only wants to know that someone is there. */
export function probe(url: string, limitMs: number, signal: AbortSignal): Promise<Probe> {
  return new Promise((resolve) => {
    let connected = false;
    const settle = (state: Probe['state'], seen: string): void => {
      clearTimeout(timer);
      resolve({ state, seen });
      request.destroy();
    };
    const options = { agent: false, rejectUnauthorized: false, lookup: likeABrowser, signal };
    const request = (url.startsWith('https:') ? getHttps : getHttp)(url, options, ({ statusCode = 0 }) =>
      settle(NOT_READY.includes(statusCode) ? 'starting' : 'ready', `got the status ${statusCode}`),
    );
    const timer = setTimeout(
      () => (connected ? settle('starting', 'connected, but got no answer') : settle('absent', 'did not connect')),
      limitMs,
    );
    request.on('socket', (socket) => socket.once('connect', () => (connected = true)));
    request.on('error', (error) => settle('absent', `failed with ${systemCode(error) ?? error.message}`));
  });
}
