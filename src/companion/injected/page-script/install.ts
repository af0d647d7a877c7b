// The script that each document starts with, in the page's own world. It keeps account of the page's open work, adds no
// global, and is asked through events.
import type { ReportedWork } from './ask';
import { watchChanges } from './changes';
import { watchChannels } from './channels';
import { editorText } from './editor-text';
import { watchEarlyTimers } from './early-timers';
import { watchListeners } from './listeners';
import { watchPressHandlers } from './press-handlers';
import { watchRendering } from './rendering';
import { watchRequests } from './requests';
import { watchTasks } from './tasks';
import { watchThrown } from './thrown';
import { watchTimers, type ClockState } from './timers';
import { createTracker } from './tracker';
import { advances, isClock } from './trail';
import { watchVitalEntries } from './vital-entries';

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
  const moveEarlyTimers = watchEarlyTimers(tracker, () => clock === 'forwarding');
  tracker.listen(line, `${QUESTION}-clock`, (event) => {
    if (!clock) moveEarlyTimers();
    // Playwright's clock has put its own functions in place of those that were followed, and drives itself by the old.
    if (!clock) timers = (timers.retire(), watchTimers(tracker, () => clock));
    clock = (event as CustomEvent<ClockState>).detail;
  });
  watchTasks(tracker);
  watchRequests(tracker, watchChannels(tracker));
  const changedAt = watchChanges(tracker);
  const animations = watchRendering(tracker);
  const listening = watchListeners(tracker);
  tracker.listen(window, `${QUESTION}-element`, (event) => answer(listening(event.composedPath())));
  tracker.listen(window, `${QUESTION}-editor`, (event) => answer(editorText(event.composedPath())));
  const vitalEntries = watchVitalEntries();
  tracker.listen(line, `${QUESTION}-vitals`, () => answer(vitalEntries()));
  const thrown = watchThrown(tracker);
  tracker.listen(line, `${QUESTION}-thrown`, () => answer(thrown()));
  let sendsOnLeaving = false;
  tracker.wrap(window, 'fetchLater', (proceed) => ((sendsOnLeaving = true), proceed()));
  tracker.listen(line, `${QUESTION}-leaving`, () => answer(sendsOnLeaving));
  const handlersIn = watchPressHandlers(tracker);
  tracker.listen(window, `${QUESTION}-handlers`, (event) => answer(handlersIn(event.composedPath()[0] as ParentNode)));
  tracker.listen(line, `${QUESTION}-skip`, (event) => {
    for (const each of animations()) each.skip((event as CustomEvent<number>).detail);
    answer(true);
  });
  tracker.listen(line, QUESTION, () => {
    const work = animations().map((each): ReportedWork => ({ kind: 'animation', causeAgeMs: each.ageMs, ...each }));
    const [now, ignoredTalks]: [number, string[]] = [tracker.now(), []];
    for (const each of tracker.open) {
      const { kind, since, cause, delay, due, idle, url, write, unheard, outlivesPage, isBeacon, mayStayOpen } = each;
      const { looping, byFrame, requestMs, trail, ticking } = cause;
      const repeats = url ? each.repeats : trail?.repeats;
      const course = trail && {
        repeats,
        ticking,
        isClock: isClock(trail),
        advances: advances(trail, now),
        trailAgeMs: now - trail.since,
      };
      const ofRequest = { url, write, unheard, outlivesPage, isBeacon, mayStayOpen };
      const times = { ageMs: now - since, causeAgeMs: now - cause.origin, delayMs: delay, leftMs: due && due - now };
      const signature = each.signature && !cause.reply?.used ? `${origin} ${each.signature}` : undefined;
      if (each.expires! < now && each.replied && signature) ignoredTalks.push(signature);
      if (each.expires! < now) tracker.open.delete(each);
      else if (!(each.onClock && clock === 'paused'))
        work.push({ kind, ...times, ...course, ...ofRequest, requestMs, looping, idle, byFrame, signature });
    }
    answer({ documentAgeMs: now, unchangedMs: now - changedAt(), work: work.slice(-500), ignoredTalks });
  });
}

install();
