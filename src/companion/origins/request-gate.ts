import type { Browser, CDPSession, Page } from 'playwright-core';
import { ignore, messageOf } from '../../system/errors';
import { within } from '../../system/time';

const RENEWAL_LIMIT_MS = 2000;

export interface Hop {
  url: string;
  method: string;
  isDocument: boolean;
}

/** The headers to set on one hop of a request, or that it must not be sent. */
export type Passage = Record<string, string> | 'refuse';

/**
 * Pauses each hop of each request in Chromium, until the session that it gives is detached. Playwright's routes see
 * only the first hop, and their headers follow a redirect. This listens to the browser and not to a tab, so it also
 * gets a popup's first request and those of workers, and gets them after the routes have had their turn.
 */
export async function openGate(
  browser: Browser,
  judge: (hop: Hop) => Passage,
  note: (text: string) => void,
): Promise<CDPSession> {
  const cdp = await browser.newBrowserCDPSession();
  cdp.on('Fetch.requestPaused', ({ requestId, request, resourceType }) => {
    const refuse = (): Promise<unknown> =>
      cdp.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' }).catch(ignore);
    const passage = judge({ url: request.url, method: request.method, isDocument: resourceType === 'Document' });
    if (passage === 'refuse') return void refuse();
    cdp.send('Fetch.continueRequest', { requestId, headers: merged(request.headers, passage) }).catch((error) => {
      const fault = /\w+ header.*/.exec(messageOf(error))?.[0];
      if (fault) note(`The browser will not send --header to ${request.url}: ${fault}.`);
      return refuse();
    });
  });
  await cdp.send('Fetch.enable');
  const pages = browser.contexts().flatMap((context) => context.pages());
  await within(RENEWAL_LIMIT_MS, Promise.all(pages.map((page) => renewLoaders(page).catch(ignore))));
  return cdp;
}

function merged(
  sent: Record<string, string>,
  added: Record<string, string>,
): { name: string; value: string }[] | undefined {
  if (Object.keys(added).length === 0) return undefined;
  const all = [...Object.entries(sent), ...Object.entries(added)];
  return [...new Map(all.map(([name, value]) => [name.toLowerCase(), { name, value }])).values()];
}

/** A document that is older than the gate goes round it, until a change of its own interception renews its loaders. */
async function renewLoaders(page: Page): Promise<void> {
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('Fetch.enable', { patterns: [{ urlPattern: 'none:' }] });
  await cdp.send('Fetch.disable');
  await cdp.detach();
}
