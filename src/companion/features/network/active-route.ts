import type { BrowserContext, Route } from 'playwright-core';
import { setTimeout as sleep } from 'node:timers/promises';
import type { HiddenRequests } from '../../../artifacts/har-replay';
import { WORK_FOLDER_VARIABLE } from '../../../protocol/companion';
import { Failure, ignore } from '../../../system/errors';
import { boundBacktracking } from '../../../system/patterns';
import { plainUtf8File } from '../../../system/utf8-file';
import { urlPattern } from '../../../syntax/url-pattern';
import { routeEffect, type RouteRule } from '../../../syntax/route-rule';
import { pageOf } from '../../journal/requests';
import type { HopRoute } from '../../origins/later-hops';
import type { Answer, HeaderChanges, Hop, Passage } from '../../../protocol/hops';
import { publishSocketRoutes } from '../../origins/socket-routes';
import { plainMessage } from '../../playwright/errors';
import { lookUpInHar } from '../../playwright/har-lookup';
import type { Mock, Session } from '../../session/session';
import { mockAnswer, readableBy } from './mock-answer';

export class ActiveRoute implements Mock, HopRoute {
  left?: number;
  private readonly urls: RegExp;
  /** The URLs of the first hops that it took and the gate has not seen yet, if it takes only so many. */
  private readonly taken: string[] = [];
  private hidden?: Promise<HiddenRequests>;
  private harFile?: string;

  constructor(
    readonly rule: RouteRule,
    private readonly session: Session,
  ) {
    // Playwright matches each request against this, outside any command.
    boundBacktracking();
    this.urls = urlPattern(rule.pattern);
    this.left = rule.times;
  }

  async addTo(context: BrowserContext): Promise<void> {
    const { har } = this.rule;
    // The route that is added last is asked first.
    if (har) {
      await context.route(this.urls, (route) => {
        this.noteMiss(route.request().method(), route.request().url());
        return route.abort().catch(ignore);
      });
      const file = har.endsWith('.zip') ? har : plainUtf8File(har, process.env[WORK_FOLDER_VARIABLE]!);
      this.harFile = file;
      await context.routeFromHAR(file, { url: this.urls, notFound: 'fallback' });
      this.hidden ??= import('../../../artifacts/har-replay').then(({ readHiddenRequests }) =>
        readHiddenRequests(file),
      );
      const hidden = await this.hidden;
      if (!hidden.isEmpty) await context.route(this.urls, (route) => this.asRecorded(route, hidden));
    }
    await context.route(this.urls, this.handle);
  }

  removeFrom(context: BrowserContext): Promise<void> {
    // Playwright does not give out its handler for a HAR file. Routes with one pattern always go together.
    return context.unroute(this.urls, this.rule.har ? undefined : this.handle);
  }

  atFirstHop(method: string, url: string): HeaderChanges | undefined {
    const { har, abort } = this.rule;
    if (har || abort || routeEffect(this.rule).response || !this.takes(method) || !this.urls.test(url))
      return undefined;
    if (this.left === undefined) return this.changes();
    if (!this.taken.includes(url)) return undefined;
    this.taken.splice(this.taken.indexOf(url), 1);
    return this.changes();
  }

  async atLaterHop(hop: Hop): Promise<Passage | undefined> {
    if (!this.urls.test(hop.url) || !this.take(hop.method)) return undefined;
    await this.holdBack();
    const { abort, har, file } = this.rule;
    const { response } = routeEffect(this.rule);
    if (abort) return { fails: 'Failed' };
    if (!response && !har) return { headers: this.changes() };
    const answer = await (response ? mockAnswer(response, file) : this.recorded(hop)).catch((error: unknown) =>
      this.reportFault(hop.method, hop.url, error),
    );
    return answer ? { answer: readableBy(hop, answer) } : { fails: 'Failed' };
  }

  private takes(method: string): boolean {
    return (this.rule.method ?? method).toUpperCase() === method.toUpperCase();
  }

  /** Counts a request to one of its URLs, and gives whether that is for this route. */
  private take(method: string): boolean {
    if (!this.takes(method) || this.left === 0) return false;
    if (this.left === undefined) return true;
    this.left--;
    publishSocketRoutes(this.session).catch(ignore);
    return true;
  }

  private async holdBack(): Promise<void> {
    if (this.rule.delay) await sleep(this.rule.delay, undefined, { ref: false });
  }

  private readonly handle = async (route: Route): Promise<void> => {
    const [method, url] = [route.request().method(), route.request().url()];
    if (!this.take(method)) return route.fallback();
    if (this.left !== undefined) this.taken.push(url);
    await this.holdBack();
    // Sending the request on would let the real server answer in a mock's place.
    await this.answer(route).catch((error: unknown) => {
      if (!pageOf(route.request())?.isClosed()) this.reportFault(method, url, error);
      return route.abort().catch(ignore);
    });
  };

  private changes(): HeaderChanges {
    const { setHeaders, removeHeaders } = routeEffect(this.rule);
    return { ...setHeaders, ...Object.fromEntries(removeHeaders.map((name) => [name, undefined])) };
  }

  private async recorded({ method, url, headers, body = '' }: Hop): Promise<Answer | undefined> {
    const asked = (await this.hidden)?.find({ method, url, body }) ?? { url, body };
    const answer = await lookUpInHar([...this.session.contexts][0]!, this.harFile!, {
      method,
      url: asked.url,
      headers: Object.entries(headers).map(([name, value]) => ({ name, value })),
      postData: asked.body ? Buffer.from(asked.body) : undefined,
    });
    if (!answer) this.noteMiss(method, url);
    return answer;
  }

  /** Playwright looks a request up by its exact URL and body, so it is shown the ones with the secrets hidden. */
  private asRecorded(route: Route, hidden: HiddenRequests): Promise<void> {
    const request = route.request();
    const recorded = hidden.find({ method: request.method(), url: request.url(), body: request.postData() ?? '' });
    // Outside the pattern, no route would keep it from the real server.
    if (!recorded || !this.urls.test(recorded.url)) return route.fallback();
    return route.fallback({ url: recorded.url, postData: recorded.body || undefined });
  }

  private answer(route: Route): Promise<void> {
    const { response } = routeEffect(this.rule);
    if (this.rule.abort) return route.abort();
    if (response) return route.fulfill({ ...response, path: this.rule.file });
    const changes = this.changes();
    if (Object.keys(changes).length === 0) return route.fallback();
    const all = Object.entries({ ...route.request().headers(), ...changes });
    return route.fallback({
      headers: Object.fromEntries(all.filter((header): header is [string, string] => header[1] !== undefined)),
    });
  }

  private noteMiss(method: string, url: string): void {
    if (url.endsWith('/favicon.ico')) return;
    this.session.note(`${method} ${url} was made to fail: ${this.rule.har} has no answer to it.`);
  }

  /** The page now shows what it does when the network is down, which nobody asked for. */
  private reportFault(method: string, url: string, error: unknown): undefined {
    const what = `The route ${this.rule.pattern} could not answer ${method} ${url}`;
    this.session.origins.reportFault(
      new Failure('network', `${what}, so the request was made to fail: ${plainMessage(error)}.`),
    );
  }
}
