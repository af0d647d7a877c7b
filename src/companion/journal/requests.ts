import type { Page, Request } from 'playwright-core';
import type { RequestInfo } from '../../protocol/effects';

export function describeRequest(index: number, request: Request): RequestInfo {
  const { responseEnd } = request.timing();
  return {
    index,
    method: request.method(),
    url: request.url(),
    type: request.resourceType(),
    status: request.existingResponse()?.status() ?? null,
    failure: request.failure()?.errorText ?? null,
    durationMs: responseEnd < 0 ? null : Math.round(responseEnd),
  };
}

/** Requests of service workers, and the first one of a popup, have no page. */
export function pageOf(request: Request): Page | undefined {
  try {
    return request.frame().page();
  } catch {
    return undefined;
  }
}

export function isMainDocument(request: Request, page: Page): boolean {
  return request.isNavigationRequest() && pageOf(request) === page && request.frame() === page.mainFrame();
}
