import { lookup } from 'node:dns';
import { get as getHttp } from 'node:http';
import { get as getHttps } from 'node:https';
import { connect, type LookupFunction } from 'node:net';
import { systemCode } from '../../system/errors';

const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
/** What a proxy or an app says while the app is starting, or is down. */
const NOT_READY = [502, 503, 504];

export interface Probe {
  state: 'ready' | 'unavailable' | 'silent' | 'absent';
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
      settle(NOT_READY.includes(statusCode) ? 'unavailable' : 'ready', `got the status ${statusCode}`),
    );
    const timer = setTimeout(
      () => (connected ? settle('silent', 'connected, but got no answer') : settle('absent', 'did not connect')),
      limitMs,
    );
    request.on('socket', (socket) => socket.once('connect', () => (connected = true)));
    request.on('error', (error) => settle('absent', `failed with ${systemCode(error) ?? error.message}`));
  });
}

/** Whether the URL's port is open on this machine. It sends no request, and asks no other host, which may be for a proxy to reach. */
export function listensLocally(url: string): Promise<boolean> {
  const { hostname, port, protocol } = new URL(url);
  if (!LOOPBACK.test(hostname)) return Promise.resolve(false);
  return new Promise((resolve) => {
    const host = hostname.replace(/[[\]]/g, '');
    const socket = connect({ host, port: Number(port) || (protocol === 'https:' ? 443 : 80), lookup: likeABrowser });
    const settle = (listens: boolean) => (): void => {
      resolve(listens);
      socket.destroy();
    };
    // A port that neither accepts nor refuses has a listener that is behind with its work.
    socket.setTimeout(1000, settle(true)).on('connect', settle(true)).on('error', settle(false));
  });
}
