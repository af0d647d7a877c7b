// The script that each document starts with, in the page's own world. It keeps account of the page's open work, adds no
// global, and is asked through events.
import type { ReportedWork } from './ask';
import { watchChannels } from './channels';
import { watchListeners } from './listeners';
import { watchPressHandlers } from './press-handlers';
import { watchRendering } from './rendering';
import { watchTasks } from './tasks';
import { watchTimers, type ClockState } from './timers';
import { createTracker } from './tracker';

function install(): void {
  // Unlike the window, this keeps its listeners through `document.open`.
  const line = visualViewport;
  // A frame's first document hands its window on to the next.
  if (!line?.dispatchEvent(new Event(`${QUESTION}-installed`, { cancelable: true }))) return;
  line.addEventListener(`${QUESTION}-installed`, (event) => event.preventDefault());
  const [{ stringify }, NativeEvent, dispatch] = [JSON, CustomEvent, line.dispatchEvent.bind(line)];
  const answer = (value: unknown): unknown =>
    dispatch(new NativeEvent(`${QUESTION}-answer`, { detail: stringify(value) }));
  const tracker = createTracker();
  let clock: ClockState | undefined;
  let timers = watchTimers(tracker);
  tracker.listen(line, `${QUESTION}-clock`, (event) => {
    // Playwright's clock has put its own functions in place of those that were followed, and drives itself by the old.
    if (!clock) timers = (timers.retire(), watchTimers(tracker, () => clock));
    clock = (event as CustomEvent<ClockState>).detail;
  });
  watchTasks(tracker, watchChannels(tracker));
  const animations = watchRendering(tracker);
  const listening = watchListeners(tracker);
  tracker.listen(window, `${QUESTION}-element`, (event) => answer(listening(event.composedPath())));
  const handlersIn = watchPressHandlers(tracker);
  tracker.listen(window, `${QUESTION}-handlers`, (event) => answer(handlersIn(event.composedPath()[0] as ParentNode)));
  tracker.listen(line, QUESTION, () => {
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
    answer({ documentAgeMs: now, work: work.slice(-500) });
  });
}

install();
