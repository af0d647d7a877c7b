import type { BrowserContext, Route } from 'playwright-core';
import { boundBacktracking } from '../../system/patterns';
import { urlPattern } from '../../syntax/url-pattern';
import { routeEffect, type RouteRule } from '../../syntax/route-rule';

/** One `route` command, which can be put on any number of contexts. */
export class ActiveRoute {
  private readonly urls: RegExp;
  private readonly handle: (route: Route) => Promise<void>;

  constructor(readonly rule: RouteRule) {
    const { response, setHeaders, removeHeaders } = routeEffect(rule);
    // Playwright matches each request against this, outside any command.
    boundBacktracking();
    this.urls = urlPattern(rule.pattern);
    this.handle = (route) => {
      if (response) return route.fulfill(response);
      const headers = { ...route.request().headers(), ...setHeaders };
      for (const name of removeHeaders) delete headers[name];
      return route.fallback({ headers });
    };
  }

  async addTo(context: BrowserContext): Promise<void> {
    await context.route(this.urls, this.handle);
  }

  removeFrom(context: BrowserContext): Promise<void> {
    return context.unroute(this.urls, this.handle);
  }
}
