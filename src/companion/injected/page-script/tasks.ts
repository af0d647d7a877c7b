import type { Tracker, Work } from './tracker';

/** Follows requests, and what else the browser does for a page and answers with a promise or an event. */
export function watchTasks(tracker: Tracker, onWrite: () => void): void {
  /** Reading a body or a stream may never end. */
  const LONGEST_TASK_MS = 2000;
  const { open, now } = tracker;
  const [{ apply }, { then }] = [Reflect, Promise.prototype];
  const prototypeOf = (name: string): object | undefined =>
    (window as unknown as Record<string, { prototype: object } | undefined>)[name]?.prototype;
  const beginTask = (): Work => tracker.begin('task', { expires: now() + LONGEST_TASK_MS });

  const beginRequest = (method: unknown, address: unknown): Work => {
    const url = new URL(String(address), document.baseURI).href.split('#')[0]!;
    if (!/^(get|head)$/i.test(String(method ?? 'get'))) onWrite();
    return tracker.begin('request', { url }, url.replace(/\d+/g, '#'), 2);
  };

  const end = (work: Work): void => {
    if (open.delete(work) && work.kind === 'request') work.cause.requestMs += now() - work.since;
  };

  // The page gets the derived promise, so that a rejection that it leaves unhandled is still reported.
  const untilSettled = (promise: unknown, work: Work): unknown => {
    const settled = (): void => {
      try {
        end(work);
        tracker.enter(work.cause);
      } catch {
        // The page's promise must settle all the same.
      }
    };
    const onRejected = (error: unknown): never => {
      settled();
      throw error;
    };
    return apply(then, promise, [(value: unknown) => (settled(), value), onRejected]);
  };

  const untilEvent = (source: object, types: string, work: Work): void => {
    tracker.attribute(source, work.cause);
    tracker.listen(source, types, () => end(work));
  };

  tracker.wrap(window, 'fetch', (proceed, args) => {
    const promise = proceed();
    const asked = args[0] instanceof Request ? args[0] : { url: args[0], method: 'GET' };
    return untilSettled(promise, beginRequest((args[1] as RequestInit | undefined)?.method ?? asked.method, asked.url));
  });

  const opened = new WeakMap<object, unknown[]>();
  tracker.wrap<object>(XMLHttpRequest.prototype, 'open', (proceed, args, self) => (opened.set(self, args), proceed()));
  tracker.wrap<XMLHttpRequest>(XMLHttpRequest.prototype, 'send', (proceed, _, self) => {
    proceed();
    const [method, url] = opened.get(self)!;
    if (self.readyState !== self.DONE) untilEvent(self, 'loadend', beginRequest(method, url));
  });

  const PROMISING = {
    Response: 'json text arrayBuffer blob bytes formData',
    ReadableStreamDefaultReader: 'read',
    Blob: 'text arrayBuffer bytes',
    SubtleCrypto: 'digest encrypt decrypt sign verify deriveBits deriveKey generateKey importKey exportKey',
    Scheduler: 'postTask yield',
    CacheStorage: 'open match',
    Cache: 'match put add addAll delete',
    Clipboard: 'read readText write writeText',
    HTMLImageElement: 'decode',
    OffscreenCanvas: 'convertToBlob',
    FileSystemFileHandle: 'getFile createWritable',
    WritableStream: 'close',
  };
  const promising = (proceed: () => unknown): unknown => untilSettled(proceed(), beginTask());
  for (const [owner, names] of Object.entries(PROMISING))
    for (const name of names.split(' ')) tracker.wrap(prototypeOf(owner), name, promising);
  tracker.wrap(window, 'createImageBitmap', promising);
  for (const name of ['compile', 'instantiate', 'compileStreaming', 'instantiateStreaming'])
    tracker.wrap(window.WebAssembly, name, promising);

  for (const name of ['readAsText', 'readAsDataURL', 'readAsArrayBuffer', 'readAsBinaryString'])
    tracker.wrap<object>(
      FileReader.prototype,
      name,
      (proceed, _, self) => (proceed(), untilEvent(self, 'loadend', beginTask())),
    );
  const eventful = (types: string) => (proceed: () => unknown) => {
    const source = proceed() as object;
    untilEvent(source, types, beginTask());
    return source;
  };
  tracker.wrap(prototypeOf('IDBFactory'), 'open', eventful('success error blocked'));
  tracker.wrap(prototypeOf('IDBDatabase'), 'transaction', eventful('complete abort'));

  // These answer through a callback, which is their first argument.
  for (const [owner, name] of [
    ['HTMLCanvasElement', 'toBlob'],
    ['Document', 'startViewTransition'],
  ] as const) {
    tracker.wrap(prototypeOf(owner), name, (proceed, args) => {
      const callback = args[0];
      if (typeof callback !== 'function') return proceed();
      const work = beginTask();
      args[0] = (...given: unknown[]): unknown => (end(work), apply(callback, undefined, given));
      return proceed();
    });
  }
}
