import type { Tab } from '../../session/tab';

// Unlike `navigator.clipboard`, a copy needs neither a permission nor a secure origin.
const COPY_NOTHING = `addEventListener('copy', (event) => {
  event.clipboardData.setData('text/plain', '');
  event.preventDefault();
}, { once: true });
document.execCommand('copy')`;

/** The clipboard belongs to the browser, so it outlives a context. */
export async function emptyClipboard(tab: Tab): Promise<void> {
  await tab.run(COPY_NOTHING, { asUser: true });
}
