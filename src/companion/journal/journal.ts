import type { BrowserContext, CDPSession, ConsoleMessage, Page, Request, Response, WebError } from 'playwright-core';
import { wasCancelled } from '../../protocol/effects';
import { LIMITS } from '../../protocol/limits';
import { formatLogged } from '../../syntax/console-format';
import { framesIn, type StackFrame } from '../../syntax/stack';
import { isErrorPage } from '../../syntax/url';
import { markCutValues } from '../playwright/cut-values';
import { Opened, watchOpened } from './opened';
import { isMainDocument, pageOf } from './requests';
import { Traffic } from './traffic';
import { UnseenWorkers } from './unseen-workers';

export type Level = 'error' | 'warning' | 'info' | 'debug';

/** A stack, with what it takes to find its source maps later. */
export interface Thrown {
  frames: StackFrame[];
  context: BrowserContext;
  pageUrl: string;
  lastRequest: number;
}

export interface MessageEntry {
  index: number;
  tabId?: number;
  level: Level;
  type: string;
  text: string;
  url: string;
  line: number;
  time: string;
  thrown?: Thrown;
  cleared?: boolean;
}

export interface RequestEntry {
  index: number;
  tabId?: number;
  request: Request;
  /** When it began, by the wall clock. */
  time: number;
  /** It is no longer listed, though checks still see it. */
  cleared?: boolean;
}

const LEVELS: Record<string, Level> = {
  error: 'error',
  assert: 'error',
  warning: 'warning',
  debug: 'debug',
  verbose: 'debug',
  trace: 'debug',
};

/** What the journal keeps up to date about a tab. */
export interface JournalTab {
  readonly id: number;
  readonly page: Page;
  readonly cdp: Promise<CDPSession | undefined>;
  /** The request for the next document, until that commits. */
  pendingDocument?: { request: Request; index: number };
  /** The current document's HTTP status, and where in the journal it begins. */
  document: { status: number | null; firstRequest: number; firstMessage: number };
}

interface JournalHost {
  tabOf(page: Page | null | undefined): JournalTab | undefined;
  adopt(page: Page): JournalTab;
}

/** What the pages logged and fetched, across navigations and tabs, in bounded memory. */
export class Journal {
  readonly messages: MessageEntry[] = [];
  readonly requests: RequestEntry[] = [];
  /** Kept apart from the two above, so that a chatty page cannot push them out. Repeats count once. */
  readonly problems = new Map<string, Thrown | undefined>();
  readonly traffic = new Traffic();
  readonly unseenWorkers = new UnseenWorkers();
  opened = new Opened();
  problemsOverflowed = false;
  private lastMessage = 0;
  private lastRequest = 0;

  watch(session: JournalHost, context: BrowserContext): void {
    context.on('console', (message) => this.onConsole(message, session.tabOf(message.page())));
    context.on('weberror', (failure) => this.onUncaught(failure, session.tabOf(failure.page())));
    context.on('request', (request) => this.onRequest(request, session.tabOf(pageOf(request))));
    context.on('response', (response) => this.onResponse(response));
    context.on('requestfailed', (request) => this.onRequestFailed(request));
    watchOpened(context, () => this.opened);
    const watchDocuments = (page: Page): void => {
      void session.adopt(page).cdp.then((cdp) => cdp?.on('Page.windowOpen', () => this.opened.announced++));
      markCutValues(page);
      page.on('framenavigated', (frame) => frame === page.mainFrame() && this.onNavigated(session.adopt(page)));
    };
    context.pages().forEach(watchDocuments);
    context.on('page', watchDocuments);
  }

  beginAction(): void {
    this.traffic.beginAction();
    this.unseenWorkers.begin('action');
    this.markEffects();
  }

  markEffects(): void {
    this.opened = new Opened(this.lastRequest, this.lastMessage);
  }

  clearProblems(): void {
    this.problems.clear();
    this.unseenWorkers.begin('clear');
    this.problemsOverflowed = false;
  }

