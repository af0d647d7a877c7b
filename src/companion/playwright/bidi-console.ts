import { OUTCOMES } from './bidi-documents';
import type { NetworkEvent } from './bidi-network';
import type { Wire } from './bidi-wire';

interface Value {
  type: string;
  value?: unknown;
}

interface Entry {
  type: string;
  level: string;
  text: string;
  source: { context?: string };
  args?: Value[];
  stackTrace?: { callFrames: { url: string }[] };
}

const PRELOADED = 'browsecli-preloaded';

const isError = ({ type }: Value): boolean => type === 'error';

export function mendConsole(wire: Wire): void {
  overlookFetchesOfLeavingPages(wire);
  wire.on('log.entryAdded', tellComplaintsFromThrows);
  wire.on('log.entryAdded', spellOutErrors);
  wire.on('log.entryAdded', ({ args }: Entry) => args?.forEach(markNested));
  hidePreloadedFrames(wire);
  logMissingResources(wire);
}

/** Firefox fails the open fetches of a page that is being left, where Chromium never settles them. */
function overlookFetchesOfLeavingPages(wire: Wire): void {
  type News = { context: string; parent?: string | null };
  const leaving = new Set<string>();
  const parents = new Map<string, News['parent']>();
  const isLeaving = (context: News['parent']): boolean =>
    Boolean(context && (leaving.has(context) || isLeaving(parents.get(context))));
  wire.on('browsingContext.contextCreated', ({ context, parent }: News) => void parents.set(context, parent));
  wire.on('browsingContext.contextDestroyed', ({ context }: News) => void parents.delete(context));
  wire.on('browsingContext.navigationStarted', ({ context }: News) => void leaving.add(context));
  for (const end of [...OUTCOMES, 'contextDestroyed'])
    wire.on(`browsingContext.${end}`, ({ context }: News) => void leaving.delete(context));
  wire.on(
    'log.entryAdded',
    ({ text, source }: Entry) =>
      !(isLeaving(source.context) && text?.includes('NetworkError when attempting to fetch')),
  );
}

/** What Firefox itself has to say, as of a failed connection or of CORS, comes as if a script had thrown it. */
function tellComplaintsFromThrows(entry: Entry): void {
  if (entry.type !== 'javascript' || entry.level !== 'error') return;
  // An error may have any name, and only some have a stack. A complaint never has one.
  if (entry.stackTrace?.callFrames.length || /^([\w$.]*|[^:]*error|uncaught exception)(:|$)/i.test(entry.text)) return;
  Object.assign(entry, { type: 'console', method: 'error', args: [{ type: 'string', value: entry.text }] });
}

/** A preloaded script would go by the page's address, and so count as the app's own code on each stack that it is on. */
function hidePreloadedFrames(wire: Wire): void {
  wire.standIn('script.addPreloadScript', (params: { functionDeclaration: string }) => {
    const functionDeclaration = `/*# sourceURL=${PRELOADED} */${params.functionDeclaration}`;
    return wire.ask('script.addPreloadScript', { ...params, functionDeclaration });
  });
  wire.on('log.entryAdded', ({ stackTrace }: Entry) => {
    if (!stackTrace) return;
    stackTrace.callFrames = stackTrace.callFrames.filter(({ url }) => url !== PRELOADED && url !== 'self-hosted');
  });
}

/** Playwright shows one level of a value, and would not mark what it leaves out. */
function markNested({ type, value }: Value): void {
  const parts = type === 'object' ? (value as [unknown, Value][] | undefined)?.map(([, part]) => part) : value;
  for (const part of type === 'object' || type === 'array' ? ((parts as Value[] | undefined) ?? []) : []) {
    const size = (part.value as unknown[] | undefined)?.length;
    if (part.type === 'object') Object.assign(part, { type: 'string', value: '{…}' });
    else if (part.type === 'array' && size) Object.assign(part, { type: 'string', value: `Array(${size}) […]` });
  }
}

/** A logged error comes without its message. That is only in the entry's text, between the words for the other values. */
function spellOutErrors(entry: Entry): void {
  const { args = [], text } = entry;
  const [first, last] = [args.findIndex(isError), args.findLastIndex(isError)];
  if (first < 0) return;
  const wordsIn = (values: Value[]): number =>
    values.reduce((sum, { type, value }) => sum + (type === 'string' ? String(value).split(' ').length : 1), 0);
  const [before, after] = [args.slice(0, first), args.slice(last + 1)];
  const isFormatted = first > 0 && /%\w/.test(String(args[0]!.value));
  const words = text.split(' ');
  const value = words.slice(wordsIn(before), words.length - wordsIn(after)).join(' ');
  entry.args = isFormatted ? [{ type: 'string', value: text }] : [...before, { type: 'string', value }, ...after];
}

/** `expect no-errors` knows of a status in the 400s from the console, where Firefox does not tell of it. */
function logMissingResources(wire: Wire): void {
  const realms = new Map<string, string>();
  wire.on('script.realmCreated', (realm: { type: string; context: string; realm: string; sandbox?: string }) => {
    if (realm.type === 'window' && !realm.sandbox) realms.set(realm.context, realm.realm);
  });
  wire.on('browsingContext.contextDestroyed', ({ context }: { context: string }) => void realms.delete(context));
  wire.on('network.responseCompleted', ({ context, request, response }: NetworkEvent) => {
    const { status, statusText } = response!;
    if (status < 400 || status >= 500) return;
    const value = `Failed to load resource: the server responded with a status of ${status} (${statusText})`;
    wire.tell('log.entryAdded', {
      type: 'console',
      method: 'error',
      level: 'error',
      args: [{ type: 'string', value }],
      source: { context, realm: realms.get(context!) },
      stackTrace: { callFrames: [{ url: request.url, lineNumber: 0, columnNumber: 0 }] },
      timestamp: Date.now(),
    });
  });
}
