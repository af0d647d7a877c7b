import { Failure } from '../system/errors';
import { checkMethod } from './http-method';

/** A route as the user gave it. */
export interface RouteRule {
  pattern: string;
  status?: number;
  body?: string;
  contentType?: string;
  headers?: string[];
  removeHeaders?: string;
  method?: string;
  delay?: number;
  abort?: boolean;
  file?: string;
  har?: string;
  times?: number;
}

export interface RouteEffect {
  /** With no response, the request goes on with its headers changed. */
  response?: { status: number; body?: string; contentType?: string; headers?: Record<string, string> };
  setHeaders: Record<string, string>;
  removeHeaders: string[];
}

/** What each option leaves no room for. Playwright replays a HAR file for all methods, and without end. */
const EXCLUDES: Partial<Record<keyof RouteRule, (keyof RouteRule)[]>> = {
  abort: ['status', 'body', 'contentType', 'headers', 'removeHeaders', 'file', 'har'],
  har: ['status', 'body', 'contentType', 'headers', 'removeHeaders', 'file', 'method', 'times'],
  file: ['body', 'removeHeaders'],
};

export function checkRule(rule: RouteRule): void {
  const given = (name: string): boolean => ![undefined, false].includes(rule[name as keyof RouteRule] as undefined);
  for (const [name, others] of Object.entries(EXCLUDES)) {
    const other = given(name) && others.find(given)?.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);
    if (other) throw new Failure('usage', `--${name} does not go with --${other}. Leave one of them out.`);
  }
  checkMethod(rule.method);
  routeEffect(rule);
}

export function routeEffect({ status, body, file, headers, removeHeaders, ...rule }: RouteRule): RouteEffect {
  const setHeaders = Object.fromEntries((headers ?? []).map(splitHeader));
  const answers = status !== undefined || body !== undefined || file !== undefined;
  // Playwright would put the type of the file's ending over a header.
  const contentType = rule.contentType ?? (file && setHeaders['content-type']);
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
