/** A pattern in a target is matched inside the page, where only the debugging protocol can break it off. */
import type { CDPSession, Frame } from 'playwright-core';
import { ignore } from '../../system/errors';
import { TIMED_OUT, within } from '../../system/time';
import type { Tab } from '../session/tab';
import type { Task } from '../session/task';

const PATIENCE_MS = 500;
const MOST_STOPS = 30;

interface Watch {
  target: string;
  tab: Tab;
  /** Only a frame with a process of its own has a session. */
  sessions: Map<Frame, Promise<CDPSession | undefined>>;
  metSilence?: boolean;
}

const watches = new WeakMap<Task, Watch>();

/** Must come before the matching: a process that is stuck already cannot be attached to. */
export async function watchPattern(task: Task, target: string): Promise<void> {
  const { tab } = task;
  const watch = watches.get(task) ?? { target, tab, sessions: new Map<Frame, Promise<CDPSession | undefined>>() };
  watches.set(task, watch);
  const fresh = tab.loadedFrames().filter((frame) => frame.parentFrame() && !watch.sessions.has(frame));
  for (const frame of fresh) watch.sessions.set(frame, attach(frame).catch(ignore));
  await within(PATIENCE_MS, Promise.all(fresh.map(async (frame) => watch.sessions.get(frame))));
}

async function attach(frame: Frame): Promise<CDPSession> {
  const session = await frame.page().context().newCDPSession(frame);
  await session.send('Runtime.evaluate', { expression: '0' });
  return session;
}

export function noteSilentFrame(task: Task): void {
  const watch = watches.get(task);
  if (watch) watch.metSilence = true;
}

/** At the end of a task, frees each process that its pattern may still hold. */
export async function stopRunawayPattern(task: Task, timedOut: boolean): Promise<void> {
  const watch = watches.get(task);
  if (!watch) return;
  const { target, tab, sessions, metSilence } = watch;
  if ((timedOut || metSilence) && !tab.dialog) {
    const stopped = await Promise.all([tab.cdp, ...sessions.values()].map(stopUntilFree));
    if (stopped.includes(true)) {
      task.note(
        `The page did not answer while it matched ${target}, so its running script was stopped. A repetition inside another, as in (a+)+, can take for ever.`,
      );
    }
  }
  for (const session of sessions.values()) session.then((cdp) => cdp?.detach()).catch(ignore);
}

/** More looks may be queued behind the one that is stuck. Gives true if it stopped any. */
async function stopUntilFree(opening: Promise<CDPSession | undefined>): Promise<boolean> {
  const cdp = await within(PATIENCE_MS, opening);
  if (!cdp || cdp === TIMED_OUT) return false;
  const answer = cdp.send('Runtime.evaluate', { expression: '0' }).catch(ignore);
  let stops = 0;
  while (stops < MOST_STOPS && (await within(stops ? PATIENCE_MS / 5 : PATIENCE_MS, answer)) === TIMED_OUT) {
    stops++;
    // A page that waits for its next document is silent too, and takes no such command.
    if ((await within(PATIENCE_MS, cdp.send('Runtime.terminateExecution').catch(ignore))) === TIMED_OUT) break;
  }
  return stops > 0;
}
