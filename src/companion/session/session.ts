import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { Browser, BrowserContext, Page } from 'playwright-core';
import type { Engine } from '../../protocol/abilities';
import { WORK_FOLDER_VARIABLE, type DownloadNews } from '../../protocol/companion';
import type { FlowContext } from '../../protocol/flow-context';
import { LIMITS } from '../../protocol/limits';
import type { OriginSettings } from '../../protocol/origin-settings';
import type { RouteRule } from '../../syntax/route-rule';
import { Failure, ignore } from '../../system/errors';
import { within } from '../../system/time';
import type { Emulation } from '../emulation/emulation';
import { throttle } from '../emulation/throttle';
import { ActionDialogs } from '../journal/action-dialogs';
import { ActionLog } from '../journal/action-log';
import { AppErrors } from '../journal/app-errors';
import { ConsoleFloods } from '../journal/console-flood';
import { releaseFinishedRequests } from '../journal/finished-requests';
import { Journal } from '../journal/journal';
import { releaseLoggedValues } from '../journal/logged-values';
import { Polling } from '../journal/polling';
import { watchUnseenWorkers } from '../journal/unseen-workers';
import { OriginGuard } from '../origins/origin-guard';
import { plainMessage } from '../playwright/errors';
import { removeServerListeners } from '../playwright/server-calls';
import { watchDialogs } from './dialogs';
import type { RunningTask } from './running-task';
import { SpareContext } from './spare-context';
import { Tab } from './tab';

export type RecordingKind = 'trace' | 'video' | 'har';

export interface Recording {
  /** Extends it to one more context. A video is of one tab, and has no such method. */
  include?(context: BrowserContext): Promise<void>;
  /** Gives its files. */
  stop(): Promise<string[]>;
  /** It is the trace that `test --report` keeps of a failure. */
  forReport?: boolean;
}

/** One `route` command, which can be put on any number of contexts. */
export interface Mock {
  readonly rule: RouteRule;
  /** How many more requests it takes, in all contexts together. */
  left?: number;
  addTo(context: BrowserContext): Promise<void>;
  removeFrom(context: BrowserContext): Promise<void>;
}

/** The name of the context that a session, or a flow under test, begins in. */
export const DEFAULT_CONTEXT = 'default';

export interface Settings {
  origins?: OriginSettings;
  /** How long to pause after an action, beyond one frame. */
  quietMs: number;
  /** Whether pages get the script that keeps account of their open work. */
  pageScript?: boolean;
  overCdp?: boolean;
  /** Whether animations are waited for, and not finished. */
  realTime?: boolean;
}

/** The tabs of the browser, in the server's order, and what happens to them between commands. */
export class Session {
  readonly allTabs: Tab[] = [];
  /** The contexts that commands see. Under `test`, those are the flow's own. */
  readonly contexts = new Set<BrowserContext>();
  readonly namedContexts = new Map<string, BrowserContext>();
  /** Those that were there at the start, which no flow may close. */
  startContexts: BrowserContext[] = [];
  readonly recordings = new Map<RecordingKind, Recording>();
  readonly floods = new ConsoleFloods((text) => this.note(text));
  readonly spare = new SpareContext();
  readonly origins = new OriginGuard(this);
  /** Those of the flow under test, which decide whether its tab can be kept. */
  readonly operationsUsed = new Set<string>();
  /** The highest number that each tab has given a ref, by the tab's id, also after the tab has closed. */
  readonly highestRefs = new Map<number, number>();
  routes: Mock[] = [];
  emulation: Emulation = {};
  actionLog = new ActionLog();
  polling = new Polling();
  journal = new Journal();
  appErrors: AppErrors = new AppErrors(this);
  readonly dialogs: ActionDialogs = new ActionDialogs(this);
  settings: Settings = { quietMs: 0 };
  /** What the `@options` of the flow under test ask for. */
  flow?: FlowContext;
  browser?: Browser;
  current?: Tab;
  /** The tab that the server takes for current. It is told only before one of its own tools runs. */
  serverCurrent?: Tab;
  serverOpensTab = false;
  /** Whether a person has the live view open. */
  isWatchedLive = false;
  /** How many `show` commands are running, whether or not a person is looking just now. */
  openViews = 0;
  task?: RunningTask;
  /** Why pages were lost, until a command has said so. */
  lost?: string;
  /** Whether requests may be intercepted, which delays Playwright's news of them. */
  intercepts = false;
  onBrowserClosed: () => void = ignore;
  onDownload: (news: DownloadNews) => void = ignore;
  private readonly watched = new WeakSet<BrowserContext>();
  private readonly adopted = new WeakMap<Page, Tab>();
  private notes: string[] = [];
  private lastTabId = 0;

  /** The tabs that commands see. */
  get tabs(): Tab[] {
    return this.allTabs.filter(({ page }) => this.contexts.has(page.context()));
  }

  get engine(): Engine {
    return this.browser!.browserType().name() as Engine;
  }

  adopt(page: Page): Tab {
    this.adoptContext(page.context());
    return this.adopted.get(page) ?? this.addTab(page);
  }

  tabOf(page: Page | null | undefined): Tab | undefined {
    return page ? this.adopted.get(page) : undefined;
  }

  watchBrowser(context: BrowserContext): void {
    this.browser = context.browser()!;
    this.browser.once('disconnected', () => this.onBrowserClosed());
    context.once('close', () => this.onBrowserClosed());
    watchUnseenWorkers(this, this.browser);
  }

  note(text: string): void {
    if (this.notes.length < LIMITS.notes && !this.notes.includes(text)) this.notes.push(text);
  }

