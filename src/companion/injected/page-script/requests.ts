import { withoutCacheBusters } from '../../../syntax/request-key';
import type { Tracker, Work } from './tracker';
import { noteAnswer, noteRequest } from './trail';

/** The types of response that a server may keep open for whatever comes. */
const FEEDS = /event-stream|ndjson|x-mixed-replace/;
const [STREAM_PAUSE_MS, SUCCESSION_MS, LONGEST_READ_MS] = [2000, 100, 2000];

/** Follows `fetch` and `XMLHttpRequest`, and the reading of their bodies. */
export function watchRequests(tracker: Tracker, onWrite: () => void): void {
  const { open, now } = tracker;
  const [{ defineProperty, getPrototypeOf }, NativePromise, { timeOrigin }] = [Reflect, Promise, performance];
  /** The page's own requests that were held open, by shape. */
  const held = new Map<string, Work>();
  const endedAt = new WeakMap<Work, number>();

  const beginRequest = (verb: unknown, address: unknown, body: unknown): { work: Work; ended: () => void } => {
    const url = new URL(String(address), document.baseURI).href.split('#')[0]!;
    const write = !/^(get|head)$/i.test(String(verb ?? 'get'));
    if (write) onWrite();
    const key = withoutCacheBusters(`${write} ${url} ${typeof body === 'string' ? body : ''}`, timeOrigin + now());
    const [shape, afterPause] = [url.replace(/\d+/g, '#'), tracker.current()?.afterPause];
    const work = tracker.begin('request', { url, write }, shape, 2);
    const { trail, input, looping, afterWrite } = work.cause;
    noteRequest(trail!, key, { write, afterPause, afterWrite });
    // A long poll that is begun anew takes the place of one that the page had been holding.
    const before = write ? undefined : held.get(shape);
    const succeeds = before && before.cause.trail !== trail && now() - before.since > STREAM_PAUSE_MS / 2;
    if (succeeds && before.aborted?.() && now() - (endedAt.get(before) ?? now()) < SUCCESSION_MS)
      trail!.repeats = 'same';
    work.repeats = trail!.repeats;
    if (held.size > 100) held.clear();
    if (!input || looping || work.repeats) held.set(shape, work);
    const ended = (): void => {
      if (open.delete(work)) work.cause.requestMs += now() - work.since;
      endedAt.set(work, now());
      noteAnswer(trail!, key);
    };
    return { work, ended };
  };

  tracker.wrap(window, 'fetch', (proceed, args) => {
    const promise = proceed();
    const asked = args[0] instanceof Request ? args[0] : undefined;
    const given = (args[1] ?? {}) as RequestInit;
    const { work, ended } = beginRequest(given.method ?? asked?.method, asked?.url ?? args[0], given.body);
    const signal = given.signal ?? asked?.signal;
    work.aborted = () => signal?.aborted;
    work.outlivesPage = given.keepalive ?? asked?.keepalive;
    const derived = tracker.whenSettled(promise, work.cause, (response) => {
      ended();
      if (!(response instanceof Response)) return;
      const mayStayOpen = !work.write && FEEDS.test(response.headers.get('content-type') ?? '');
      work.cause.trail!.since = now();
      work.cause.trail!.response = { url: work.url!, mayStayOpen, write: work.write! };
    });
    // Both `then` and `await` look at a promise's constructor. An answer that nobody takes cannot change the page.
    work.unheard = true;
    const opaque = (given.mode ?? asked?.mode) === 'no-cors';
    work.isBeacon = opaque && work.outlivesPage;
    defineProperty(derived, 'constructor', {
      configurable: true,
      get: () => ((work.unheard = opaque || (work.outlivesPage && !work.url!.startsWith(origin))), NativePromise),
      set: (value: unknown) => defineProperty(derived, 'constructor', { value, writable: true, configurable: true }),
    });
    return derived;
  });

  const opened = new WeakMap<object, unknown[]>();
  tracker.wrap<object>(XMLHttpRequest.prototype, 'open', (proceed, args, self) => (opened.set(self, args), proceed()));
  tracker.wrap<XMLHttpRequest>(XMLHttpRequest.prototype, 'send', (proceed, [body], self) => {
    proceed();
    if (self.readyState === self.DONE) return;
    const [method, url] = opened.get(self)!;
    const { work, ended } = beginRequest(method, url, body);
    work.aborted = () => self.readyState === self.UNSENT;
    tracker.attribute(self, work.cause);
    // The page's handler may send the next request, which must find this one answered.
    let over = false;
    tracker.listen(self, 'readystatechange loadend', ({ type }) => {
      if (!over && (over = type === 'loadend' || self.readyState === self.DONE)) ended();
    });
  });

  /** A read of a response is that request's stream. Any other may never end, and gets a short time. */
  const reading = (proceed: () => unknown): unknown => {
    const promise = proceed();
    const task = tracker.begin('task', { expires: now() + LONGEST_READ_MS });
    const { response, repeats } = task.cause.trail!;
    const { url, write, mayStayOpen } = response ?? {};
    const expires = mayStayOpen ? now() + STREAM_PAUSE_MS : undefined;
    const stream = response && tracker.begin('stream', { url, write, repeats, expires, mayStayOpen });
    return tracker.whenSettled(promise, task.cause, () => (open.delete(task), open.delete(stream!)));
  };
  for (const name of ['json', 'text', 'arrayBuffer', 'blob', 'bytes', 'formData'])
    tracker.wrap(Response.prototype, name, reading);
  tracker.wrap(ReadableStreamDefaultReader.prototype, 'read', reading);
  tracker.wrap(window.ReadableStreamBYOBReader?.prototype, 'read', reading);
  tracker.wrap(ReadableStream.prototype, 'pipeTo', reading);
  const iterator = (new ReadableStream() as { values?(): object }).values?.();
  tracker.wrap(iterator && getPrototypeOf(iterator)!, 'next', reading);
}
