import { STATUS_CODES } from 'node:http';
import type { Browser, CDPSession, Page } from 'playwright-core';
import { ignore, messageOf } from '../../system/errors';
import { within } from '../../system/time';

const RENEWAL_LIMIT_MS = 2000;

export interface Hop {
  url: string;
  method: string;
  isDocument: boolean;
  headers: Record<string, string>;
  body?: string;
  /** The same for all hops of one request. */
  chain: string;
}

/** Headers to set, by their names. One without a value is removed. */
export type HeaderChanges = Record<string, string | undefined>;

export interface Answer {
  status: number;
  headers: { name: string; value: string }[];
  body: Buffer;
}

/** What becomes of one hop of a request. It fails as a blocked request does, or as when the network is down. */
export type Passage = { headers: HeaderChanges } | { answer: Answer } | { fails: 'BlockedByClient' | 'Failed' };

/**
 * Pauses each hop of each request in Chromium, until the session that it gives is detached. Playwright's routes see
 * only the first hop, and their headers follow a redirect. This listens to the browser and not to a tab, so it also
 * gets a popup's first request and those of workers, and gets them after the routes have had their turn.
 */
export async function openGate(
  browser: Browser,
  judge: (hop: Hop) => Promise<Passage>,
  note: (text: string) => void,
  cdpOf: (page: Page) => Promise<CDPSession | undefined> | undefined,
): Promise<CDPSession> {
  const cdp = await browser.newBrowserCDPSession();
  const carryOut = (requestId: string, sent: Record<string, string>, passage: Passage): Promise<unknown> => {
    if ('fails' in passage) return cdp.send('Fetch.failRequest', { requestId, errorReason: passage.fails });
    if ('headers' in passage)
      return cdp.send('Fetch.continueRequest', { requestId, headers: merged(sent, passage.headers) });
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

function merged(sent: Record<string, string>, added: HeaderChanges): { name: string; value: string }[] | undefined {
  if (Object.keys(added).length === 0) return undefined;
  const all = [...Object.entries(sent), ...Object.entries(added)];
  const latest = new Map(all.map(([name, value]) => [name.toLowerCase(), { name, value }]));
  return [...latest.values()].flatMap(({ name, value }) => (value === undefined ? [] : { name, value }));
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
