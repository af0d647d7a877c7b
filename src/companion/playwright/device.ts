/**
 * Playwright's API gives a context its device only when it is made. To keep the pages, the options of its inner half
 * are changed here, so that taps, screenshots, frames and popups all follow. This is for Chromium.
 */
import type { BrowserContext, BrowserContextOptions, CDPSession } from 'playwright-core';
import { Failure } from '../../system/errors';
import { innerHalfOf } from './inner-half';

const TRAITS = ['viewport', 'screen', 'userAgent', 'deviceScaleFactor', 'isMobile', 'hasTouch'] as const;

export type Device = Pick<BrowserContextOptions, (typeof TRAITS)[number]>;

interface InnerPage {
  _setEmulatedSize(size: undefined): void;
  delegate: {
    _mainFrameSession: { _client: CDPSession; _metricsOverride?: object };
    updateEmulatedViewportSize(): Promise<void>;
    updateUserAgent(): Promise<void>;
  };
}

interface InnerContext {
  _options: Device;
  pages(): InnerPage[];
}

const originals = new WeakMap<BrowserContext, Device>();

export function requireInnerHalf(context: BrowserContext): void {
  if (innerHalfOf<InnerContext>(context)) return;
  throw new Failure('usage', 'The device of a remote browser cannot change while it runs. `start --device` sets one.');
}

async function updatePage(page: InnerPage, { viewport, hasTouch }: Device): Promise<void> {
  const { delegate } = page;
  const main = delegate._mainFrameSession;
  // This drops the size that `resize` gave the tab.
  page._setEmulatedSize(undefined);
  if (!viewport) main._metricsOverride = undefined;
  await Promise.all([
    viewport ? delegate.updateEmulatedViewportSize() : main._client.send('Emulation.clearDeviceMetricsOverride'),
    delegate.updateUserAgent(),
    main._client.send('Emulation.setTouchEmulationEnabled', { enabled: Boolean(hasTouch) }),
  ]);
}

/** With no device, the context gets back the one that it was made with. */
export async function applyDevice(context: BrowserContext, device: Device | undefined): Promise<void> {
  const inner = innerHalfOf<InnerContext>(context)!;
  if (!originals.has(context)) originals.set(context, { ...inner._options });
  const wanted = device ?? originals.get(context)!;
  Object.assign(inner._options, Object.fromEntries(TRAITS.map((trait) => [trait, wanted[trait]])));
  await Promise.all(inner.pages().map((page) => updatePage(page, wanted)));
}
