import { decoded, isCredential, isDistinctive, isSecretCookie, urlPasswords, type Named } from './secret-names';

export interface Pair {
  name: string;
  value: string;
}

/** These name a scheme or list other headers. */
const NO_CREDENTIAL = /authenticate$|^access-control-|^sec-/i;
const JSON_FIELD = /"([\w.$-]{2,60})"\s*:\s*(?:\[\s*|\{\s*"value"\s*:\s*)?(?=("(?:[^"\\\n]|\\.){4,8000}"))/g;
const PARAMETER = /(?:^|[?&#])([\w.%[\]-]{2,60})=([^&#\s"'<>]{4,8000})/g;
const MULTIPART_FIELD = /; name="([^"\r\n]+)"\r\n\r\n([^\r\n]{4,8000})\r\n--/g;
const JWT = /\beyJ[\w-]{8,8000}\.eyJ[\w-]{8,8000}\.[\w-]{8,2000}/g;

export function isCredentialHeader({ name, value }: Pair): boolean {
  return !NO_CREDENTIAL.test(name) && isCredential(name, value);
}

export function cookieSecrets({ name, value }: Pair): Named[] {
  const bare = value.replace(/^"(.*)"$/, '$1');
  if (!isSecretCookie(name, bare)) return [];
  return [decoded(bare), bare].map((spelling) => [`COOKIE_${name}`, spelling]);
}

/** Gives a Cookie or Set-Cookie header with each value replaced by what `change` makes of it. */
export function mapCookies({ name, value }: Pair, change: (cookie: Pair, attributes: string) => string): string {
  const pattern = /^set-/i.test(name) ? /^([^=;\n]*=)([^;\n]*)(.*)/gm : /([^=;]*=)([^;]*)()/g;
  return value.replace(
    pattern,
    (_, start: string, own: string, rest: string) =>
      start + change({ name: start.slice(0, -1).trim(), value: own }, rest) + rest,
  );
}

export function isCookieHeader(name: string): boolean {
  return /^(set-)?cookie$/i.test(name);
}

export function headerSecrets(header: Pair): Named[] {
  const { name, value } = header;
  if (!isCookieHeader(name)) {
    if (!isCredentialHeader(header)) return urlSecrets(value);
    return isDistinctive(value.split(' ').at(-1)!) ? [[name, value]] : [];
  }
  const found: Named[] = [];
  mapCookies(header, (cookie) => (found.push(...cookieSecrets(cookie)), ''));
  return found;
}

/** A text of the site may be a label, as in `"password": "Password"`. What was `sent` under such a name is meant. */
function fieldSecrets(name: string, value: string, sent = false): Named[] {
  return isCredential(name, value) && (isDistinctive(value) || (sent && /pass|pwd/i.test(name))) ? [[name, value]] : [];
}

function parameterSecrets(text: string, sent?: boolean): Named[] {
  return [...text.matchAll(PARAMETER)].flatMap(([, name, value]) =>
    fieldSecrets(decoded(name!), decoded(value!.replace(/\+/g, sent ? ' ' : '+')), sent),
  );
}

export function urlSecrets(url: string): Named[] {
  return [...urlPasswords(url), ...parameterSecrets(url)];
}

/** Of an `<input>` or a `<meta>`. */
export function elementSecrets({ type, name = '', value, content }: Record<string, string | undefined>): Named[] {
  if (type?.toLowerCase() === 'password') return value ? [['PASSWORD', value]] : [];
  return fieldSecrets(name, value ?? content ?? '');
}

const CHARACTERS: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

function attributesOf(tag: string): Record<string, string> {
  const unescaped = (text: string): string =>
    text.replace(/&(?:#(x[\da-f]{1,5}|\d{1,6})|(amp|lt|gt|quot|apos));/gi, (whole, code?: string, name?: string) =>
      code ? String.fromCodePoint(Number(`0${code}`)) : (CHARACTERS[name!] ?? whole),
    );
  const attributes = [...tag.matchAll(/\s([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/g)];
  return Object.fromEntries(attributes.map(([, name, a, b, c]) => [name!.toLowerCase(), unescaped(a ?? b ?? c!)]));
}

function stringOf(literal: string): string {
  try {
    return JSON.parse(literal) as string;
  } catch {
    return literal.slice(1, -1);
  }
}

/** Goes by patterns and not by a parser, so that it reads any piece of a body, an event stream and JSON within HTML. */
export function bodySecrets(text: string, sent = false): Named[] {
  const tags = text.match(/<(?:input|meta)\s(?:"[^"]{0,8000}"|'[^']{0,8000}'|[^<>"']){1,2000}>/gi) ?? [];
  // JSON may be a string within JSON, or the value of an attribute.
  const inner = /\\":|&quot;:/.test(text) ? text.replace(/\\(["\\])/g, '$1').replaceAll('&quot;', '"') : '';
  return [
    ...[...text.matchAll(JSON_FIELD), ...inner.matchAll(JSON_FIELD)].flatMap(([, name, value]) =>
      fieldSecrets(name!, stringOf(value!), sent),
    ),
    ...[...text.matchAll(MULTIPART_FIELD)].flatMap(([, name, value]) => fieldSecrets(name!, value!, sent)),
    ...parameterSecrets(text, sent),
    ...tags.flatMap((tag) => elementSecrets(attributesOf(tag))),
    ...(text.match(JWT) ?? []).map((token): Named => ['JWT', token]),
  ];
}
