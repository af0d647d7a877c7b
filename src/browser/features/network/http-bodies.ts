import { exactJson, markIntegers, withDigitStrings } from '../../../mcp/exact-integers';
import type { Output } from '../../../protocol/outcome';
import { pickValue } from '../../../syntax/json-path';
import type { BrowserScope } from '../../command-support/scope';

const FORM = /^[\w.%[\]-]+=[^\n]*$/;
const SECRET_FIELD = /(pass(word|wd|phrase)|secret|token|api.?key)$/i;

/** Undefined for a binary body. */
export function bodyText(bytes: Buffer, contentType = ''): string | undefined {
  const charset = /charset="?([\w-]+)/i.exec(contentType)?.[1] ?? 'utf-8';
  try {
    const text = new TextDecoder(charset, { fatal: true }).decode(bytes);
    return text.includes('\0') ? undefined : text;
  } catch {
    return undefined;
  }
}

/** The value has its huge integers marked. Undefined if the text is not JSON. */
export function bodyJson(text: string | undefined): unknown {
  try {
    return text === undefined ? undefined : JSON.parse(markIntegers(text));
  } catch {
    return undefined;
  }
}

/** The fields of a JSON or form body whose names look like a credential's. */
export function credentialFields(body: string): [name: string, value: string][] {
  const fields: [string, string][] = [];
  try {
    JSON.parse(body, (name, value: unknown) => void (typeof value === 'string' && fields.push([name, value])));
  } catch {
    if (FORM.test(body)) fields.push(...new URLSearchParams(body));
  }
  return fields.filter(([name]) => SECRET_FIELD.test(name));
}

export function guessContentType(text: string | undefined, notes: string[]): string {
  if (text === undefined) return 'application/octet-stream';
  if (bodyJson(text) !== undefined) return 'application/json';
  if (/^\s*[{[]/.test(text)) notes.push('The body is not valid JSON, so it is sent as text/plain.');
  else if (FORM.test(text)) return 'application/x-www-form-urlencoded';
  return 'text/plain; charset=utf-8';
}

/** `--json` cannot hold a huge integer as a number, so it gets the digits as a string. */
export function jsonResult({ notes, invocation }: BrowserScope, marked: unknown): unknown {
  const withStrings = withDigitStrings(marked);
  const printsJson = 'argv' in invocation ? invocation.argv.includes('--json') : invocation.capture === 'json';
  if (withStrings !== undefined && printsJson) notes.push('Integers too large for JavaScript are given as strings.');
  return withStrings ?? marked;
}

export function pickedOutput(scope: BrowserScope, marked: unknown, path: string): Output {
  const value = pickValue(marked, path);
  const result = jsonResult(scope, value);
  return { result, text: typeof result === 'string' ? result : exactJson(value) };
}
