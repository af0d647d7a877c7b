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

/** The browser sets these on a request by itself, and drops a change to them without a word. */
const BROWSERS_OWN =
  /^(accept-(charset|encoding)|access-control-request-(headers|method)|connection|content-length|cookie|date|dnt|expect|host|keep-alive|origin|referer|set-cookie|te|trailer|transfer-encoding|upgrade|via|(proxy|sec)-.*)$/;

export function checkRule(rule: RouteRule): void {
  const given = (name: string): boolean => ![undefined, false].includes(rule[name as keyof RouteRule] as undefined);
  for (const [name, others] of Object.entries(EXCLUDES)) {
    const other = given(name) && others.find(given)?.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);
    if (other) throw new Failure('usage', `--${name} does not go with --${other}. Leave one of them out.`);
  }
  checkMethod(rule.method);
  const { response, setHeaders, removeHeaders } = routeEffect(rule);
  const changed = response ? [] : [...Object.keys(setHeaders), ...removeHeaders];
  const fixed = changed.find((name) => BROWSERS_OWN.test(name));
  if (fixed) {
    const instead =
      fixed === 'cookie' ? '`cookie-set` and `cookie-delete` change it' : '`request --header` can send it';
    throw new Failure('usage', `A route cannot change the header ${fixed}, which the browser sets itself. ${instead}.`);
  }
  if (response && !(Number.isInteger(response.status) && response.status >= 200 && response.status <= 999))
    throw new Failure('usage', `No answer can have the status ${response.status}. Give one such as 200 or 503.`);
  if (/^wss?:/i.test(rule.pattern) && (!refusesSockets(rule) || rule.delay))
    throw new Failure('usage', 'A route can only refuse a WebSocket, and at once. Give --abort.');
}

/** A mock's answer is no handshake, so it refuses a WebSocket as `--abort` does. */
export function refusesSockets(rule: RouteRule): boolean {
  return Boolean(rule.abort || routeEffect(rule).response) && (rule.method ?? 'GET').toUpperCase() === 'GET';
}

export function routeEffect({ status, body, file, headers, removeHeaders, ...rule }: RouteRule): RouteEffect {
  const setHeaders = joinHeaders((headers ?? []).map(splitHeader));
  const answers = status !== undefined || body !== undefined || file !== undefined;
  // Playwright would put the type of the file's ending over a header.
  const contentType = rule.contentType ?? (file && setHeaders['content-type']);
  return {
    response: answers ? { status: status ?? 200, body, contentType, headers: headers && setHeaders } : undefined,
    setHeaders,
    removeHeaders: removeHeaders?.split(',').map((name) => name.trim().toLowerCase()) ?? [],
  };
}

/** Cookies cannot be joined with commas, so Playwright takes them as the lines of one value. */
function joinHeaders(headers: [string, string][]): Record<string, string> {
  const joined = new Map<string, string>();
  for (const [name, value] of headers)
    joined.set(name, joined.has(name) ? joined.get(name) + (name === 'set-cookie' ? '\n' : ', ') + value : value);
  return Object.fromEntries(joined);
}

function splitHeader(line: string): [string, string] {
  const colon = line.indexOf(':');
  if (!/^\s*[\w!#$%&'*+.^`|~-]+\s*:[^\0\r\n]*$/.test(line.trimEnd()))
    throw new Failure('tool-error', `Write the header ${JSON.stringify(line)} as 'Name: value'.`);
  return [line.slice(0, colon).trim().toLowerCase(), line.slice(colon + 1).trim()];
}
