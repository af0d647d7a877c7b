import type { BrowserOptions } from '../../protocol/launch';

/** What Firefox is set to beyond Playwright's own preferences, so that a page fares as it does in Chromium. */
export function firefoxPreferences({
  proxyServer,
  headless,
}: BrowserOptions): Record<string, string | number | boolean> {
  return {
    // The light scheme, whatever the desktop has.
    'layout.css.prefers-color-scheme.content-override': 1,
    // Scroll bars take no room, and none fades out in a picture.
    'widget.non-native-theme.scrollbar.size.override': 0,
    'ui.useOverlayScrollbars': 1,
    'ui.scrollbarFadeBeginDelay': 0,
    'ui.scrollbarFadeDuration': 0,
    'general.smoothScroll': false,
    // Firefox tells nothing of a page that comes back from its memory, so `back` loads it anew.
    'browser.sessionhistory.max_total_viewers': 0,
    // The mouse does not reach a frame that has a process of its own.
    'fission.webContentIsolationStrategy': 0,
    // Its viewer would open each PDF that is downloaded in a tab of its own.
    'pdfjs.disabled': true,
    // Processes and pages that Firefox makes ready for a person only take time from the start.
    'dom.ipc.processPrelaunch.enabled': false,
    'browser.newtab.preload': false,
    // The list of downloads would open, and take the focus.
    'browser.download.alwaysOpenPanel': false,
    // A page that reads the clipboard would wait for a person to allow it. Without windows, it is not the user's.
    'dom.events.testing.asyncClipboard': Boolean(headless),
    // A proxy that the user names gets the requests to this machine too.
    'network.proxy.allow_hijacking_localhost': Boolean(proxyServer),
  };
}
