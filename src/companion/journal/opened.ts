import type { BrowserContext, Page } from 'playwright-core';
import { LIMITS } from '../../protocol/limits';

/** The tabs, dialogs and downloads that began in or after one action. */
export class Opened {
  readonly pages: Page[] = [];
  /** How many popups the pages have asked for. One is known as a page only when its address has answered. */
  announced = 0;
  readonly dialogs: { type: string; message: string; page: Page | null }[] = [];
  readonly downloads: { url: string; name: string }[] = [];

  /** Takes the numbers of the journal's last entries before the action. */
  constructor(
    readonly afterRequest = 0,
    readonly afterMessage = 0,
  ) {}
}

export function watchOpened(context: BrowserContext, current: () => Opened): void {
  context.on('page', (page) => add(current().pages, page));
  context.on('dialog', (dialog) =>
    add(current().dialogs, { type: dialog.type(), message: dialog.message(), page: dialog.page() }),
  );
  context.on('download', (download) =>
    add(current().downloads, { url: download.url(), name: download.suggestedFilename() }),
  );
}

function add<Entry>(entries: Entry[], entry: Entry): void {
  if (entries.length < LIMITS.openedPerAction) entries.push(entry);
}
