import type { CDPSession } from 'playwright-core';
import { ignore } from '../../../system/errors';

const OPTIONS = { format: 'jpeg', quality: 75, maxWidth: 1920, maxHeight: 1920 } as const;
/** With this many frames unacknowledged, Chromium may be dropping those that follow. */
const FULL = 2;

interface Frame {
  data: string;
  sessionId: number;
  metadata: { deviceWidth: number; deviceHeight: number; pageScaleFactor: number };
}

/** The pictures of one tab. Playwright's own screencast takes one client a page, which a video needs. */
export class Screencast {
  jpeg?: string;
  /** How much of the page the picture covers, in CSS pixels. */
  size = { width: 0, height: 0 };
  private unacknowledged: number[] = [];
  private mayHaveDropped = false;

  constructor(
    readonly cdp: CDPSession,
    private readonly onPicture: () => void,
  ) {
    cdp.on('Page.screencastFrame', this.take);
    cdp.send('Page.startScreencast', OPTIONS).catch(ignore);
  }

  /** Lets one more frame come, so that the caller's pace bounds the browser's work. */
  step(): void {
    const sessionId = this.unacknowledged.shift();
    if (sessionId !== undefined) return void this.cdp.send('Page.screencastFrameAck', { sessionId }).catch(ignore);
    if (!this.mayHaveDropped) return;
    // The page has come to rest, perhaps in a frame that was dropped. A new screencast begins with a fresh one.
    this.mayHaveDropped = false;
    this.cdp.send('Page.stopScreencast').catch(ignore);
    this.cdp.send('Page.startScreencast', OPTIONS).catch(ignore);
  }

  stop(): void {
    this.cdp.off('Page.screencastFrame', this.take);
    this.cdp.send('Page.stopScreencast').catch(ignore);
  }

  private readonly take = ({ data, sessionId, metadata }: Frame): void => {
    const scale = metadata.pageScaleFactor || 1;
    this.size = { width: metadata.deviceWidth / scale, height: metadata.deviceHeight / scale };
    this.unacknowledged.push(sessionId);
    this.mayHaveDropped ||= this.unacknowledged.length >= FULL;
    if (data === this.jpeg) return;
    this.jpeg = data;
    this.onPicture();
  };
}
