import { Failure } from '../system/errors';

/** A route as the user gave it. */
export interface RouteRule {
  pattern: string;
  status?: number;
  body?: string;
  contentType?: string;
  headers?: string[];
  removeHeaders?: string;
}

export interface RouteEffect {
  /** With no response, the request goes on with its headers changed. */
  response?: { status: number; body?: string; contentType?: string; headers?: Record<string, string> };
  setHeaders: Record<string, string>;
  removeHeaders: string[];
}

export function routeEffect({ status, body, contentType, headers, removeHeaders }: RouteRule): RouteEffect {
  const setHeaders = Object.fromEntries((headers ?? []).map(splitHeader));
  const answers = status !== undefined || body !== undefined;
  return {
    response: answers ? { status: status ?? 200, body, contentType, headers: headers && setHeaders } : undefined,
    setHeaders,
    removeHeaders: removeHeaders?.split(',').map((name) => name.trim().toLowerCase()) ?? [],
  };
}

function splitHeader(line: string): [string, string] {
  const colon = line.indexOf(':');
  if (colon < 1) throw new Failure('tool-error', `Write the header ${JSON.stringify(line)} as 'Name: value'.`);
  return [line.slice(0, colon).trim().toLowerCase(), line.slice(colon + 1).trim()];
}
