import { randomUUID } from 'node:crypto';
import { watchChannels } from './channels';
import { watchListeners } from './listeners';
import { readHandler, watchPressHandlers } from './press-handlers';
import { finiteAnimations, watchRendering } from './rendering';
import { watchTasks } from './tasks';
import { watchTimers, type ClockState } from './timers';
import { createTracker, type WorkKind } from './tracker';

/** One piece of open work. Times are relative to the report, so that no two clocks have to agree. */
export interface ReportedWork {
  kind: WorkKind;
  ageMs: number;
  /** How long ago the chain that led to it began. */
  causeAgeMs: number;
  delayMs?: number;
  leftMs?: number;
  requestMs?: number;
  looping?: boolean;
  idle?: boolean;
  byFrame?: boolean;
  url?: string;
  signature?: string;
}

export interface WorkReport {
  documentAgeMs: number;
  work: ReportedWork[];
  /** The page has asked to be told of sizes or of what is in view, which happens in a frame. */
  observesLayout?: boolean;
}

const PARTS = {
  createTracker,
  finiteAnimations,
  readHandler,
  watchChannels,
  watchListeners,
  watchPressHandlers,
  watchRendering,
  watchTasks,
  watchTimers,
};

/** The script adds no global. It is asked through events of this name, which a page cannot guess. */
export const QUESTION = randomUUID();

function install(parts: typeof PARTS, question: string): void {
  // Unlike the window, this keeps its listeners through `document.open`.
  const line = visualViewport;
  // A frame's first document hands its window on to the next.
  if (!line?.dispatchEvent(new Event(`${question}-installed`, { cancelable: true }))) return;
  line.addEventListener(`${question}-installed`, (event) => event.preventDefault());
  const [{ stringify }, NativeEvent, dispatch] = [JSON, CustomEvent, line.dispatchEvent.bind(line)];
  const answer = (value: unknown): unknown =>
    dispatch(new NativeEvent(`${question}-answer`, { detail: stringify(value) }));
  const tracker = parts.createTracker();
  let clock: ClockState | undefined;
  let timers = parts.watchTimers(tracker);
  tracker.listen(line, `${question}-clock`, (event) => {
    // Playwright's clock has put its own functions in place of those that were followed, and drives itself by the old.
    if (!clock) timers = (timers.retire(), parts.watchTimers(tracker, () => clock));
    clock = (event as CustomEvent<ClockState>).detail;
  });
  parts.watchTasks(tracker, parts.watchChannels(tracker));
  const animations = parts.watchRendering(tracker, parts.finiteAnimations);
  let observesLayout = false;
  for (const { prototype } of [IntersectionObserver, ResizeObserver])
    tracker.wrap(prototype, 'observe', (proceed) => ((observesLayout = true), proceed()));
  const listening = parts.watchListeners(tracker);
  tracker.listen(window, `${question}-element`, (event) => answer(listening(event.composedPath())));
  const handlersIn = parts.watchPressHandlers(tracker, parts.readHandler);
  tracker.listen(window, `${question}-handlers`, (event) => answer(handlersIn(event.composedPath()[0] as ParentNode)));
  tracker.listen(line, question, () => {
    const work = animations().map((each): ReportedWork => ({ kind: 'animation', causeAgeMs: each.ageMs, ...each }));
    const now = tracker.now();
    for (const each of tracker.open) {
      const { kind, since, cause, delay, due, idle, url } = each;
      const { looping, byFrame, requestMs } = cause;
      const times = { ageMs: now - since, causeAgeMs: now - cause.origin, delayMs: delay, leftMs: due && due - now };
      const signature = each.signature && `${origin} ${each.signature}`;
      if (each.expires! < now) tracker.open.delete(each);
      else if (!(each.onClock && clock === 'paused'))
        work.push({ kind, ...times, requestMs, looping, idle, byFrame, url, signature });
    }
    answer({ documentAgeMs: now, work: work.slice(-500), observesLayout });
  });
}

/** The init script, which keeps account of the work that a page has open. */
export function pageScript(): string {
  const parts = Object.entries(PARTS).map(([name, part]) => `${name}: ${part}`);
  return `(${install})({ ${parts.join()} }, ${JSON.stringify(QUESTION)})`;
}

/** A script that tells the page script what Playwright's clock does now. */
export function clockNews(state: ClockState): string {
  return `void visualViewport?.dispatchEvent(new CustomEvent('${QUESTION}-clock', { detail: '${state}' }))`;
}

/** Runs in the page, in any world. With an element it asks who listens to it, and without one for the open work. */
export function askPageScript(element: Element | null, question: string): string | null {
  let answer: string | null = null;
  const hear = (event: Event): void => void (answer = (event as CustomEvent<string>).detail);
  visualViewport?.addEventListener(`${question}-answer`, hear);
  (element ?? visualViewport)?.dispatchEvent(new Event(element ? `${question}-element` : question, { composed: true }));
  visualViewport?.removeEventListener(`${question}-answer`, hear);
  return answer;
}
