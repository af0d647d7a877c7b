import type { CDPSession, Dialog, FileChooser, Frame, Locator, Page, Request } from 'playwright-core';
import { ignore } from '../../system/errors';
import { deferred, within } from '../../system/time';
import type { Media } from '../emulation/emulation';
import { IsolatedWorld } from '../page-calls/page-code';
import { prepareSnapshot } from '../playwright/inner-half';
import { MOST_SNAPSHOT_FRAMES } from './size-limits';
import { withShaper } from '../playwright/snapshot-hook';

/** What is known about one page beyond what Playwright keeps. */
export class Tab {
  /** Opened at once: a session can end an endless loop only if it was there before the loop began. Chromium only. */
  readonly cdp: Promise<CDPSession | undefined>;
  readonly initialised = deferred();
  /** Settles when the page has the media features that it was last given. */
  emulated?: Promise<void>;
  readonly sharedWorkers = new Set<string>();
  world?: IsolatedWorld;
  dialog?: Dialog;
  chooser?: FileChooser;
  crashed = false;
  /** Playwright resolves only the refs of the last snapshot, which may have been of a part of the page. */
  lastSnapshot = { text: '', whole: true };
  /** The refs of the last list of controls. They outlast later trees, which may not show them. */
  readonly controlRefs = new Set<string>();
  /** The highest number that a tree has given a ref, by the ref's prefix, which names its frame. */
  private readonly highestRefs = new Map<string, number>();
  /** The request for the next document, until that commits. */
  pendingDocument?: { request: Request; index: number };
  /** The current document's HTTP status, and where in the journal it begins. */
  document = { status: null as number | null, firstRequest: 0, firstMessage: 0 };
  watchesNetwork = false;

  constructor(
    readonly page: Page,
    readonly id: number,
    private readonly note: (text: string) => void,
  ) {
    this.cdp = page.context().newCDPSession(page).catch(ignore);
    void this.cdp.then((cdp) => {
      cdp?.send('Page.enable').catch(ignore);
      cdp?.on('Target.targetCreated', ({ targetInfo }) => this.sharedWorkers.add(targetInfo.url));
      cdp?.send('Target.setDiscoverTargets', { discover: true, filter: [{ type: 'shared_worker' }] }).catch(ignore);
      this.world = cdp && new IsolatedWorld(cdp, page);
    });
    page.on('filechooser', (chooser) => (this.chooser = chooser));
  }

  async snapshot(
    root: Page | Locator,
    options: { depth?: number; boxes?: boolean; timeout: number; signal: AbortSignal },
    shaper?: string,
  ): Promise<string> {
    const text = await this.takeSnapshot(() => root.ariaSnapshot({ mode: 'ai', ...options }), shaper);
    this.lastSnapshot = { text, whole: root === this.page && !options.depth };
    for (const [, prefix = '', number] of text.matchAll(/\[ref=(f\d+)?e(\d+)\]/g))
      this.highestRefs.set(prefix, Math.max(this.highestRefs.get(prefix) ?? 0, Number(number)));
    return text;
  }

  /** Tells a ref that an earlier tree may have shown from one that was made up. */
  hasGivenRef(ref: string): boolean {
    const [prefix = '', number] = ref.split('e');
    return Number(number) <= (this.highestRefs.get(prefix) ?? 0);
  }

  /** Every snapshot is taken through this, which numbers its refs and keeps it within the limit on frames. */
  async takeSnapshot<Value>(take: () => Promise<Value>, shaper?: string): Promise<Value> {
    const frames = { left: MOST_SNAPSHOT_FRAMES, skipped: 0 };
    prepareSnapshot(this.page, frames);
    const taken = await withShaper(this.page, shaper, take);
    if (frames.skipped > 0) {
      this.note(
        `A snapshot enters at most ${MOST_SNAPSHOT_FRAMES} frames, so the content of ${frames.skipped} more is left out. \`browsecli snapshot TARGET\` on an iframe shows it.`,
      );
    }
    return taken;
  }

  emulate(media: Media): Promise<void> {
    return (this.emulated = this.page.emulateMedia(media).catch(ignore));
  }

  async title(): Promise<string> {
    return (await this.world?.call(() => document.title)) ?? this.page.title();
  }

  /** A frame that has loaded nothing yet, as a lazy one, never answers. */
  loadedFrames(): Frame[] {
    return this.page.frames().filter((frame) => frame.url() !== '' || !frame.parentFrame());
  }

  /** A navigation that was given up on must not arrive later. */
  async stopLoading(): Promise<void> {
    await within(200, this.cdp.then((cdp) => cdp?.send('Page.stopLoading')).catch(ignore));
  }
}

export function describeDialog(dialog: Dialog): string {
  return `${dialog.type()} dialog ${JSON.stringify(dialog.message())}`;
}

/** Requests of service workers, and the first one of a popup, have no page. */
export function pageOf(request: Request): Page | undefined {
  try {
    return request.frame().page();
  } catch {
    return undefined;
  }
}

export function isMainDocument(request: Request, page: Page): boolean {
  return request.isNavigationRequest() && pageOf(request) === page && request.frame() === page.mainFrame();
}
