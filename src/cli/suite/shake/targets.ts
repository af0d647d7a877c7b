// Turns the requests of one run into patterns that will match those of the next.
import type { RequestInfo } from '../../../protocol/effects';
import { urlPattern } from '../../../syntax/url-pattern';

/** Nobody waits for these, or no route can hold them. */
const LEFT_ALONE = ['websocket', 'eventsource', 'ping', 'media', 'texttrack', 'manifest'];
const HIDDEN = /\[(secret:\w+|redacted)\]/g;
/** A longer path or query is cut, to keep the printed line readable. */
const LONGEST_PATTERN = 200;

export interface Sent extends Pick<RequestInfo, 'method' | 'url' | 'type' | 'durationMs'> {
  /** Counts the steps that ran, from 0. */
  step: number;
}

export interface Target {
  method: string;
  pattern: string;
  /** All that a route with this pattern would take, in their order. */
  requests: Sent[];
}

export function hiddenAsWildcards(pattern: string): string {
  return pattern.replace(HIDDEN, '**');
}

/** The origin is left out, since a port may differ from run to run. */
function addressOf(url: string): string {
  return url.replace(/^\w+:\/\/[^/]*|#.*$/g, '');
}

/** The words and, at the odd places, the marks between them. */
function wordsOf(address: string): string[] {
  return address.split(/([/?&=])/);
}

/** `others` are the addresses that only another run asked for. What differs from the nearest is an id, a time or the like. */
function changingWords(words: string[], others: string[][]): number[] {
  const [nearest] = others
    .filter((other) => other.length === words.length)
    .map((other) => [...words.keys()].filter((at) => other[at] !== words[at]))
    .filter((places) => places.every((at) => at % 2 === 0))
    .sort((one, other) => one.length - other.length);
  return nearest ?? [];
}

function globOf(address: string, others: string[][]): string {
  const words = wordsOf(address);
  const changing = changingWords(words, others);
  const glob = words.map((word, at) => (changing.includes(at) ? '*' : word.replace(/[*{}\\]/g, '\\$&'))).join('');
  const whole = hiddenAsWildcards(glob);
  return whole.length > LONGEST_PATTERN ? `${whole.slice(0, LONGEST_PATTERN).replace(/\\+$/, '')}**` : whole;
}

/** `again` are the requests of another run of the same test, if there has been one. */
export function targetsOf(sent: Sent[], again: Pick<Sent, 'method' | 'url'>[] = []): Target[] {
  const keyOf = ({ method, url }: Pick<Sent, 'method' | 'url'>): string => `${method} ${addressOf(url)}`;
  const [first, second] = [new Set(sent.map(keyOf)), new Set(again.map(keyOf))];
  const strangers = again.filter((request) => !first.has(keyOf(request)));
  const globs = sent
    .filter(({ url, type }) => /^https?:/.test(url) && !LEFT_ALONE.includes(type) && !url.endsWith('/favicon.ico'))
    .map((request) => {
      const others = second.has(keyOf(request)) ? [] : strangers.filter(({ method }) => method === request.method);
      const glob = globOf(
        addressOf(request.url),
        others.map(({ url }) => wordsOf(addressOf(url))),
      );
      return [`${request.method} ${glob}`, { method: request.method, glob, path: glob.split('?')[0]! }] as const;
    });
  const distinct = [...new Map(globs).values()];
  return distinct.map(({ method, glob, path }) => {
    // A query is named only where it tells two requests apart.
    const pattern = distinct.filter((each) => each.method === method && each.path === path).length > 1 ? glob : path;
    const urls = urlPattern(pattern);
    return { method, pattern, requests: sent.filter((request) => request.method === method && urls.test(request.url)) };
  });
}
