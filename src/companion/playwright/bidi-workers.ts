import type { Browser } from 'playwright-core';
import { wireOf } from './bidi-tab';

interface Realm {
  realm: string;
  type: string;
  /** A worker's is the address of its script. */
  origin: string;
}

/** Tells of the shared workers and service workers of a stock Firefox, and of nothing in another browser. */
export function watchWorkers(
  browser: Browser,
  start: (id: string, url: string) => void,
  end: (id: string) => void,
): void {
  const wire = wireOf(browser);
  wire?.on('script.realmCreated', ({ realm, type, origin }: Realm) => {
    if (/^(shared|service)-worker$/.test(type) && !/^(chrome|resource|moz-extension):/.test(origin))
      start(realm, origin);
  });
  wire?.on('script.realmDestroyed', ({ realm }: Realm) => void end(realm));
}
