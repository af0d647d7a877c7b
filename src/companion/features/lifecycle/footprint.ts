import type { BrowserContext, Request, Response } from 'playwright-core';
import { webOrigin } from '../../../syntax/origins';

const STATIC_FILES = ['script', 'stylesheet', 'font', 'image'];
/** The browser remembers these for a host, and the protocol has no way to make it forget. */
const REMEMBERED_HEADERS = ['www-authenticate', 'proxy-authenticate', 'strict-transport-security', 'accept-ch'];
/** The browser may keep these with no header that says so. */
const LASTING_STATUSES = [300, 301, 308, 410];

/** Whether the browser's cache may now hold an answer that is not the same for every visitor. */
export function spoilsCache(type: string, status: number, headers: Record<string, string>): boolean {
  const { 'cache-control': caching = '', vary = '' } = headers;
  if (caching.includes('no-store')) return false;
  const isPersonal = caching.includes('private') || /cookie|authorization/i.test(vary);
  // A file has a date or is kept for weeks. What a program made, such as an avatar, is safe only if it is asked for anew.
  const isCurrent = 'last-modified' in headers || /immutable|no-cache|max-age=(0\b|\d{7})/.test(caching);
  if (STATIC_FILES.includes(type) && status < 400 && !isPersonal && isCurrent) return false;
  const hasLifetime =
    /max-age=0*[1-9]|stale-/.test(caching) || ['expires', 'last-modified', 'etag'].some((name) => name in headers);
  return hasLifetime || LASTING_STATUSES.includes(status);
}

/** What the pages of one context have touched since it was made or last wiped. */
export class Footprint {
  /** Those that any frame has shown. */
  readonly origins = new Set<string>();
  /** An answer to one of these could set a cookie after the wipe, as a beacon outlives its page. */
  readonly unanswered = new Set<Request>();
  spoiledCache = false;
  /** It has met something that we do not know how to wipe. */
  isLasting = false;

  constructor(readonly context: BrowserContext) {
    const lasts = (): void => void (this.isLasting = true);
    context.on('page', lasts).on('serviceworker', lasts).on('download', lasts);
    context.on('request', (request) => this.onRequest(request));
    context.on('response', (response) => this.onResponse(response));
    context.on('requestfailed', (request) => this.unanswered.delete(request));
  }

  private onRequest(request: Request): void {
    const [url, type] = [request.url(), request.resourceType()];
    if (type === 'fetch' || type === 'ping' || type === 'other') this.unanswered.add(request);
    // The browser keeps a login that stood in a URL.
    if (/^\w+:\/\/[^/]*@/.test(url)) this.isLasting = true;
    if (type !== 'document') return;
    const origin = webOrigin(url);
    if (origin) this.origins.add(origin);
    else if (url.startsWith('file:')) this.isLasting = true;
  }

  private onResponse(response: Response): void {
    const [request, headers] = [response.request(), response.headers()];
    this.unanswered.delete(request);
    if (REMEMBERED_HEADERS.some((name) => name in headers)) this.isLasting = true;
    this.spoiledCache ||= spoilsCache(request.resourceType(), response.status(), headers);
  }
}
