import type { BrowserContext, Page, Request, Response, WebError } from 'playwright-core';
import type { AppError } from '../../protocol/app-errors';
import { LIMITS } from '../../protocol/limits';
import { framesIn } from '../../syntax/stack';
import { ignore } from '../../system/errors';
import { within } from '../../system/time';
import { callIn } from '../page-calls/page-code';
import { wasMocked } from '../playwright/bidi-network';
import type { Opened } from './opened';
import { pageOf } from './requests';

const LONGEST_URL = 2000;

interface AppHost {
  journal: { opened: Opened };
  task?: { expects: { navigation: boolean } };
  intercepts: boolean;
}

interface Entry extends Omit<AppError, 'isOlder'> {
  /** Stands for the action during or after which it happened. */
  action: Opened;
  /** For an uncaught error: the scripts on its stack, and the page. */
  sources?: { scripts: string[] | Promise<string[]>; page: string };
  isMocked?: Promise<boolean>;
}

/** The first request of a popup has no page yet. */
function isTopDocument(request: Request): boolean {
  return request.isNavigationRequest() && (!pageOf(request) || !request.frame().parentFrame());
}

/** Undefined for what comes from no server: a file, inline data, or code that a bundler evaluates. */
function hostOf(url: string): string | undefined {
  const address = url.replace(/^blob:/, '');
  if (!/^(https?|[a-z]+-extension):/.test(address) || !URL.canParse(address)) return undefined;
  return new URL(address).host.replace(/^www\./, '');
}

/** For an error with neither a stack nor a place, as when the browser denies a frame its storage. */
async function scriptsThatThrew(page: Page | null, message: string): Promise<string[]> {
  const asking = (page?.frames() ?? []).map(async (frame) => {
    const thrown = await within(LIMITS.frameLookMs, callIn(frame, 'thrownErrors').catch(ignore));
    return Array.isArray(thrown) ? thrown.flatMap((each) => (each.message.includes(message) ? each.url : [])) : [];
  });
  return (await Promise.all(asking)).flat();
}

/** The error pages that tabs have landed on and the errors that scripts have left uncaught, until a test asks. */
export class AppErrors {
  private entries: Entry[] = [];
  /** The hosts that commands have navigated to. A redirect or a link may lead to a third party. */
  private readonly hosts = new Set<string | undefined>();
  private lastNavigation?: AppHost['task'];

  constructor(private readonly session: AppHost) {}

  watch(context: BrowserContext): void {
    const { session } = this;
    context.on('weberror', (failure) => this.onUncaught(failure));
    context.on('request', (request) => {
      const { task } = session;
      if (!task?.expects.navigation || task === this.lastNavigation || !isTopDocument(request)) return;
      this.lastNavigation = task;
      this.hosts.add(hostOf(request.url()));
    });
    context.on('response', (response) => this.onResponse(response, session.intercepts));
  }

  /** Gives those that are the app's own, and forgets all. */
  async take(baseUrl = ''): Promise<AppError[]> {
    const entries = this.entries.splice(0);
    const hosts = [...this.hosts, hostOf(baseUrl)];
    const isOwn = (host: string | undefined): boolean =>
      host === undefined || hosts.some((own) => host === own || host.endsWith(`.${own}`));
    const own: AppError[] = [];
    for (const { text, document, action, sources, isMocked } of entries) {
      // A library from elsewhere that throws in a call of the app's has broken the app's script.
      const served = (await sources?.scripts)?.flatMap((url) => hostOf(url) ?? []) ?? [];
      const counts = sources ? (served.length > 0 ? served : [hostOf(sources.page)]).some(isOwn) : !(await isMocked);
      if (counts) own.push({ text, document, isOlder: action !== this.session.journal.opened });
    }
    return own;
  }

  private onUncaught(failure: WebError): void {
    const { name, message, stack = '' } = failure.error();
    const page = failure.page()?.url() ?? '';
    const frames = framesIn(stack.replace(message, '').slice(0, LIMITS.messageCharacters));
    // A thrown value that is no Error has a place but no stack.
    const known = (frames.length > 0 ? frames : [failure.location()]).flatMap(({ url }) => url || []);
    const scripts = known.length > 0 ? known : scriptsThatThrew(failure.page(), message);
    const text = `uncaught ${name && `${name}: `}${message.slice(0, LIMITS.messageCharacters)} (${page.slice(0, LONGEST_URL)})`;
    this.add({ text, sources: { scripts, page } });
  }

  private onResponse(response: Response, intercepts: boolean): void {
    const [url, status, request] = [response.url(), response.status(), response.request()];
    if (status < 500 || !isTopDocument(request)) return;
    const mayBeMocked = intercepts && !response.fromServiceWorker();
    const isMocked = mayBeMocked ? wasMocked(response) : undefined;
    this.add({ text: `HTTP ${status}: ${request.method()} ${url}`, document: { url, status }, isMocked });
  }

  private add(entry: Omit<Entry, 'action'>): void {
    const { opened } = this.session.journal;
    // A script that throws on every frame must not push the others out.
    if (this.entries.some(({ text, action }) => text === entry.text && action === opened)) return;
    if (this.entries.push({ ...entry, action: opened }) > LIMITS.problems) this.entries.shift();
  }
}
