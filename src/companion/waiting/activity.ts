import type { EventEmitter } from 'node:events';
import type { CDPSession, Frame, Request, Response } from 'playwright-core';
import { LIMITS } from '../../protocol/limits';
import { exactKey, type Polling } from '../journal/polling';
import { isMainDocument, pageOf } from '../journal/requests';
import type { Tab } from '../session/tab';
import { afterEvent, noActivity, type ActivityEvent, type RequestKind } from './decide';

const NEVER_ENDING = ['eventsource', 'websocket', 'media', 'texttrack', 'manifest', 'ping'];
const STREAM_TYPES = /event-stream|x-mixed-replace/;
/** The same request this often in one action is a polling loop that the action started. */
const REPEATS_OF_A_LOOP = 5;

interface ActivityOptions {
  isLongPoll?(request: Request): boolean;
  /** For the time after an action. With `loading`, the page script accounts for the page's own requests. */
  late?: 'loading' | 'all';
}

/** Turns what a page has set going since an action began into events for `decide`. */
export class Activity {
  state = noActivity<Request>();
  /** The last request for a new main document. */
  document?: Request;
  readonly urlBefore: string;
  readonly startedAt = performance.now();
  navigations = 0;
  onChange?: () => void;
  private readonly repeats = new Map<string, number>();
  private readonly urlsSeen = new Set<string>();
  /** By URL, whether its last request was waited for and has ended. */
  private readonly isOver = new Map<string, boolean>();
  private newFetches: Request[] = [];
  private earlier: Request[];
  private committed?: Request;
  private waitedForPolling = false;
  private readonly stops: (() => void)[] = [];

  constructor(
    readonly tab: Tab,
    private readonly polling: Polling,
    cdp: CDPSession | undefined,
    private readonly options: ActivityOptions,
  ) {
    const { page } = tab;
    const ended = (id: Request): void => {
      if (this.state.requests.has(id)) this.isOver.set(id.url(), true);
      this.record({ type: 'ended', id });
    };
    const tabArrived = (): void => this.record({ type: 'arrived', what: 'tab' });
    this.urlBefore = page.url();
    // An answered request can linger, with a body that the page does not read, long after the page has moved on.
    this.earlier = [...polling.inFlight].filter((request) => !request.existingResponse());
    this.on(page.context(), 'request', (request: Request) => this.onRequest(request));
    this.on(page.context(), 'response', (response: Response) => this.onResponse(response));
    this.on(page.context(), 'requestfinished', ended);
    this.on(page.context(), 'requestfailed', ended);
    this.on(page.context(), 'page', tabArrived);
    this.on(page, 'download', tabArrived);
    this.on(page, 'framenavigated', (frame: Frame) => this.onNavigated(frame));
    this.on(page, 'framedetached', (frame: Frame) =>
      this.endRequests((each) => pageOf(each) && each.frame() === frame),
    );
    this.on(page, 'load', () => this.record({ type: 'loaded' }));
    this.on(page, 'close', () => this.record({ type: 'closed' }));
    if (cdp) this.listenToRenderer(cdp);
    if (tab.bidi) this.stops.push(tab.bidi.onNavigation((url) => this.announceNavigation(url, 'navigation')));
  }

  stop(): void {
    for (const stop of this.stops) stop();
  }

  /** The open fetches that this has not given before. */
  takeNewFetches(): Request[] {
    return this.newFetches.splice(0).filter((request) => this.state.requests.has(request));
  }

  /** For a request that the page has open: whether the browser has not told of it yet, or has told of its end. */
  isOutOfStep(url: string, ageMs: number): boolean {
    return this.isOver.get(url) ?? (ageMs < performance.now() - this.startedAt && ageMs < LIMITS.announcementMs);
  }

  record(event: ActivityEvent<Request>): void {
    const before = this.state;
    this.state = afterEvent(before, event, performance.now());
    if (this.state !== before) this.onChange?.();
  }

