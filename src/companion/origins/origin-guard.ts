import type { Browser, BrowserContext, CDPSession, Page, Response } from 'playwright-core';
import type { OriginSettings } from '../../protocol/origin-settings';
import { webOrigin } from '../../syntax/origins';
import { Failure, ignore } from '../../system/errors';
import { OriginPolicy } from './origin-policy';
import { openGate, type Hop, type Passage } from './request-gate';
import { socketRulesScript } from './socket-rules';
import { dropSpeculationRules } from './speculation-rules';

/** What the guard needs of the session. */
interface Guarded {
  readonly contexts: Set<BrowserContext>;
  readonly routes: { changedHeaders(method: string, url: string): string[] }[];
  note(text: string): void;
}

/** Holds the browser to the policy. With no credentials and no rules, it does nothing in the browser. */
export class OriginGuard {
  policy = new OriginPolicy();
  /** Why the latest document was refused. */
  refusedDocument?: string;
  private gate?: CDPSession;
  private readonly explained = new Set<string>();

  constructor(private readonly session: Guarded) {}

  /** Begins a session or a flow, in which no origin has been named yet. */
  async begin(browser: Browser, session?: OriginSettings, flow?: OriginSettings): Promise<void> {
    const policy = (this.policy = new OriginPolicy(session, flow));
    this.explained.clear();
    if (!policy.hasHeaders && policy.rules.length === 0) {
      await this.gate?.detach();
      return void (this.gate = undefined);
    }
    const note = (text: string): void => this.session.note(text);
    this.gate ??= await openGate(browser, (hop) => this.judge(hop), note).catch(ignore);
    if (this.gate) return;
    const why =
      'browsecli can check each hop of a redirect only in Chromium, Chrome and Edge, and not through --extension';
    if (policy.rules.length > 0)
      throw new Failure('usage', `--allowed-origins and --blocked-origins cannot be used in this browser: ${why}.`);
    if (!policy.sendsEverywhere)
      throw new Failure(
        'usage',
        `--header cannot be kept from other sites in this browser: ${why}. --credentials-origin '*' sends it to every site.`,
      );
  }

  async prepare(context: BrowserContext): Promise<void> {
    const { policy } = this;
    if (policy.hasLogins) await context.setHTTPCredentials(policy.boundLogins());
    if (policy.hasHeaders && policy.sendsEverywhere) await context.setExtraHTTPHeaders(policy.headers);
    if (policy.hasHeaders || policy.hasLogins) context.on('response', (response) => this.explain(response));
    if (this.gate) await context.addInitScript(dropSpeculationRules);
    if (policy.rules.length > 0) await context.addInitScript(socketRulesScript(policy));
    if (!policy.hasHeaders || policy.sendsEverywhere) return;
    for (const page of context.pages()) this.explainSockets(page);
    context.on('page', (page) => this.explainSockets(page));
  }

  /** From now on, the origin of this URL gets the credentials. */
  async name(url: string | undefined): Promise<void> {
    const { policy, session } = this;
    if (!policy.name(url) || !policy.hasLogins) return;
    await Promise.all([...session.contexts].map((context) => context.setHTTPCredentials(policy.boundLogins())));
  }

  private judge({ url, method, isDocument }: Hop): Passage {
    const refusal = this.policy.refusal(url);
    if (refusal && isDocument) this.refusedDocument = refusal;
    if (refusal) return 'refuse';
    const routed = this.session.routes.flatMap((route) => route.changedHeaders(method, url));
    const headers = Object.entries(this.policy.headersFor(url));
    return Object.fromEntries(headers.filter(([name]) => !routed.includes(name.toLowerCase())));
  }

  private explainSockets(page: Page): void {
    page.on('websocket', (socket) =>
      socket.on('socketerror', (error) => {
        if (!/40[13]|Authentication/.test(error) || !this.policy.trusts(socket.url())) return;
        this.session.note(
          `The WebSocket ${socket.url()} was refused, and was not sent --header: the browser can add a header to all sockets or to none. --credentials-origin '*' sends it to every origin.`,
        );
      }),
    );
  }

  /** A third party that a page polls is mentioned only once. */
  private explain(response: Response): void {
    const text = this.policy.heldBack(response.url(), response.status());
    if (!text) return;
    const origin = webOrigin(response.url())!;
    if (response.request().isNavigationRequest() || !this.explained.has(origin)) this.session.note(text);
    this.explained.add(origin);
  }
}
