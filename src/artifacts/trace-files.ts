import { StringDecoder } from 'node:string_decoder';
import { bodySecrets } from './credentials';
import { frameSecrets, hideInFrame, type SocketFrame } from './har-entry';
import { bodyKind, hideInBytes, OVERLAP } from './hide-body';
import type { Secrets } from './secrets';
import { TraceSecrets, type TraceEvent } from './trace-secrets';
import { readZip, writeZip, type Zipped } from './zip';

export const EVENTS = /^[^/]*\.(trace|network)$/;

/** The events that each piece of a file completes. */
export async function* eventsIn<Event = TraceEvent>(content: AsyncIterable<Buffer>): AsyncGenerator<Event[]> {
  const decoder = new StringDecoder();
  let open = '';
  for await (const chunk of content) {
    const lines = decoder.write(chunk).split('\n');
    lines[0] = open + lines[0];
    open = lines.pop()!;
    yield lines.filter(Boolean).map((line) => JSON.parse(line) as Event);
  }
  if (open) yield [JSON.parse(open) as Event];
}

async function* hiddenEvents<Event>(
  content: AsyncIterable<Buffer>,
  hide: (event: Event) => void,
): AsyncGenerator<Buffer> {
  for await (const events of eventsIn<Event>(content)) {
    events.forEach(hide);
    if (events.length > 0) yield Buffer.from(events.map((event) => `${JSON.stringify(event)}\n`).join(''));
  }
}

async function learnFromBody(content: AsyncIterable<Buffer>, sent: boolean, known: Secrets): Promise<void> {
  const decoder = new StringDecoder();
  let text = '';
  for await (const chunk of content) {
    text += decoder.write(chunk);
    if (text.length < 8 * OVERLAP) continue;
    // A value at the very end may be cut short, and is whole in the next piece.
    known.overhear(bodySecrets(text, sent).filter(([, value]) => !text.endsWith(value)));
    text = text.slice(-OVERLAP);
  }
  known.overhear(bodySecrets(text, sent));
}

async function learnFrom(part: string, trace: TraceSecrets, known: Secrets): Promise<void> {
  for await (const { name, content } of readZip(part))
    if (EVENTS.test(name)) for await (const events of eventsIn(content)) for (const event of events) trace.learn(event);
  for await (const { name, content } of readZip(part))
    if (trace.frameLists.has(name))
      for await (const frames of eventsIn<SocketFrame>(content)) known.overhear(frames.flatMap(frameSecrets));
    else if (name.startsWith('resources/') && ['json', 'other'].includes(bodyKind(name)))
      await learnFromBody(content, trace.sentBodies.has(name), known);
}

/**
 * Joins the traces of the contexts: Playwright's viewer shows every `NAME.trace` of a zip on one timeline. All is read
 * first, since a late event may tell what is secret in an early one.
 */
export async function writeTrace(parts: string[], destination: string, known?: Secrets): Promise<void> {
  const trace = known && new TraceSecrets(known);
  if (trace) for (const part of parts) await learnFrom(part, trace, known);
  const secrets = trace?.conclude();
  const hidden = ({ name, content }: Zipped): Zipped['content'] => {
    // The stacks are those of our own code.
    if (!trace || !secrets || name.endsWith('.stacks')) return content;
    if (EVENTS.test(name)) return hiddenEvents<TraceEvent>(content, (event) => trace.hide(event));
    if (trace.frameLists.has(name)) return hiddenEvents<SocketFrame>(content, (frame) => hideInFrame(frame, secrets));
    return hideInBytes(content, bodyKind(name), secrets);
  };
  async function* entries(): AsyncGenerator<Zipped> {
    const written = new Set<string>();
    for (const [index, part] of parts.entries()) {
      for await (const entry of readZip(part)) {
        const own = trace?.sentBodies.get(entry.name) ?? entry.name;
        const name = index > 0 && own.startsWith('trace.') ? `${index}-${own}` : own;
        if (!written.has(name)) yield { name, content: hidden(entry), isPacked: bodyKind(name) === 'media' };
        written.add(name);
      }
    }
  }
  await writeZip(destination, entries());
}
