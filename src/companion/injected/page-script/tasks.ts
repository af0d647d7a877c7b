import type { Tracker, Work } from './tracker';

/** Follows what the browser does for a page and answers with a promise or an event. */
export function watchTasks(tracker: Tracker): void {
  /** The end of some is never heard of. */
  const LONGEST_TASK_MS = 2000;
  const { open, now } = tracker;
  const { apply } = Reflect;
  const prototypeOf = (name: string): object | undefined =>
    (window as unknown as Record<string, { prototype: object } | undefined>)[name]?.prototype;
  const beginTask = (): Work => tracker.begin('task', { expires: now() + LONGEST_TASK_MS });

  const end = (work: Work): void => void open.delete(work);

  const untilEvent = (source: object, types: string, work: Work): void => {
    tracker.attribute(source, work.cause);
    tracker.listen(source, types, () => end(work));
  };

  const PROMISING = {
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
  const promising = (proceed: () => unknown): unknown => {
    const [promise, work] = [proceed(), beginTask()];
    return tracker.whenSettled(promise, work.cause, () => end(work));
  };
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
