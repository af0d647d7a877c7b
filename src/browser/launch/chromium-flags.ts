import { existsSync } from 'node:fs';
import type { BrowserOptions } from '../../protocol/launch';

// Chromium reads only the last --enable-features and --disable-features, so Playwright's own lists are repeated here.
// A test compares them with what Playwright passes.
const PLAYWRIGHT_ENABLES = ['CDPScreenshotNewSurface', 'SkipListAccountsWithoutGaiaCookies'];
const PLAYWRIGHT_DISABLES = `AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades
  HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter PaintHolding ThirdPartyStoragePartitioning
  AvoidCorsURLLoaderRestartOnRedirect TcpPortRandomizationWin OptimizationHints NetworkTimeServiceQuerying AimEnabled
  PreconnectToSearch msForceBrowserSignIn msEdgeUpdateLaunchServicesPreferredVersion`.split(/\s+/);

/** Each window would load two web pages for its address bar, which a headless browser never shows. */
const ADDRESS_BAR = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup'];

/** Each navigation would build a new frame and compositor, even within one site. */
const NEW_FRAME_A_PAGE = ['RenderDocument'];

/** Ours and the user's, with each list of features joined into one. A feature that the user names goes the user's way. */
export function chromiumFlags({ headless, webmcp }: BrowserOptions, theirs: string[] = []): string[] {
  const listed = (name: string): string[] =>
    theirs.flatMap((flag) => (flag.startsWith(`${name}=`) ? flag.slice(name.length + 1).split(/\s*,\s*/) : []));
  const [enabled, disabled] = [listed('--enable-features'), listed('--disable-features')];
  // A feature's name may be followed by its parameters.
  const named = new Set([...enabled, ...disabled].map((feature) => feature.split(/[:<]/)[0]));
  const features = (name: string, ours: string[], added: string[]): string =>
    `${name}=${[...ours.filter((feature) => !named.has(feature)), ...added].join()}`;
  // With no GPU, Chromium would otherwise emulate one for every frame. WebGL still works.
  const noGpu = process.platform === 'linux' && !existsSync('/dev/dri') && !existsSync('/dev/nvidiactl');
  return [
    ...(headless && noGpu ? ['--disable-gpu'] : []),
    features(
      '--disable-features',
      [...PLAYWRIGHT_DISABLES, ...(headless ? [...ADDRESS_BAR, ...NEW_FRAME_A_PAGE] : [])],
      disabled,
    ),
    features('--enable-features', [...PLAYWRIGHT_ENABLES, ...(webmcp === false ? [] : ['WebMCP'])], enabled),
    ...theirs.filter((flag) => !/^--(en|dis)able-features=/.test(flag)),
  ];
}