  /** The renderer knows of these at once, Playwright only after a round through the browser process. */
  private listenToRenderer(cdp: CDPSession): void {
    const announce = (what: string): void => this.record({ type: 'announced', what });
    this.on(cdp, 'Page.frameRequestedNavigation', ({ url, disposition }: { url: string; disposition: string }) =>
      this.announceNavigation(url, disposition === 'currentTab' ? 'navigation' : 'tab'),
    );
    // A shared worker's script is announced by the page, but its end only by the worker.
    this.on(cdp, 'Target.targetCreated', () =>
      this.endRequests((request) => this.tab.sharedWorkers.has(request.url())),
    );
    this.on(cdp, 'Page.windowOpen', () => announce('tab'));
    this.on(cdp, 'Network.requestWillBeSent', ({ request, type }: { request: { url: string }; type?: string }) => {
      const wanted = (type === 'Fetch' || type === 'XHR') && request.url.startsWith('http');
      if (wanted && !this.options.late && !this.urlsSeen.delete(request.url)) announce(request.url);
    });
  }

  private announceNavigation(url: string, what: 'navigation' | 'tab'): void {
    if (/^(https?|file):/.test(url)) this.record({ type: 'announced', what });
  }

  private onRequest(request: Request): void {
    if (!this.options.late && !this.state.announced.has(request.url())) this.urlsSeen.add(request.url());
    this.record({ type: 'arrived', what: request.url() });
    this.isOver.set(request.url(), false);
    const page = pageOf(request);
    const opensPopup = !page && request.isNavigationRequest();
    if ((page !== this.tab.page && !opensPopup) || NEVER_ENDING.includes(request.resourceType())) return;
    if (request.isNavigationRequest()) this.record({ type: 'arrived', what: 'navigation' });
    if (this.isOfNoConcern(request)) return;
    const kind = this.kindOf(request);
    if (!this.options.late && isFetch(request)) this.newFetches.push(request);
    if (kind === 'document') this.document = request;
    if (kind) this.record({ type: 'request', id: request, kind });
  }

  private isOfNoConcern(request: Request): boolean {
    const { late } = this.options;
    if (this.tab.sharedWorkers.has(request.url())) return true;
    if (!late || this.committed || (late === 'all' && isFetch(request))) return false;
    return !['document', 'script', 'stylesheet'].includes(request.resourceType());
  }

  private kindOf(request: Request): RequestKind | undefined {
    if (isMainDocument(request, this.tab.page)) return 'document';
    const key = exactKey(request);
    const repeats = (this.repeats.get(key) ?? 0) + 1;
    this.repeats.set(key, repeats);
    if (repeats >= REPEATS_OF_A_LOOP) return void this.polling.learn(request);
    // A request that was under way before the action is not the action's, and nor is the one that takes its place.
    const succeeds = this.earlier.some((each) => (each.existingResponse() ?? each.failure()) && exactKey(each) === key);
    if (!succeeds && !this.polling.knows(request)) return this.options.isLongPoll?.(request) ? 'polling' : 'request';
    // The action may have asked for what the page also polls, so one such request gets a short wait.
    if (this.waitedForPolling) return undefined;
    this.waitedForPolling = true;
    return 'polling';
  }

  private onResponse(response: Response): void {
    const id = response.request();
    const { 'content-type': type = '', 'content-length': length, 'cache-control': caching = '' } = response.headers();
    const body = {
      length: length === undefined ? undefined : Number(length),
      mayStayUnread: id.resourceType() === 'fetch' && caching.includes('no-store'),
    };
    this.record(STREAM_TYPES.test(type) ? { type: 'ended', id } : { type: 'response', id, body });
  }

  private onNavigated(frame: Frame): void {
    this.record({ type: 'arrived', what: 'navigation' });
    if (frame !== this.tab.page.mainFrame()) return;
    this.navigations++;
    if (this.document === this.committed || !this.document?.existingResponse()) return;
    // A new document: the old one's requests will never be heard of again.
    this.committed = this.document;
    this.repeats.clear();
    this.earlier = [];
    this.polling.inFlight.clear();
    this.record({ type: 'committed' });
    this.endRequests((request) => request !== this.document && pageOf(request));
  }

  private endRequests(test: (request: Request) => unknown): void {
    for (const id of this.state.requests.keys()) if (test(id)) this.record({ type: 'ended', id });
  }

  private on<Payload>(source: object, event: string, listener: (payload: Payload) => void): void {
    (source as EventEmitter).on(event, listener);
    this.stops.push(() => (source as EventEmitter).off(event, listener));
  }
}

function isFetch(request: Request): boolean {
  return ['fetch', 'xhr'].includes(request.resourceType());
}
