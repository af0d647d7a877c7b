import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Wire } from './bidi-wire';

export interface WithDownloads {
  options: { downloadsPath: string };
  downloadCreated(page: object, id: string, url: string, name: string, file: string): void;
}

interface DownloadEvent {
  context: string;
  url: string;
  navigation: string | null;
  download?: string;
}

export function mendDownloads(wire: Wire, browser: WithDownloads): void {
  giveIds(wire);
  keepNames(browser);
}

/** A file that the page made, as from a blob, comes with no id, and Playwright then passes over it. */
function giveIds(wire: Wire): void {
  const open: DownloadEvent[] = [];
  wire.on('browsingContext.downloadWillBegin', (event: DownloadEvent) => {
    if (!event.download && !event.navigation) open.push(Object.assign(event, { download: randomUUID() }));
  });
  wire.on('browsingContext.downloadEnd', (event: DownloadEvent) => {
    const at = open.findIndex(({ context, url }) => context === event.context && url === event.url);
    if (at >= 0 && !event.navigation) event.download = open.splice(at, 1)[0]!.download;
  });
}

/** Firefox numbers a name that an earlier download had, as in a(1).txt, and Playwright takes that for the page's wish. */
function keepNames(browser: WithDownloads): void {
  const created = browser.downloadCreated.bind(browser);
  browser.downloadCreated = (page, id, url, name, file) => {
    const plain = name.replace(/\(\d+\)(?=(\.[^()]*)?$)/, '');
    created(page, id, url, existsSync(join(browser.options.downloadsPath, plain)) ? plain : name, file);
  };
}