  takeNotes(): string[] {
    return this.notes.splice(0);
  }

  /** Forgets all that commands and pages have left here, and puts the contexts that remain out of sight. */
  forget(): void {
    this.contexts.clear();
    this.namedContexts.clear();
    this.recordings.clear();
    this.highestRefs.clear();
    this.routes = [];
    this.emulation = {};
    this.actionLog = new ActionLog();
    this.polling = new Polling();
    this.journal = new Journal();
    this.appErrors = new AppErrors(this);
    this.intercepts = false;
    this.current = this.lost = undefined;
    this.notes = [];
  }

  /** The same, but one tab stays, with its context. Its page has been wiped. */
  forgetAllBut(earlier: Tab): void {
    const { journal, polling, appErrors } = this;
    const { page } = earlier;
    this.forget();
    // The context's listeners hold these, so they are emptied and not replaced.
    this.journal = Object.assign(journal, this.journal);
    this.polling = Object.assign(polling, this.polling);
    this.appErrors = Object.assign(appErrors, this.appErrors);
    this.contexts.add(page.context());
    this.namedContexts.set(DEFAULT_CONTEXT, page.context());
    this.current = this.allTabs[this.allTabs.indexOf(earlier)] = new Tab(page, ++this.lastTabId, earlier);
    this.adopted.set(page, this.current);
  }

  async openTab(context = this.current?.page.context() ?? [...this.contexts].at(-1)!): Promise<Tab> {
    const tab = this.adopt(await context.newPage());
    await within(LIMITS.initPageMs, Promise.all([tab.initialised.promise, tab.emulated]));
    return (this.current = tab);
  }

  /** Opens the new tab first: a browser may quit with its last one. */
  async replaceTab(old: Tab): Promise<void> {
    await this.openTab(old.page.context());
    await old.page.close();
  }

  private adoptContext(context: BrowserContext): void {
    if (this.watched.has(context)) return;
    this.watched.add(context);
    this.contexts.add(context);
    context.once('close', () => {
      this.contexts.delete(context);
      // The server never lets go of a closed context, whose listeners would keep a whole journal alive.
      setImmediate(() => context.removeAllListeners());
    });
    for (const page of context.pages()) this.addTab(page);
    context.on('page', (page) => {
      const tab = this.adopt(page);
      if (!this.contexts.has(context)) return;
      // In an attached browser, a tab that opens between commands is the user's own, and keeps its place.
      if (this.task || !this.settings.overCdp)
        for (const other of this.tabs) other.isBehind ||= other !== tab && other.page.context() === context;
      if (!this.task?.managesTabs && !this.task?.expects.download && !this.serverOpensTab) {
        const index = this.tabs.indexOf(tab);
        this.note(`A new tab opened: ${page.url()}. \`browsecli tabs select ${index}\` switches to it.`);
      }
    });
    watchDialogs(this, context);
    this.polling.watch(context);
    this.journal.watch(this, context);
    this.appErrors.watch(context);
    this.dialogs.watch(context);
    this.floods.watch(context);
    releaseLoggedValues(context);
    releaseFinishedRequests(context);
  }

  private addTab(page: Page): Tab {
    removeServerListeners(page);
    const tab = new Tab(page, ++this.lastTabId);
    this.adopted.set(page, tab);
    this.allTabs.push(tab);
    if (this.contexts.has(page.context())) {
      this.current ??= tab;
      if (this.emulation.media) void tab.emulate(this.emulation.media);
      if (this.emulation.network || this.emulation.cpu) {
        const throttled = tab.cdp.then((cdp) => throttle(cdp, this.emulation));
        tab.emulated = Promise.all([tab.emulated, throttled]).then(ignore, ignore);
      }
    }
    page.on('close', () => this.removeTab(this.tabOf(page)!));
    page.on('crash', () => this.onCrash(this.tabOf(page)!));
    page.on('filechooser', (chooser) => {
      this.tabOf(page)!.chooser = chooser;
      const isThePersons = this.isWatchedLive && !this.task?.call.beginsAction;
      if (!this.task?.expects.chooser && !isThePersons)
        this.note('A file chooser is open. `browsecli file-upload FILE` answers it.');
    });
    page.on('download', (download) => {
      if (this.task?.expects.download) return;
      const about = { type: 'download', scratch: join(process.env[WORK_FOLDER_VARIABLE]!, randomUUID()) } as const;
      this.onDownload({ ...about, state: 'started', url: download.url(), name: download.suggestedFilename() });
      download.saveAs(about.scratch).then(
        () => this.onDownload({ ...about, state: 'finished' }),
        (error: unknown) => this.onDownload({ ...about, state: 'failed', why: plainMessage(error) }),
      );
    });
    return tab;
  }

  private removeTab(tab: Tab): void {
    const index = this.tabs.indexOf(tab);
    this.allTabs.splice(this.allTabs.indexOf(tab), 1);
    if (this.current !== tab) return;
    this.current = this.tabs[Math.min(index, this.tabs.length - 1)];
    if (this.task?.managesTabs) return;
    if (this.current) this.note(`The tab closed. The current one is now ${this.current.page.url()}`);
    else this.lost = 'the last tab closed';
  }

  private onCrash(tab: Tab): void {
    tab.crashed = true;
    if (tab !== this.current) {
      this.note(`The tab at ${tab.page.url()} crashed, and was closed.`);
      return void tab.page.close().catch(ignore);
    }
    this.lost = 'the tab crashed';
    this.task?.abort(new Failure('crashed', 'The tab crashed. `browsecli navigate URL` opens a new one.'));
  }
}
