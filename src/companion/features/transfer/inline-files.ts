import { once, type EventEmitter } from 'node:events';
import type { Browser, CDPSession, Page } from 'playwright-core';
import type { Header } from '../../../protocol/hops';
import { ignore } from '../../../system/errors';
import { callIn } from '../../page-calls/page-code';
import type { Task } from '../../session/task';

/** A page may be a step on the way to the file, so it is left to load. */
const PAGE_TYPES = /^\s*(text\/html|application\/xhtml|$)/i;

/** Gives nothing for a response that is a page, or a download already. */
function asAttachment(headers: Header[]): Header[] | undefined {
  const find = (wanted: string): Header | undefined => headers.find(({ name }) => name.toLowerCase() === wanted);
  const disposition = find('content-disposition');
  if (PAGE_TYPES.test(find('content-type')?.value ?? '') || /^\s*attachment/i.test(disposition?.value ?? ''))
    return undefined;
  const parameters = disposition?.value.replace(/^\s*inline\s*;?/i, '') ?? '';
  return [
    ...headers.filter((each) => each !== disposition),
    { name: 'Content-Disposition', value: `attachment; ${parameters}` },
  ];
}

/**
 * Has the browser download the files that it would show, in this tab or a new one, until the function that it gives is
 * called. The request stays the page's own, with its cookies and its body, and is sent once.
 */
export async function downloadInlineFiles({ session, tab, page }: Task): Promise<() => void> {
  const cdp = await tab.cdp;
  const stop = await (cdp ? divertInChromium(session.browser!, cdp) : tab.bidi?.changeDocuments(asAttachment));
  // A file that the page made itself passes through no network.
  const ended = new AbortController();
  const saveBlob = async (popup: Page): Promise<void> => {
    // Firefox tells of the tab before it has its address.
    if (popup.url() === 'about:blank')
      await once(popup as unknown as EventEmitter, 'framenavigated', { signal: ended.signal });
    if (!popup.url().startsWith('blob:')) return;
    await callIn(page.mainFrame(), 'downloadUrl', popup.url());
    await popup.close();
  };
  const onPopup = (popup: Page): void => void saveBlob(popup).catch(ignore);
  page.on('popup', onPopup);
  return () => {
    ended.abort();
    page.off('popup', onPopup);
    stop?.();
  };
}

async function divertInChromium(chromium: Browser, cdp: CDPSession): Promise<() => void> {
  // Only the browser's own session sees the first request of a new tab.
  const [browser, { targetInfo }] = await Promise.all([
    chromium.newBrowserCDPSession(),
    cdp.send('Target.getTargetInfo'),
  ]);
  const frames = new Set([targetInfo.targetId]);
  const isOurs = async (frameId: string): Promise<boolean> => {
    if (frames.has(frameId)) return true;
    const opened = await browser.send('Target.getTargetInfo', { targetId: frameId }).catch(ignore);
    return opened?.targetInfo.openerId === targetInfo.targetId;
  };
  const onNavigation = ({ frameId, reason }: { frameId: string; reason: string }): void => {
    if (/^(anchorClick|formSubmission)/.test(reason)) frames.add(frameId);
  };
  browser.on(
    'Fetch.requestPaused',
    async ({ requestId, frameId, responseStatusCode: responseCode, responseHeaders: given = [] }) => {
      const responseHeaders = responseCode === 200 ? asAttachment(given) : undefined;
      const sent =
        responseHeaders && (await isOurs(frameId))
          ? browser.send('Fetch.continueResponse', { requestId, responseCode, responseHeaders })
          : browser.send('Fetch.continueRequest', { requestId });
      await sent.catch(ignore);
    },
  );
  await browser.send('Fetch.enable', { patterns: [{ resourceType: 'Document', requestStage: 'Response' }] });
  cdp.on('Page.frameRequestedNavigation', onNavigation);
  return () => {
    cdp.off('Page.frameRequestedNavigation', onNavigation);
    browser.detach().catch(ignore);
  };
}
