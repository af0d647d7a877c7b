import type { Request } from 'playwright-core';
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
