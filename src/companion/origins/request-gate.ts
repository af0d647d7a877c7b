import { STATUS_CODES } from 'node:http';
import type { Browser, CDPSession, Page } from 'playwright-core';
import { withChanges, type Gate, type Hop, type Passage } from '../../protocol/hops';
import { ignore, messageOf } from '../../system/errors';
import { within } from '../../system/time';
import { wireOf } from '../playwright/bidi-tab';

const RENEWAL_LIMIT_MS = 2000;

/**
 * Pauses each hop of each request, until the gate that it gives is detached. Playwright's routes see
 * only the first hop, and their headers follow a redirect. This listens to the browser and not to a tab, so it also
 * gets a popup's first request and those of workers, and gets them after the routes have had their turn.
 */
export async function openGate(
  browser: Browser,
  judge: (hop: Hop) => Promise<Passage>,
  note: (text: string) => void,
  cdpOf: (page: Page) => Promise<CDPSession | undefined> | undefined,
): Promise<Gate> {
  const firefox = wireOf(browser);
  if (firefox) return firefox.gate.open(judge);
  const cdp = await browser.newBrowserCDPSession();
  const carryOut = (requestId: string, sent: Record<string, string>, passage: Passage): Promise<unknown> => {
    if ('fails' in passage) return cdp.send('Fetch.failRequest', { requestId, errorReason: passage.fails });
    if ('headers' in passage)
      return cdp.send('Fetch.continueRequest', { requestId, headers: withChanges(sent, passage.headers) });
    const { status, headers, body } = passage.answer;
    return cdp.send('Fetch.fulfillRequest', {
      requestId,
      responseCode: status,
      responsePhrase: STATUS_CODES[status] ?? 'Unknown',
      responseHeaders: headers,
      body: body.toString('base64'),
    });
  };
  cdp.on('Fetch.requestPaused', ({ requestId, request, resourceType, networkId }) => {
    const { url, method, headers, postData: body } = request;
    judge({ url, method, headers, body, isDocument: resourceType === 'Document', chain: networkId ?? requestId })
      .then((passage) => carryOut(requestId, headers, passage))
      .catch((error: unknown) => {
        const fault = /\w+ header.*/.exec(messageOf(error))?.[0];
        if (fault) note(`The browser will not send --header to ${url}: ${fault}.`);
        return carryOut(requestId, headers, { fails: 'BlockedByClient' }).catch(ignore);
      });
  });
  await cdp.send('Fetch.enable');
  const pages = browser.contexts().flatMap((context) => context.pages());
  await within(RENEWAL_LIMIT_MS, Promise.all(pages.map((page) => renewLoaders(page, cdpOf(page)).catch(ignore))));
  return cdp;
}

/** A document that is older than the gate goes round it, until a change of its own interception renews its loaders. */
async function renewLoaders(page: Page, ofTab?: Promise<CDPSession | undefined>): Promise<void> {
  // A session that detaches takes the page's emulated media with it, so the tab's own is used where there is one.
  const lasting = await ofTab;
  const cdp = lasting ?? (await page.context().newCDPSession(page));
  await cdp.send('Fetch.enable', { patterns: [{ urlPattern: 'none:' }] });
  await cdp.send('Fetch.disable');
  if (!lasting) await cdp.detach();
}
