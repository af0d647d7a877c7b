import { randomUUID } from 'node:crypto';
import { replaceHugeIntegers } from '../system/huge-integers';

/** Random, so that no text from a server can pose as a marked number. */
const MARK = randomUUID();
const MARKED = new RegExp(`"${MARK}(-?\\d+)"`, 'g');

/** Turns the integers that parsing would round into marked strings. Any whole line of JSON will do. */
export function markIntegers(json: string): string {
  return replaceHugeIntegers(json, (digits) => `"${MARK}${digits}"`);
}

/** The JSON of a marked value, with its integers as the server wrote them. */
export function exactJson(marked: unknown): string {
  return JSON.stringify(marked).replace(MARKED, '$1');
}

/** The value with its marked integers as strings of digits, or undefined if it has none. */
export function withDigitStrings(marked: unknown): unknown {
  const json = JSON.stringify(marked);
  return json.includes(MARK) ? JSON.parse(json.replace(MARKED, '"$1"')) : undefined;
}
