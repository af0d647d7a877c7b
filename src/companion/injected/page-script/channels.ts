import type { Cause, Tracker, Work } from './tracker';

interface Channel {
  /** What was sent, or the opening, for as long as an answer may come. */
  awaited: Work[];
  /** The shapes of the messages that came unasked. */
  chatter: Set<string>;
  /** Its last message got no answer, so the next one is not waited on for long. */
  oneWay?: boolean;
  /** The other end, for a channel within the page. */
  peer?: MessagePort;
  inTransit: Work[];
}

/** Follows sockets, event streams, workers and message ports. Gives what to call when the page writes to its server. */
export function watchChannels(tracker: Tracker): () => void {
  const [ANSWER_MS, GREETING_MS, QUIET_MS, MOST_SHAPES] = [2500, 1000, 300, 100];
  const { open, now } = tracker;
  const unasked: Cause = { origin: -1e9, links: 0, seen: {}, looping: true, requestMs: 0 };
  const channels = new WeakMap<object, Channel>();
  const pushing = new Set<WebSocket | EventSource>();
  const asked = new WeakSet<Work>();
  const answered = new WeakSet<Work>();

  const shapeOf = (data: unknown): string =>
    typeof data === 'string'
      ? data.slice(0, 200).replace(/[\d.-]+/g, '#')
      : `${typeof data} ${data?.constructor === Object ? Object.keys(data) + String((data as { type?: unknown }).type) : ''}`;

  const stillAwaited = (channel: Channel): Work[] =>
    (channel.awaited = channel.awaited.filter((work) => {
      if (work.expires! > now()) return true;
      if (asked.has(work)) channel.oneWay = !answered.has(work);
      open.delete(work);
      return false;
    }));

  const onMessage = (source: object, channel: Channel, { data }: MessageEvent): void => {
    const slice = channel.inTransit.shift();
    if (slice) return (open.delete(slice), tracker.attribute(source, slice.cause));
    const [awaited, shape] = [stillAwaited(channel), shapeOf(data)];
    const questions = awaited.filter((work) => asked.has(work));
    const known = channel.chatter.has(shape);
    if (questions.length === 0 && channel.chatter.size < MOST_SHAPES) channel.chatter.add(shape);
    for (const work of awaited) {
      // An answer can come in parts, so it ends with a quiet moment. What looks like chatter may be the answer too.
      work.expires = known
        ? Math.min(work.expires!, answered.has(work) ? Infinity : work.since + GREETING_MS)
        : now() + QUIET_MS;
      work.cause = { ...work.cause, looping: work.cause.looping || known || !asked.has(work) };
      if (!known) answered.add(work);
      work.signature = undefined;
    }
    const latest = awaited.reduce<Cause>((best, { cause }) => (cause.origin > best.origin ? cause : best), unasked);
    tracker.attribute(source, latest);
  };

  const channelOf = (source: object): Channel => {
    const known = channels.get(source);
    if (known) return known;
    const channel: Channel = { awaited: [], chatter: new Set(), inTransit: [] };
    channels.set(source, channel);
    tracker.listen(source, 'message', (event) => onMessage(source, channel, event as MessageEvent));
    tracker.listen(source, 'close error', () => {
      for (const work of channel.awaited) work.expires = 0;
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

  for (const name of ['WebSocket', 'EventSource', 'Worker']) {
    tracker.wrap(window, name, (proceed) => {
      const source = proceed() as WebSocket;
      const work = expectMessage(source, GREETING_MS, name === 'Worker' ? 1 : undefined);
      const { cause } = work;
      tracker.attribute(source, cause);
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
    const { peer } = channelOf(source);
    if (!peer) {
      const work = expectMessage(source, ANSWER_MS);
      work.signature = shapeOf(args[0]);
      return void asked.add(work);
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
