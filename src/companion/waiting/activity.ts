import type { EventEmitter } from 'node:events';
import type { CDPSession, Frame, Request, Response } from 'playwright-core';
import { exactKey, type Polling } from '../state/polling';
import { isMainDocument, pageOf, type Tab } from '../state/tab';

const NEVER_ENDING = ['eventsource', 'websocket', 'media', 'texttrack', 'manifest', 'ping'];
const STREAM_TYPES = /event-stream|x-mixed-replace/;
/** The same request this often in one action is a polling loop that the action started. */
const REPEATS_OF_A_LOOP = 5;

export interface Flight {
  request: Request;
  kind: 'document' | 'polling' | 'request';
  answeredAt?: number;
}

/** What a page has set going since an action began. */
export class Activity {
  readonly flights = new Map<Request, Flight>();
  /** Things that the page has announced and Playwright has not yet reported, by when they were announced. */
  readonly announced = new Map<string, number>();
  /** The last request for a new main document. */
  document?: Request;
  readonly urlBefore: string;
  committedAt = 0;
  awaitsLoad = false;
  navigations = 0;
  /** Goes up with each event that could be followed by another. */
  changes = 0;
  onChange?: () => void;
  private readonly repeats = new Map<string, number>();
  private readonly urlsSeen = new Set<string>();
  private earlier: Request[];
  private committed?: Request;
  private waitedForPolling = false;
  private readonly stops: (() => void)[] = [];

  constructor(
    readonly tab: Tab,
    private readonly polling: Polling,
    cdp: CDPSession | undefined,
  ) {
    const { page } = tab;
    this.urlBefore = page.url();
    // An answered request can linger, with a body that the page does not read, long after the page has moved on.
    this.earlier = [...polling.inFlight].filter((request) => !request.existingResponse());
    polling.duringAction = true;
    this.on(page.context(), 'request', (request: Request) => this.onRequest(request));
    this.on(page.context(), 'response', (response: Response) => this.onResponse(response));
    this.on(page.context(), 'requestfinished', (request: Request) => this.land(request));
    this.on(page.context(), 'requestfailed', (request: Request) => this.land(request));
    this.on(page.context(), 'page', () => this.arrive('tab'));
    this.on(page, 'download', () => this.arrive('tab'));
    this.on(page, 'framenavigated', (frame: Frame) => this.onNavigated(frame));
    this.on(page, 'framedetached', (frame: Frame) =>
      this.dropFlights((each) => pageOf(each) && each.frame() === frame),
    );
    this.on(page, 'load', () => this.change(() => (this.awaitsLoad = false)));
    this.on(page, 'close', () => this.change(() => this.flights.clear()));
    if (cdp) this.listenToRenderer(cdp);
  }

  stop(): void {
    this.polling.duringAction = false;
    for (const stop of this.stops) stop();
  }

  /** The renderer knows of these at once, Playwright only after a round through the browser process. */
  private listenToRenderer(cdp: CDPSession): void {
    this.on(cdp, 'Page.frameRequestedNavigation', ({ url, disposition }: { url: string; disposition: string }) => {
      if (/^(https?|file):/.test(url)) this.announce(disposition === 'currentTab' ? 'navigation' : 'tab');
    });
    this.on(cdp, 'Page.windowOpen', () => this.announce('tab'));
    this.on(cdp, 'Network.requestWillBeSent', ({ request, type }: { request: { url: string }; type?: string }) => {
      const wanted = (type === 'Fetch' || type === 'XHR') && request.url.startsWith('http');
      if (wanted && !this.urlsSeen.delete(request.url)) this.announce(request.url);
    });
  }

  private onRequest(request: Request): void {
    if (!this.announced.has(request.url())) this.urlsSeen.add(request.url());
    this.arrive(request.url());
    const page = pageOf(request);
    const opensPopup = !page && request.isNavigationRequest();
    if ((page !== this.tab.page && !opensPopup) || NEVER_ENDING.includes(request.resourceType())) return;
    if (request.isNavigationRequest()) this.arrive('navigation');
    const kind = this.kindOf(request);
    if (kind === 'document') this.document = request;
    if (kind) this.change(() => this.flights.set(request, { request, kind }));
  }

  private kindOf(request: Request): Flight['kind'] | undefined {
    if (isMainDocument(request, this.tab.page)) return 'document';
    const key = exactKey(request);
    const repeats = (this.repeats.get(key) ?? 0) + 1;
    this.repeats.set(key, repeats);
    if (repeats >= REPEATS_OF_A_LOOP) return void this.polling.learn(request);
    // A request that was under way before the action is not the action's, and nor is the one that takes its place.
    const succeeds = this.earlier.some((each) => (each.existingResponse() ?? each.failure()) && exactKey(each) === key);
    if (!succeeds && !this.polling.knows(request)) return 'request';
    // The action may have asked for what the page also polls, so one such request gets a short wait.
    if (this.waitedForPolling) return undefined;
    this.waitedForPolling = true;
    return 'polling';
  }

  private onResponse(response: Response): void {
    const flight = this.flights.get(response.request());
    if (!flight) return;
    if (STREAM_TYPES.test(response.headers()['content-type'] ?? '')) this.land(flight.request);
    else this.change(() => (flight.answeredAt = performance.now()));
  }

  private onNavigated(frame: Frame): void {
    this.arrive('navigation');
    if (frame !== this.tab.page.mainFrame()) return;
    this.navigations++;
    if (this.document === this.committed || !this.document?.existingResponse()) return;
    // A new document: the old one's requests will never be heard of again.
    this.committed = this.document;
    this.committedAt = performance.now();
    this.repeats.clear();
    this.earlier = [];
    this.awaitsLoad = true;
    this.polling.inFlight.clear();
    this.dropFlights((request) => request !== this.document && pageOf(request));
  }

  private announce(what: string): void {
    this.change(() => this.announced.set(what, performance.now()));
  }

  private arrive(what: string): void {
    if (this.announced.has(what)) this.change(() => this.announced.delete(what));
  }

  private land(request: Request): void {
    if (this.flights.has(request)) this.change(() => this.flights.delete(request));
  }

  private dropFlights(test: (request: Request) => unknown): void {
    for (const request of this.flights.keys()) if (test(request)) this.land(request);
  }

  private change(apply: () => unknown): void {
    apply();
    this.changes++;
    this.onChange?.();
  }

  private on<Payload>(source: object, event: string, listener: (payload: Payload) => void): void {
    (source as EventEmitter).on(event, listener);
    this.stops.push(() => (source as EventEmitter).off(event, listener));
  }
}
