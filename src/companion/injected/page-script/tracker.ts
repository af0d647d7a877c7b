import type { Trail } from './trail';

export type WorkKind =
  'timer' | 'interval' | 'frame' | 'slice' | 'task' | 'request' | 'stream' | 'answer' | 'animation';

/** Where a chain of callbacks began, and what it has been through. */
export interface Cause {
  origin: number;
  /** The event that began it. */
  input?: { type: string; target: EventTarget | null };
  links: number;
  /** How often each kind of link has come up in it. */
  seen: Record<string, number>;
  looping?: boolean;
  byFrame?: boolean;
  /** A loop of timers or frames drives it. */
  ticking?: boolean;
  /** A timer has come between its last request and now. */
  afterPause?: boolean;
  afterWrite?: boolean;
  /** Shared by all that follows from one piece of work. */
  trail?: Trail;
  /** For a message to a worker: whether the page has changed or begun anything on hearing the answer. */
  reply?: { used: boolean };
  requestMs: number;
}

export interface Work {
  kind: WorkKind;
  cause: Cause;
  since: number;
  delay?: number;
  due?: number;
  /** For work whose end may never be heard of. */
  expires?: number;
  /** An interval whose last tick did nothing to speak of, as a blinking caret's or a focus trap's. */
  idle?: boolean;
  /** A timer of Playwright's clock, which does not fall due while that is paused. */
  onClock?: boolean;
  url?: string;
  /** A request that is no GET. */
  write?: boolean;
  repeats?: Trail['repeats'];
  /** The page does not take this request's answer, or could not read it. */
  unheard?: boolean;
  outlivesPage?: boolean;
  /** A fetch with the options that `sendBeacon` has. */
  isBeacon?: boolean;
  aborted?(): boolean | undefined;
  /** A stream of a type that subscriptions use too. */
  mayStayOpen?: boolean;
  /** What tells the same work again in another document of the site. */
  signature?: string;
  /** A part of the answer has come, and is in the signature. */
  replied?: boolean;
}

export interface Tracker {
  readonly open: Set<Work>;
  now(): number;
  /** Goes up with each piece of work that begins. */
  begun(): number;
  freshCause(event?: Event): Cause;
  /** The cause of what runs now, unless that begins a chain. */
  current(): Cause | undefined;
  /** `link` names the step, so that a chain that repeats it `loopsAt` times is known as a loop. */
  begin(kind: WorkKind, facts?: Partial<Work>, link?: string, loopsAt?: number): Work;
  /** Puts what runs now, and the promises that follow from it, down to `cause`. */
  enter(cause: Cause): void;
  /** Gives a promise for the page, so that a rejection that it leaves unhandled is still reported. */
  whenSettled(promise: unknown, cause: Cause, settled: (value?: unknown) => void): object;
  /** Puts the handlers of this object's events down to `cause`. */
  attribute(source: object, cause: Cause): void;
  /** Replaces a method or a constructor with one that looks the same. */
  wrap<Self = unknown>(
    owner: object | undefined,
    name: string,
    around: (proceed: () => unknown, args: unknown[], self: Self) => unknown,
  ): void;
  listen(source: object, types: string, listener: (event: Event) => void): void;
}

