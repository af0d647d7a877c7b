import { bodySecrets, headerSecrets, isCookieHeader, isCredentialHeader } from './credentials';
import { mapCookies, urlSecrets, type Pair } from './credentials';
import { bodyKind, hideInBody } from './hide-body';
import { isLoginCookie, isSecretCookie, type Named } from './secret-names';
import { markerOf, type Secrets } from './secrets';

export interface Body {
  mimeType?: string;
  text?: string;
  encoding?: string;
  params?: Pair[];
  /** In a trace, the body is a file of the zip. */
  _file?: string;
}

interface Message {
  headers: Pair[];
  cookies: (Pair & { httpOnly?: boolean })[];
}

export interface SocketFrame {
  type: string;
  opcode: number;
  data: string;
}

/** One request with its answer, as a HAR file and a trace both have it. */
export interface HarEntry {
  startedDateTime: string;
  request: Message & { method: string; url: string; queryString: Pair[]; postData?: Body };
  response: Message & { content: Body; statusText: string; redirectURL: string; _failureText?: string };
  _webSocketMessages?: SocketFrame[];
  _resourceType?: string;
}

const BINARY_FRAME = 2;
/** The browser and the viewer act on these, and a password such as "text" or "html" is no reason to spoil them. */
const TECHNICAL_HEADER = /^(content-(type|length|encoding)|transfer-encoding|accept.*|date)$/i;

function searchable({ text = '', encoding, mimeType }: Body = {}): string {
  if (['media', 'code'].includes(bodyKind(mimeType))) return '';
  return encoding === 'base64' ? Buffer.from(text, 'base64').toString() : text;
}

function bodyOf({ data, opcode }: SocketFrame): Body {
  return { text: data, encoding: opcode === BINARY_FRAME ? 'base64' : undefined };
}

export function frameSecrets(frame: SocketFrame): Named[] {
  return bodySecrets(searchable(bodyOf(frame)), frame.type === 'send');
}

export function entrySecrets({ request, response, _webSocketMessages: frames = [] }: HarEntry): Named[] {
  return [
    ...[...response.headers, ...request.headers].flatMap(headerSecrets),
    ...bodySecrets(searchable(request.postData), true),
    ...bodySecrets(searchable(response.content)),
    ...urlSecrets(request.url),
    ...frames.flatMap(frameSecrets),
  ];
}

function hideBody(body: Body | undefined, secrets: Secrets): void {
  if (body?.params) body.params = body.params.map((param) => hiddenPair(param, secrets));
  const kind = bodyKind(body?.mimeType);
  if (!body?.text || kind === 'media') return;
  body.text =
    body.encoding === 'base64'
      ? btoa(hideInBody(atob(body.text), kind, secrets))
      : hideInBody(body.text, kind, secrets);
}

function hiddenPair(pair: Pair, secrets: Secrets): Pair {
  const value = secrets.withoutUrlParameters(`?${pair.name}=x`).endsWith('=x') ? pair.value : '[redacted]';
  return {
    ...pair,
    name: hideInBody(`${pair.name}=`, 'other', secrets).slice(0, -1),
    value: secrets.redact(value ?? ''),
  };
}

/** A setting that the page's script can read is left to it, since a replay sets the cookie again. */
export function hiddenCookie({ name, value }: Pair, isForScripts: boolean, secrets: Secrets): string {
  if (value === '' || (isForScripts && !isLoginCookie(name) && !isSecretCookie(name, value)))
    return secrets.redact(value);
  return markerOf(secrets.nameOf(value) ?? `COOKIE_${name.toUpperCase()}`);
}

export function hiddenHeader(header: Pair, secrets: Secrets): string {
  const { name, value } = header;
  if (isCookieHeader(name))
    return mapCookies(header, (cookie, attributes) =>
      hiddenCookie(cookie, /^set-/i.test(name) && !/;\s*httponly/i.test(attributes), secrets),
    );
  if (isCredentialHeader(header)) return markerOf(secrets.nameOf(value) ?? name.toUpperCase());
  return TECHNICAL_HEADER.test(name)
    ? value
    : /^(location|referer)$/i.test(name)
      ? hiddenUrl(value, secrets)
      : secrets.redact(value);
}

/** It stays a URL: a marker cannot stand before the host, and the browser sends no login there anyway. */
export function hiddenUrl(url: string, secrets: Secrets): string {
  const [, scheme = '', host = '', rest = url] = /^(https?:\/\/|wss?:\/\/)(?:[^/?#]*@)?([^/?#]*)(.*)$/s.exec(url) ?? [];
  return scheme + host + secrets.redact(rest);
}

export function hideInEntry(entry: HarEntry, secrets: Secrets): void {
  const { request, response } = entry;
  for (const message of [request, response]) {
    for (const header of message.headers) header.value = hiddenHeader(header, secrets);
    for (const cookie of message.cookies)
      cookie.value = hiddenCookie(cookie, message === response && !cookie.httpOnly, secrets);
  }
  request.url = hiddenUrl(request.url, secrets);
  request.queryString = request.queryString.map((pair) => hiddenPair(pair, secrets));
  response.redirectURL = hiddenUrl(response.redirectURL, secrets);
  response.statusText = secrets.redact(response.statusText);
  response._failureText &&= secrets.redact(response._failureText);
  hideBody(request.postData, secrets);
  hideBody(response.content, secrets);
  for (const frame of entry._webSocketMessages ?? []) hideInFrame(frame, secrets);
}

export function hideInFrame(frame: SocketFrame, secrets: Secrets): void {
  const body = bodyOf(frame);
  hideBody(body, secrets);
  frame.data = body.text!;
}
