import type { BrowserContext } from 'playwright-core';
import { LIMITS } from '../../protocol/limits';
import { ignore } from '../../system/errors';
import { within } from '../../system/time';
import type { ClockState } from '../injected/page-script/timers';
import { clockNews } from '../page-calls/sources';

/** The session's own account of the pages' time, by which a context that opens later is set. */
export type Clock = { pausedAt: number } | { aheadMs: number };

const installed = new WeakSet<BrowserContext>();

export function timeOn(clock: Clock | undefined): number {
  return clock && 'pausedAt' in clock ? clock.pausedAt : Date.now() + (clock?.aheadMs ?? 0);
}

export function isPaused(clock: Clock | undefined): boolean {
  return clock !== undefined && 'pausedAt' in clock;
}

export function clockAt(time: number, paused: boolean): Clock {
  return paused ? { pausedAt: time } : { aheadMs: time - Date.now() };
}

/** Tells the page script of each open document what the clock does. */
export async function tellDocuments(context: BrowserContext, state: ClockState): Promise<void> {
  const frames = context.pages().flatMap((page) => page.frames());
  const loaded = frames.filter((frame) => frame.url() !== '' || !frame.parentFrame());
  await within(
    LIMITS.backgroundTabMs,
    Promise.all(loaded.map((frame) => frame.evaluate(clockNews(state)).catch(ignore))),
  );
}

/** Brings a context's clock from what it was, `before`, to `clock`. No timer fires for the difference. */
export async function applyClock(context: BrowserContext, clock: Clock, before?: Clock): Promise<void> {
  const isNew = !installed.has(context);
  const [paused, wasPaused] = [isPaused(clock), !isNew && isPaused(before)];
  installed.add(context);
  if (isNew) await context.clock.install({ time: timeOn(clock) });
  if (paused && !wasPaused) {
    // `pauseAt` refuses a time that a running page has just passed, so the time is held first.
    await context.clock.setFixedTime(timeOn(clock));
    await context.clock.pauseAt(timeOn(clock));
  }
  await context.clock.setSystemTime(timeOn(clock));
  if (wasPaused && !paused) await context.clock.resume();
  if (!isNew && paused === wasPaused) return;
  const state = paused ? 'paused' : 'running';
  await context.addInitScript(clockNews(state));
  await tellDocuments(context, state);
}