  private onConsole(message: ConsoleMessage, tab: JournalTab | undefined): void {
    const { url, lineNumber } = message.location();
    const text = message.args().length > 1 ? formatLogged(message.args().map(String)) : message.text();
    // The browser asks for the icon by itself; the page has done nothing wrong.
    if (isFavicon(url)) return;
    const level = LEVELS[message.type()] ?? 'info';
    const thrown = text.includes('\n') ? this.thrownIn(tab, framesIn(clip(text))) : undefined;
    this.addMessage({ tabId: tab?.id, level, type: message.type(), text, url, line: lineNumber + 1, thrown });
    const repeatsARequestProblem =
      message.args().length === 0 && /^Failed to load resource: (net::|.* status of 5)/.test(text);
    if (level === 'error' && !repeatsARequestProblem)
      this.addProblem(`console error: ${text}${url && ` (${url})`}`, thrown);
  }

  private onUncaught(failure: WebError, tab: JournalTab | undefined): void {
    const error = failure.error();
    const frames = framesIn(clip((error.stack ?? '').replace(error.message, '')));
    // A syntax error, or a thrown value that is no Error, has a place but no stack.
    const place = failure.location();
    if (frames.length === 0 && place.url)
      frames.push({ name: '', url: clip(place.url), line: place.line + 1, column: place.column + 1 });
    const thrown = this.thrownIn(tab, frames);
    const text = error.name ? `${error.name}: ${error.message}` : error.message;
    const url = tab?.page.url() ?? '';
    this.addMessage({ tabId: tab?.id, level: 'error', type: 'uncaught', text, url, line: 0, thrown });
    this.addProblem(`uncaught ${text} (${url})`, thrown);
  }

  private thrownIn(tab: JournalTab | undefined, frames: StackFrame[]): Thrown | undefined {
    if (!tab || frames.length === 0) return undefined;
    const { page } = tab;
    return {
      frames: frames.slice(0, LIMITS.stackFrames),
      context: page.context(),
      pageUrl: page.url(),
      lastRequest: this.lastRequest,
    };
  }

  private onRequest(request: Request, tab: JournalTab | undefined): void {
    const index = ++this.lastRequest;
    keep(this.requests, { index, tabId: tab?.id, request, time: Date.now() });
    this.traffic.addRequest(request);
    if (!tab || !isMainDocument(request, tab.page)) return;
    tab.pendingDocument = { request, index: (request.redirectedFrom() && tab.pendingDocument?.index) || index };
  }

  private onResponse(response: Response): void {
    const [url, status] = [response.url().slice(0, 2000), response.status()];
    this.traffic.addResponse(response);
    if (status >= 500 && !isFavicon(url)) this.addProblem(`HTTP ${status}: ${response.request().method()} ${url}`);
  }

  private onRequestFailed(request: Request): void {
    const why = request.failure()?.errorText ?? '';
    // A cancelled request has not failed; a 5xx is on the list already.
    if (wasCancelled(why) || why.includes('HTTP_RESPONSE_CODE_FAILURE') || isFavicon(request.url())) return;
    this.addProblem(`failed request: ${request.method()} ${request.url()} (${why})`);
  }

  private onNavigated(tab: JournalTab): void {
    const pending = tab.pendingDocument;
    const response = pending?.request.existingResponse();
    const url = tab.page.url();
    const committed = response?.url() === url.split('#')[0] || (pending && isErrorPage(url));
    if (!committed && /^(https?|file):/.test(url)) return;
    tab.pendingDocument = undefined;
    tab.document = {
      status: (committed && response?.status()) || null,
      firstRequest: pending?.index ?? this.lastRequest + 1,
      firstMessage: this.lastMessage + 1,
    };
  }

  private addMessage(entry: Omit<MessageEntry, 'index' | 'time'>): void {
    keep(this.messages, {
      ...entry,
      text: clip(entry.text),
      index: ++this.lastMessage,
      time: new Date().toISOString(),
    });
  }

  private addProblem(text: string, thrown?: Thrown): void {
    if (this.problems.size < LIMITS.problems) this.problems.set(clip(text), thrown);
    else this.problemsOverflowed ||= !this.problems.has(clip(text));
  }
}

function keep<Entry>(entries: Entry[], entry: Entry): void {
  if (entries.push(entry) > LIMITS.logEntries) entries.shift();
}

// The copy lets go of the long original, which a slice would keep alive.
function clip(text: string): string {
  return text.length > LIMITS.messageCharacters ? structuredClone(`${text.slice(0, LIMITS.messageCharacters)}…`) : text;
}

function isFavicon(url: string): boolean {
  return url.endsWith('/favicon.ico');
}
