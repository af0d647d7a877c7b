import type { Browser, BrowserContext, Page, Response } from 'playwright-core';
import type { Gate, Hop, Passage } from '../../protocol/hops';
import type { OriginSettings } from '../../protocol/origin-settings';
import { webOrigin } from '../../syntax/origins';
import { Failure, ignore } from '../../system/errors';
import { LaterHops, type HopRoute } from './later-hops';
import { OriginPolicy } from './origin-policy';
import { openGate } from './request-gate';
import { publishSocketRoutes, watchSockets, type SocketHost } from './socket-routes';
import { socketRulesScript } from './socket-rules';
import { dropSpeculationRules } from './speculation-rules';

const NO_GATE =
  'browsecli can check each hop of a redirect only in a Chromium or an installed Firefox, and not through --extension';

/** What the guard needs of the session. */
interface Guarded extends SocketHost {
  note(text: string): void;
}

/** Holds the browser to the policy. With no credentials, rules or routes, it does nothing in the browser. */
export class OriginGuard {
  policy = new OriginPolicy();
  /** Why the latest document was refused. */
  refusedDocument?: string;
  private fault?: Failure;
  private gate?: Gate;
  private readonly laterHops = new LaterHops();
  private readonly explained = new Set<string>();

  constructor(private readonly session: Guarded) {}

  /** Begins a session or a flow, in which no origin has been named yet. */
  async begin(browser: Browser, session?: OriginSettings, flow?: OriginSettings): Promise<void> {
    const policy = (this.policy = new OriginPolicy(session, flow));
    this.explained.clear();
    this.fault = undefined;
    this.laterHops.forget();
    if (!this.policyNeedsGate) return this.closeGate();
    if (await this.openGate(browser)) return;
    if (policy.rules.length > 0)
      throw new Failure('usage', `--allowed-origins and --blocked-origins cannot be used in this browser: ${NO_GATE}.`);
    if (!policy.sendsEverywhere)
      throw new Failure(
        'usage',
        `--header cannot be kept from other sites in this browser: ${NO_GATE}. --credentials-origin '*' sends it to every site.`,
      );
  }

  /** From now on, the route holds at each hop of a redirect, in a browser that allows it. */
  async admit(browser: Browser, route: HopRoute, { setsHeaders }: { setsHeaders: boolean }): Promise<void> {
    if (await this.openGate(browser)) return void this.laterHops.known.add(route);
    if (!setsHeaders || this.policy.sendsEverywhere) return;
    throw new Failure(
      'usage',
      `A route's --headers cannot be kept from other sites in this browser: ${NO_GATE}. A session with --credentials-origin '*' lets them follow every redirect.`,
    );
  }

  /** For when no route is left, and no request that one of them changed can still be on its way. */
  async release(): Promise<void> {
    this.laterHops.forget();
    if (!this.policyNeedsGate) await this.closeGate();
  }

  async prepare(context: BrowserContext): Promise<void> {
    const { policy } = this;
    this.laterHops.watch(context);
    watchSockets(this.session, context, (fault) => this.reportFault(fault));
    await publishSocketRoutes(this.session, [context]);
    if (policy.hasLogins) await context.setHTTPCredentials(policy.boundLogins());
    if (policy.hasHeaders && policy.sendsEverywhere) await context.setExtraHTTPHeaders(policy.headers);
    if (policy.hasHeaders || policy.hasLogins) context.on('response', (response) => this.explain(response));
    if (this.gate && this.policyNeedsGate) await context.addInitScript(dropSpeculationRules);
    if (policy.rules.length > 0) await context.addInitScript(socketRulesScript(policy));
    if (!policy.hasHeaders || policy.sendsEverywhere) return;
    for (const page of context.pages()) this.explainSockets(page);
    context.on('page', (page) => this.explainSockets(page));
  }

  /** A route has not done what it was given for. The command that is running fails with that, or else the next. */
  reportFault(fault: Failure): void {
    this.fault ??= fault;
  }

  throwFault(): void {
    const { fault } = this;
    this.fault = undefined;
    if (fault) throw fault;
  }

  /** From now on, the origin of this URL gets the credentials. */
  async name(url: string | undefined): Promise<void> {
    const { policy, session } = this;
    if (!policy.name(url) || !policy.hasLogins) return;
    await Promise.all([...session.contexts].map((context) => context.setHTTPCredentials(policy.boundLogins())));
  }

  private get policyNeedsGate(): boolean {
    return this.policy.hasHeaders || this.policy.rules.length > 0;
  }

  private async openGate(browser: Browser): Promise<boolean> {
    const note = (text: string): void => this.session.note(text);
    this.gate ??= await openGate(
      browser,
      (hop) => this.judge(hop),
      note,
      (page) => this.session.tabOf(page)?.cdp,
    ).catch(ignore);
    return this.gate !== undefined;
  }

  private async closeGate(): Promise<void> {
    const { gate } = this;
    this.gate = undefined;
    await gate?.detach();
  }

  private async judge(hop: Hop): Promise<Passage> {
    const { policy, session } = this;
    const routed = await this.laterHops.judge(hop, session.routes, policy);
    if (!('headers' in routed)) return routed;
    const refusal = policy.refusal(hop.url);
    if (refusal && hop.isDocument) this.refusedDocument = refusal;
    if (refusal) return { fails: 'BlockedByClient' };
    const own = Object.entries(policy.headersFor(hop.url)).filter(
      ([name]) => !routed.owned?.includes(name.toLowerCase()),
    );
    return { headers: { ...routed.headers, ...Object.fromEntries(own) } };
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