export function createTracker(): Tracker {
  const MOST_OPEN = 5000;
  const PROMISE_STEPS = 24;
  // Taken now, before the page or a fake clock can replace them.
  const { apply, construct, defineProperty, getOwnPropertyDescriptor } = Reflect;
  const [NativeProxy, { addEventListener }] = [Proxy, EventTarget.prototype];
  const { then } = Promise.prototype;
  const now = performance.now.bind(performance);
  const currentEvent = getOwnPropertyDescriptor(window, 'event')!.get!.bind(window) as () => Event | undefined;
  const open = new Set<Work>();
  const bySource = new WeakMap<object, Cause>();
  let [begun, stepsLeft] = [0, 0];
  let entered: Cause | undefined;

  const freshCause = (event?: Event): Cause => ({
    origin: now(),
    input: event && { type: event.type, target: event.target },
    links: 0,
    seen: {},
    requestMs: 0,
  });

  // Counting microtasks uses up no timer's id, and cannot last into another task.
  const leaveAfterPromises = async (): Promise<void> => {
    // eslint-disable-next-line @typescript-eslint/await-thenable -- the page may have replaced Promise
    while (--stepsLeft > 0) await undefined;
    entered = undefined;
  };

  const current = (): Cause | undefined => entered ?? bySource.get(currentEvent()?.target as object);

  const enter = (cause: Cause): void => {
    const counting = entered !== undefined;
    [entered, stepsLeft] = [cause, PROMISE_STEPS];
    if (!counting) void leaveAfterPromises();
  };

  return {
    current,
    enter,
    open,
    now,
    freshCause,
    begun: () => begun,
    begin(kind, facts, link = kind, loopsAt = 3) {
      const parent = current() ?? freshCause(currentEvent());
      if (parent.reply) parent.reply.used = true;
      const count = (parent.seen[link] ?? 0) + 1;
      // Slices and promises follow each other in any app, and say nothing of a loop.
      const counts = kind !== 'slice' && kind !== 'task' && kind !== 'stream';
      const looping = parent.looping || (counts && (count >= loopsAt || parent.links >= 8));
      const timed = kind === 'timer' || kind === 'interval';
      const cause = {
        ...parent,
        reply: undefined,
        links: parent.links + Number(counts),
        seen: parent.looping ? parent.seen : { ...parent.seen, [link]: count },
        looping,
        ticking: parent.ticking || kind === 'interval' || ((timed || kind === 'frame') && count >= loopsAt),
        afterPause: timed || (parent.afterPause && kind !== 'request'),
        afterWrite: parent.afterWrite || facts?.write,
        trail: (kind !== 'interval' && parent.trail) || { since: now() },
        byFrame: kind === 'frame' || (parent.byFrame && kind === 'request'),
      };
      const work = { kind, cause, since: now(), ...facts };
      begun++;
      if (open.add(work).size > MOST_OPEN) open.delete(open.values().next().value!);
      return work;
    },
    whenSettled(promise, cause, settled) {
      const account = (value?: unknown): void => {
        try {
          settled(value);
          enter(cause);
        } catch {
          // The page's promise must settle all the same.
        }
      };
      const onRejected = (error: unknown): never => {
        account();
        throw error;
      };
      return apply(then, promise, [(value: unknown) => (account(value), value), onRejected]) as object;
    },
    attribute: (source, cause) => void bySource.set(source, cause),
    wrap(owner, name, around) {
      const descriptor = owner && getOwnPropertyDescriptor(owner, name);
      const part = descriptor?.get ? 'get' : 'value';
      const native = descriptor?.[part] as (() => unknown) | undefined;
      if (!native) return;
      const guarded = (run: () => unknown, args: unknown[], self: unknown): unknown => {
        let outcome: { value: unknown } | { thrown: unknown } | undefined;
        const proceed = (): unknown => {
          try {
            return (outcome = { value: run() }).value;
          } catch (thrown) {
            throw (outcome = { thrown }).thrown;
          }
        };
        try {
          return around(proceed, args, self as never);
        } catch {
          // A page that has broken what the bookkeeping uses still gets the browser's own answer.
          if (outcome && 'thrown' in outcome) throw outcome.thrown;
          return outcome ? outcome.value : run();
        }
      };
      const proxy = new NativeProxy(
        native,
        native.prototype
          ? {
              construct: (target, args, newTarget) =>
                guarded(() => construct(target, args, newTarget), args, undefined) as object,
            }
          : { apply: (target, self, args) => guarded(() => apply(target, self, args), args, self) },
      );
      defineProperty(owner!, name, { ...descriptor, [part]: proxy });
      if (native.prototype) defineProperty(native.prototype as object, 'constructor', { value: proxy });
    },
    listen(source, types, listener) {
      const quietly = (event: Event): void => {
        try {
          listener(event);
        } catch {
          // The page must not see an error of ours.
        }
      };
      for (const type of types.split(' '))
        apply(addEventListener, source, [type, quietly, { capture: true, passive: true }]);
    },
  };
}
