// An animation is time alone, so its end can be brought forward. A timer's cannot: it may be there to give a server or
// an image time, and firing it early would show a page that no person sees.
import type { Frame } from 'playwright-core';
import { LIMITS } from '../../protocol/limits';
import { ignore } from '../../system/errors';
import { unlessAborted, within } from '../../system/time';
import { callIn } from '../page-calls/page-code';
import type { Tab } from '../session/tab';
import type { Task } from '../session/task';
import { letPageRun } from './page-turn';
import type { Pending } from './pending-rules';

/** Finishes animations in place of waiting for them, if nothing else is pending. Gives whether it did. */
export async function runForward(task: Task, tab: Tab, pending: Pending[]): Promise<boolean> {
  const { settings, recordings, isWatchedLive } = task.session;
  if (settings.realTime || isWatchedLive || recordings.has('video')) return false;
  if (pending.length === 0 || pending.some(({ work }) => work.kind !== 'animation' || work.leftMs === undefined))
    return false;
  // One end at a time, since what it sets off may cancel the others.
  const ms = Math.min(...pending.map(({ work }) => work.leftMs!));
  for (const action of new Set(pending.map((each) => each.action))) action.skippedMs = (action.skippedMs ?? 0) + ms;
  const skip = (frame: Frame): Promise<unknown> =>
    within(LIMITS.childFrameMs, callIn(frame, 'skipAnimations', ms).catch(ignore));
  await unlessAborted(task.signal, Promise.all(tab.loadedFrames().map(skip)));
  // Their events come with the next frame.
  await letPageRun(task, tab, 'frame');
  return true;
}
