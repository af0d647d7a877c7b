// Picks from a trace's screencast the frame that shows the page after each step.
import { buffer } from 'node:stream/consumers';
import { eventsIn } from './trace-files';
import type { TraceEvent } from './trace-secrets';
import { readZip } from './zip';

/** What a step has done is drawn a moment after it, when the next one may have begun. */
const DRAWING_MS = 50;
/** A frame that claims to be older than this on arrival comes from a browser with another clock. */
const LONGEST_LAG_MS = 2000;

/** All times are of the wall clock. */
export interface Screencast {
  frames: { pageId: string; time: number; file: string }[];
  /** When Playwright was about to act on a page. */
  actions: number[];
}

/** From this time on, the page was the current tab. */
export type ShownPage = [time: number, pageId: string];

export async function screencastOf(trace: string): Promise<Screencast> {
  const screencast: Screencast = { frames: [], actions: [] };
  let offset = 0;
  const read = (event: TraceEvent): void => {
    if (event.type === 'context-options') offset = Number(event.wallTime) - Number(event.monotonicTime);
    if (event.type === 'frame-snapshot') {
      const { phase, timestamp } = event.snapshot as { phase: string; timestamp: number };
      if (phase !== 'after') screencast.actions.push(timestamp + offset);
    }
    if (event.type !== 'screencast-frame') return;
    const [arrived, drawn] = [Number(event.timestamp) + offset, Number(event.frameSwapWallTime)];
    const time = drawn <= arrived && drawn > arrived - LONGEST_LAG_MS ? drawn : arrived;
    screencast.frames.push({ pageId: String(event.pageId), time, file: String(event.file) });
  };
  for await (const { name, content } of readZip(trace))
    if (/^[^/]*\.trace$/.test(name)) for await (const events of eventsIn(content)) events.forEach(read);
  screencast.frames.sort((a, b) => a.time - b.time);
  screencast.actions.sort((a, b) => a - b);
  return screencast;
}

/** The name of the frame that shows the current tab at the end of a step, and nothing of what the next one did. */
export function frameAt(end: number, { frames, actions }: Screencast, shown: ShownPage[]): string | undefined {
  const [, pageId] = shown.findLast(([time]) => time <= end) ?? [];
  const until = Math.min(end + DRAWING_MS, actions.find((time) => time >= end) ?? Infinity);
  const own = frames.filter((frame) => frame.pageId === pageId);
  // A new tab's first frame may come later than that.
  return (own.findLast(({ time }) => time <= until) ?? own[0])?.file;
}

export async function* framesIn(trace: string, wanted: Set<unknown>): AsyncGenerator<[name: string, image: Buffer]> {
  for await (const { name, content } of readZip(trace)) if (wanted.has(name)) yield [name, await buffer(content)];
}
