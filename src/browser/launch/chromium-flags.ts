import { existsSync } from 'node:fs';
import type { BrowserOptions } from '../../protocol/launch';

// Chromium reads only the last --enable-features and --disable-features, so Playwright's own lists are repeated here.
// A test compares them with what Playwright passes.
const PLAYWRIGHT_ENABLES = 'CDPScreenshotNewSurface,SkipListAccountsWithoutGaiaCookies';
const PLAYWRIGHT_DISABLES = `AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades
  HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter PaintHolding ThirdPartyStoragePartitioning
  AvoidCorsURLLoaderRestartOnRedirect TcpPortRandomizationWin OptimizationHints NetworkTimeServiceQuerying AimEnabled
  PreconnectToSearch msForceBrowserSignIn msEdgeUpdateLaunchServicesPreferredVersion`.split(/\s+/);

/** Each window would load two web pages for its address bar, which a headless browser never shows. */
const ADDRESS_BAR = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup'];

/** Each navigation would build a new frame and compositor, even within one site. */
const NEW_FRAME_A_PAGE = ['RenderDocument'];

export function chromiumFlags({ headless, webmcp }: BrowserOptions): string[] {
  // With no GPU, Chromium would otherwise emulate one for every frame. WebGL still works.
  const noGpu = process.platform === 'linux' && !existsSync('/dev/dri') && !existsSync('/dev/nvidiactl');
  return [
    ...(headless && noGpu ? ['--disable-gpu'] : []),
    ...(headless ? [`--disable-features=${[...PLAYWRIGHT_DISABLES, ...ADDRESS_BAR, ...NEW_FRAME_A_PAGE].join()}`] : []),
    ...(webmcp === false ? [] : [`--enable-features=${PLAYWRIGHT_ENABLES},WebMCP`]),
  ];
}
