import type { Cause, Tracker, Work } from './tracker';

interface Channel {
  /** What was sent, or the opening, for as long as an answer may come. */
  awaited: Work[];
  /** The shapes of the messages that came unasked. */
  chatter: Set<string>;
  /** When bytes last came unasked. */
  bytesAt?: number;
  /** The longest pause in the answer to each shape of message that a user's input has sent on a socket. */
  pauses: Map<string, number>;
  /** Its last message got no answer, so the next one is not waited on for long. */
  oneWay?: boolean;
  /** The script of the worker at its other end. */
  script?: string;
  /** The other end, for a channel within the page. */
  peer?: MessagePort;
  inTransit: Work[];
  /** An event stream as a whole, which may be one long answer. */
  stream?: Work;
}

/** Follows sockets, event streams, workers and message ports. Gives what to call when the page writes to its server. */
export function watchChannels(tracker: Tracker): () => void {
  const [ANSWER_MS, GREETING_MS, QUIET_MS, PAUSE_MS, MOST_SHAPES] = [4000, 1000, 300, 2000, 100];
  /** Nothing is known yet of the pace of a first answer. */
  const FIRST_QUIET_MS = 800;
  const [BYTES, LONGEST_TALK] = ['(bytes)', 1000];
  const { open, now } = tracker;
  const unasked: Cause = { origin: -1e9, links: 0, seen: {}, looping: true, requestMs: 0 };
  const channels = new WeakMap<object, Channel>();
  const pushing = new Set<WebSocket | EventSource>();
  /** The shape of each message that was sent. */
  const asked = new WeakMap<Work, string>();
  /** When the last part of each answer came, and how long a pause would mean its end. */
  const answered = new WeakMap<Work, { at: number; quietMs: number }>();

  const shapeOf = (data: unknown): string => {
    if (typeof data === 'string') return data.slice(0, 200).replace(/[\d.-]+/g, '#');
    if (data instanceof ArrayBuffer || data instanceof Blob || ArrayBuffer.isView(data)) return BYTES;
    return `${typeof data} ${data?.constructor === Object ? Object.keys(data) + String((data as { type?: unknown }).type) : ''}`;
  };

  const stillAwaited = (channel: Channel): Work[] =>
    (channel.awaited = channel.awaited.filter((work) => {
      if (work.expires! > now()) return true;
      if (asked.has(work)) channel.oneWay = !answered.has(work);
      open.delete(work);
      return false;
    }));

  /** How long a pause means that the answer to `work` is over, now that a part of it has come. */
  const quietAfterPart = (source: object, { pauses }: Channel, work: Work): number => {
    const [shape, last] = [asked.get(work), answered.get(work)];
    if (shape === undefined) return QUIET_MS;
    const pause = Math.min(PAUSE_MS, 1.5 * (now() - (last?.at ?? work.since)));
    if (!(source instanceof WebSocket) || !work.cause.input) return Math.max(last?.quietMs ?? QUIET_MS, pause);
    const learnt = pauses.get(shape);
    // One question in bytes says nothing of the next.
    if (shape !== BYTES && (learnt !== undefined || pauses.size < MOST_SHAPES))
      pauses.set(shape, Math.max(learnt ?? QUIET_MS, last ? pause : 0));
    return Math.max(last?.quietMs ?? learnt ?? FIRST_QUIET_MS, pause);
  };

  const onMessage = (source: object, channel: Channel, { data }: MessageEvent): void => {
    const slice = channel.inTransit.shift();
    if (slice) return (open.delete(slice), tracker.attribute(source, slice.cause));
    const [awaited, shape] = [stillAwaited(channel), shapeOf(data)];
    const questions = awaited.filter((work) => asked.has(work));
    // Bytes all look alike, so they count as chatter only while chatter is under way.
    const known =
      shape === BYTES ? channel.bytesAt! > (questions[0]?.since ?? now()) - PAUSE_MS : channel.chatter.has(shape);
    if (shape === BYTES && awaited.length === 0) channel.bytesAt = now();
    if (questions.length === 0 && channel.chatter.size < MOST_SHAPES) channel.chatter.add(shape);
    for (const work of awaited) {
      // An answer can come in parts, so it ends with a quiet moment. What looks like chatter may be the answer too.
      const quietMs = known ? 0 : quietAfterPart(source, channel, work);
      work.expires = known
        ? Math.min(work.expires!, answered.has(work) ? Infinity : work.since + GREETING_MS)
        : now() + quietMs;
      work.cause = { ...work.cause, looping: work.cause.looping || known || !asked.has(work) };
      if (!known) answered.set(work, { at: now(), quietMs });
      const isTold = work.cause.reply && work.signature && shape !== BYTES && work.signature.length < LONGEST_TALK;
      [work.signature, work.replied] = [isTold ? `${work.signature} > ${shape}` : undefined, true];
    }
    const first = channel.stream && open.has(channel.stream) ? channel.stream.cause : unasked;
    const latest = awaited.reduce<Cause>((best, { cause }) => (cause.origin > best.origin ? cause : best), first);
    tracker.attribute(source, latest);
  };

  const channelOf = (source: object): Channel => {
    const known = channels.get(source);
    if (known) return known;
    const channel: Channel = { awaited: [], chatter: new Set(), pauses: new Map(), inTransit: [] };
    channels.set(source, channel);
    tracker.listen(source, 'message', (event) => onMessage(source, channel, event as MessageEvent));
    tracker.listen(source, 'close error', () => {
      for (const work of channel.awaited) work.expires = 0;
      open.delete(channel.stream!);
      if ((source as WebSocket).readyState >= 2) pushing.delete(source as WebSocket);
    });
    return channel;
  };

  const expectMessage = (source: object, withinMs: number, loopsAt?: number): Work => {
    const channel = channelOf(source);
    const awaited = stillAwaited(channel);
    const work = tracker.begin(
      'answer',
      { expires: now() + (channel.oneWay ? QUIET_MS : withinMs) },
      'answer',
      loopsAt,
    );
    if (awaited.push(work) > 50) open.delete(awaited.shift()!);
    return work;
  };

  /** It is open work until it is closed, or has been silent for a while. */
  const followStream = (source: EventSource, cause: Cause): void => {
    const stream = tracker.begin('stream', { url: source.url, cause: { ...cause, looping: true } });
    channelOf(source).stream = stream;
    tracker.listen(source, 'open', () => {
      cause.trail!.since = now();
      [stream.mayStayOpen, stream.expires] = [true, now() + PAUSE_MS];
    });
    hearParts(source, 'message');
  };
  const heardTypes = new WeakMap<object, Set<string>>();
  const hearParts = (source: object, type: string): void => {
    const types = heardTypes.get(source) ?? new Set(['open', 'error', 'close']);
    if (types.has(type)) return;
    heardTypes.set(source, types.add(type));
    tracker.listen(source, type, () => {
      const { stream } = channelOf(source);
      if (stream!.expires! > now()) stream!.expires = now() + PAUSE_MS;
    });
  };
  // A stream's events have names of its own choosing.
  tracker.wrap<object>(EventTarget.prototype, 'addEventListener', (proceed, [type], source) => {
    if (channels.get(source)?.stream) hearParts(source, String(type));
    return proceed();
  });
  tracker.wrap<object>(EventSource.prototype, 'close', (proceed, _, source) => {
    proceed();
    const { stream, awaited } = channelOf(source);
    for (const work of [stream!, ...awaited]) open.delete(work);
    pushing.delete(source as EventSource);
  });

  const noteScript = (source: object, url: unknown): void => {
    if (typeof url === 'string' || url instanceof URL) channelOf(source).script = new URL(url, document.baseURI).href;
  };
  tracker.wrap(window, 'SharedWorker', (proceed, [url]) => {
    const worker = proceed() as SharedWorker;
    noteScript(worker.port, url);
    return worker;
  });

  for (const name of ['WebSocket', 'EventSource', 'Worker']) {
    tracker.wrap(window, name, (proceed, [url]) => {
      const source = proceed() as WebSocket;
      if (name === 'Worker') noteScript(source, url);
      const work = expectMessage(source, GREETING_MS, name === 'Worker' ? 1 : undefined);
      const { cause } = work;
      tracker.attribute(source, cause);
      if (name === 'EventSource') followStream(source as unknown as EventSource, cause);
      tracker.listen(source, 'open', () => {
        pushing.add(source);
        work.cause = { ...cause, looping: true };
        if (name === 'WebSocket') work.expires = now() + QUIET_MS;
      });
      return source;
    });
  }

  const send = (proceed: () => unknown, args: unknown[], source: object): void => {
    proceed();
    const transferred = (args[1] as StructuredSerializeOptions | undefined)?.transfer ?? args[1];
    for (const port of Array.isArray(transferred) ? (transferred as object[]) : []) {
      const kept = channels.get(port)?.peer;
      if (kept) channelOf(kept).peer = undefined;
    }
    const { peer, script } = channelOf(source);
    if (!peer) {
      const work = expectMessage(source, ANSWER_MS);
      const shape = shapeOf(args[0]);
      work.signature = `${script?.slice(0, 200) ?? ''} ${shape}`;
      if (script && !work.cause.input) work.cause.reply = { used: false };
      return void asked.set(work, shape);
    }
    const { inTransit } = channelOf(peer);
    if (inTransit.push(tracker.begin('slice', { expires: now() + GREETING_MS })) > 1000)
      open.delete(inTransit.shift()!);
  };
  tracker.wrap(WebSocket.prototype, 'send', send);
  for (const { prototype } of [Worker, MessagePort]) tracker.wrap(prototype, 'postMessage', send);
  for (const owner of [window.ServiceWorker, window.BroadcastChannel]) {
    tracker.wrap<object>(owner?.prototype, 'postMessage', (proceed, _, source) => {
      proceed();
      expectMessage(owner === BroadcastChannel ? source : navigator.serviceWorker, QUIET_MS, 1);
    });
  }
  tracker.wrap<Worker>(Worker.prototype, 'terminate', (proceed, _, source) => {
    proceed();
    for (const work of channelOf(source).awaited) work.expires = 0;
  });
  tracker.wrap(window, 'MessageChannel', (proceed) => {
    const pair = proceed() as MessageChannel;
    [channelOf(pair.port1).peer, channelOf(pair.port2).peer] = [pair.port2, pair.port1];
    return pair;
  });

  // The result of a write may be pushed, and not be in its response.
  return () => {
    for (const source of pushing) expectMessage(source, QUIET_MS * 1.5, 1);
  };
}
