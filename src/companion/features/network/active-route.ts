import type { BrowserContext, Route } from 'playwright-core';
import { setTimeout as sleep } from 'node:timers/promises';
import type { HiddenRequests } from '../../../artifacts/har-replay';
import { WORK_FOLDER_VARIABLE } from '../../../protocol/companion';
import { ignore } from '../../../system/errors';
import { boundBacktracking } from '../../../system/patterns';
import { plainUtf8File } from '../../../system/utf8-file';
import { urlPattern } from '../../../syntax/url-pattern';
import { routeEffect, type RouteRule } from '../../../syntax/route-rule';
import { plainMessage } from '../../playwright/errors';
import type { Mock } from '../../session/session';

export class ActiveRoute implements Mock {
  left?: number;
  private readonly urls: RegExp;
  /** The URLs that it took, if it takes only so many. */
  private readonly taken = new Set<string>();
  private hidden?: Promise<HiddenRequests>;

  constructor(
    readonly rule: RouteRule,
    private readonly note: (text: string) => void,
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
      await context.route(this.urls, (route) => this.fail(route, `${har} has no answer to it`));
      const file = har.endsWith('.zip') ? har : plainUtf8File(har, process.env[WORK_FOLDER_VARIABLE]!);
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

  /** The request headers that it sets or removes, which the session's own must then leave alone. */
  changedHeaders(method: string, url: string): string[] {
    const { response, setHeaders, removeHeaders } = routeEffect(this.rule);
    const applies = this.left === undefined ? this.takes(method) && this.urls.test(url) : this.taken.delete(url);
    return applies && !response ? [...Object.keys(setHeaders), ...removeHeaders] : [];
  }

  private takes(method: string): boolean {
    return (this.rule.method ?? method).toUpperCase() === method.toUpperCase();
  }

  private readonly handle = async (route: Route): Promise<void> => {
    const { delay } = this.rule;
    if (!this.takes(route.request().method()) || this.left === 0) return route.fallback();
    if (this.left !== undefined) {
      this.left--;
      this.taken.add(route.request().url());
    }
    if (delay) await sleep(delay, undefined, { ref: false });
    await this.answer(route).catch((error: unknown) => this.fail(route, plainMessage(error)));
  };

  /** Playwright looks a request up by its exact URL and body, so it is shown the ones with the secrets hidden. */
  private asRecorded(route: Route, hidden: HiddenRequests): Promise<void> {
    const request = route.request();
    const recorded = hidden.find({ method: request.method(), url: request.url(), body: request.postData() ?? '' });
    // Outside the pattern, no route would keep it from the real server.
    if (!recorded || !this.urls.test(recorded.url)) return route.fallback();
    return route.fallback({ url: recorded.url, postData: recorded.body || undefined });
  }

  private answer(route: Route): Promise<void> {
    const { response, setHeaders, removeHeaders } = routeEffect(this.rule);
    if (this.rule.abort) return route.abort();
    if (response) return route.fulfill({ ...response, path: this.rule.file });
    if (!this.rule.headers && removeHeaders.length === 0) return route.fallback();
    const headers = { ...route.request().headers(), ...setHeaders };
    for (const name of removeHeaders) delete headers[name];
    return route.fallback({ headers });
  }

  /** Sending the request on would let the real server answer in a mock's place. */
  private async fail(route: Route, why: string): Promise<void> {
    const request = route.request();
    if (request.url().endsWith('/favicon.ico')) return route.abort().catch(ignore);
    await route.abort().then(() => this.note(`${request.method()} ${request.url()} was made to fail: ${why}.`), ignore);
  }
}
