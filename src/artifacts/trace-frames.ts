// Picks from a trace's screencast the frame that shows the page after each step.
import { buffer } from 'node:stream/consumers';
import { EVENTS, eventsIn } from './trace-files';
import type { TraceEvent } from './trace-secrets';
import { readZip } from './zip';

/** What a step has done is drawn a moment after it, when the next one may have begun. */
const DRAWING_MS = 50;
/** A frame that claims to be older than this on arrival comes from a browser with another clock. */
const LONGEST_LAG_MS = 2000;

/** All times are of the wall clock. */
export interface Screencast {
  frames: { pageId: string; time: number; file: string }[];
  /** When a tab got a new document. */
  loads: { pageId: string; time: number }[];
  /** When Playwright was about to act on a page. */
  actions: number[];
}

/** From this time on, the page was the current tab. */
export type ShownPage = [time: number, pageId: string];

/** What is read here of a trace's snapshots, of a frame or of a request. */
interface Snapshot {
  phase: string;
  timestamp: number;
  frameId: string;
  isMainFrame: boolean;
  pageref: string;
  _frameref: string;
  _resourceType: string;
  _monotonicTime: number;
  timings: { wait: number };
  response: { status: number; content: { mimeType: string } };
}

/** A redirect, an empty answer or a download leaves the page as it is. */
function isNewPage({ _resourceType: type, response: { status, content } }: Snapshot): boolean {
  return type === 'document' && content.mimeType.includes('html') && (status === 200 || status >= 400);
}

export async function screencastOf(trace: string): Promise<Screencast> {
  const { frames, actions }: Omit<Screencast, 'loads'> = { frames: [], actions: [] };
  const [documents, mainFrames] = [[] as Snapshot[], new Set<string>()];
  let offset = 0;
  const read = (event: TraceEvent): void => {
    const snapshot = event.snapshot as Snapshot;
    if (event.type === 'context-options') offset = Number(event.wallTime) - Number(event.monotonicTime);
    if (event.type === 'resource-snapshot' && isNewPage(snapshot)) documents.push(snapshot);
    if (event.type === 'frame-snapshot' && snapshot.isMainFrame) {
      mainFrames.add(snapshot.frameId);
      if (snapshot.phase !== 'after') actions.push(snapshot.timestamp + offset);
    }
    if (event.type !== 'screencast-frame') return;
    const [arrived, drawn] = [Number(event.timestamp) + offset, Number(event.frameSwapWallTime)];
    const time = drawn <= arrived && drawn > arrived - LONGEST_LAG_MS ? drawn : arrived;
    frames.push({ pageId: String(event.pageId), time, file: String(event.file) });
  };
  for await (const { name, content } of readZip(trace))
    if (EVENTS.test(name)) for await (const events of eventsIn(content)) events.forEach(read);
  const loads = documents
    .filter((each) => mainFrames.has(each._frameref))
    .map((each) => ({ pageId: each.pageref, time: each._monotonicTime + each.timings.wait + offset }));
  for (const list of [frames, loads]) list.sort((a, b) => a.time - b.time);
  return { frames, loads, actions: actions.sort((a, b) => a - b) };
}

/** The name of the frame that shows the current tab at the end of a step. It is never one of another tab or document. */
export function frameAt(end: number, { frames, loads, actions }: Screencast, shown: ShownPage[]): string | undefined {
  const [, pageId] = shown.findLast(([time]) => time <= end) ?? [];
  const loaded = loads.flatMap((load) => (load.pageId === pageId ? load.time : []));
  const [from = 0, to = Infinity] = [loaded.findLast((time) => time <= end), loaded.find((time) => time > end)];
  const own = frames.filter((frame) => frame.pageId === pageId && frame.time >= from && frame.time < to);
  const until = Math.min(end + DRAWING_MS, actions.find((time) => time >= end) ?? Infinity);
  // A new page may be drawn for the first time only during the next step.
  return (own.findLast(({ time }) => time <= until) ?? own[0])?.file;
}

export async function* framesIn(trace: string, wanted: Set<unknown>): AsyncGenerator<[name: string, image: Buffer]> {
  for await (const { name, content } of readZip(trace)) if (wanted.has(name)) yield [name, await buffer(content)];
}
