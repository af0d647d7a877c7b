import type { CDPSession, Dialog, FileChooser, Frame, Page } from 'playwright-core';
import { LIMITS } from '../../protocol/limits';
import { ignore } from '../../system/errors';
import { deferred, within } from '../../system/time';
import type { Media } from '../emulation/emulation';
import type { JournalTab } from '../journal/journal';
import { callIn } from '../page-calls/page-code';
import { BidiTab } from '../playwright/bidi-tab';
import { KnownRefs } from './known-refs';

/** What is known about one page beyond what Playwright keeps. */
export class Tab implements JournalTab {
  /** Opened at once: a session can end an endless loop only if it was there before the loop began. Chromium only. */
  readonly cdp: Promise<CDPSession | undefined>;
  /** What a stock Firefox has in its place. */
  readonly bidi?: BidiTab;
  readonly initialised: ReturnType<typeof deferred<void>>;
  /** Settles when the page has the media features that it was last given. */
  emulated?: Promise<void>;
  readonly sharedWorkers: Set<string>;
  dialog?: Dialog;
  chooser?: FileChooser;
  crashed = false;
  /** A newer tab has opened in front of it. */
  isBehind = false;
  readonly refs = new KnownRefs();
  pendingDocument?: JournalTab['pendingDocument'];
  document = { status: null as number | null, firstRequest: 0, firstMessage: 0 };
  watchesNetwork = false;

  /** With `earlier`, it is the same page in a new flow. Only what is tied to the browser carries over. */
  constructor(
    readonly page: Page,
    readonly id: number,
    earlier?: Tab,
  ) {
    this.initialised = earlier?.initialised ?? deferred();
    this.sharedWorkers = earlier?.sharedWorkers ?? new Set();
    this.bidi = BidiTab.of(page);
    this.cdp = earlier?.cdp ?? page.context().newCDPSession(page).catch(ignore);
    if (earlier) return;
    void this.cdp.then((cdp) => {
      cdp?.send('Page.enable').catch(ignore);
      cdp?.on('Target.targetCreated', ({ targetInfo }) => this.sharedWorkers.add(targetInfo.url));
      cdp?.send('Target.setDiscoverTargets', { discover: true, filter: [{ type: 'shared_worker' }] }).catch(ignore);
    });
  }

  emulate(media: Media): Promise<void> {
    return (this.emulated = this.page.emulateMedia(media).catch(ignore));
  }

  /** Chromium takes a second or two over each input to a tab that lies behind another. */
  async comeForward(): Promise<void> {
    if (!this.isBehind && !this.bidi?.mayLackFocus) return;
    this.isBehind = false;
    await within(LIMITS.tabTitleMs, this.page.bringToFront().catch(ignore));
  }

  title(): Promise<string> {
    return callIn(this.page.mainFrame(), 'documentTitle').catch(() => this.page.title());
  }

  /** A frame that has loaded nothing yet, as a lazy one, never answers. */
  loadedFrames(): Frame[] {
    return this.page.frames().filter((frame) => frame.url() !== '' || !frame.parentFrame());
  }

  /** Runs a script with one message. It does nothing in a browser that has neither CDP nor BiDi. */
  async run(expression: string, { asUser = false } = {}): Promise<void> {
    if (this.bidi) return this.bidi.evaluate(expression, asUser);
    await (await this.cdp)?.send('Runtime.evaluate', { expression, awaitPromise: true, userGesture: asUser });
  }

  /** A navigation that was given up on must not arrive later. */
  async stopLoading(): Promise<void> {
    const stopping = this.bidi?.evaluate('stop()') ?? this.cdp.then((cdp) => cdp?.send('Page.stopLoading'));
    await within(200, stopping.then(ignore, ignore));
  }
}

export function describeDialog(dialog: Dialog): string {
  return `${dialog.type()} dialog ${JSON.stringify(dialog.message())}`;
}
