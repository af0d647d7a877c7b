import type { Frame } from 'playwright-core';
import { LIMITS } from '../../protocol/limits';
import { ignore } from '../../system/errors';
import { unlessAborted, within } from '../../system/time';
import { callIn } from '../page-calls/page-code';
import type { Tab } from '../session/tab';
import type { Task } from '../session/task';
import type { Turn } from './page-turn.page';

/** Lets the page's handlers run: all that are queued, and with `frame` also those that wait for the next one. */
export async function letPageRun(task: Task, tab: Tab, turn: Turn): Promise<void> {
  const pass = (frame: Frame): Promise<unknown> =>
    frame.parentFrame()
      ? within(LIMITS.childFrameMs, callIn(frame, 'turnInPage', 'task').catch(ignore))
      : within(LIMITS.mainFrameMs, callIn(frame, 'turnInPage', turn).catch(ignore));
  task.allow(LIMITS.mainFrameMs);
  await unlessAborted(task.signal, Promise.all(tab.loadedFrames().map(pass)));
}
