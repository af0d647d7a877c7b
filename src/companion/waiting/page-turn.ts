import type { Frame } from 'playwright-core';
import { ignore } from '../../system/errors';
import { unlessAborted, within } from '../../system/time';
import { turnInPage, type Turn } from './page-turn.page';
import type { Tab } from '../session/tab';
import type { Task } from '../session/task';
import { CAPS } from './caps';
import type { Query } from './stillness';

/** Lets the page's handlers run: all that are queued, and with `frame` also those that wait for the next one. */
export async function letPageRun(task: Task, tab: Tab, turn: Turn, isIdle?: Query): Promise<void> {
  const pass = (frame: Frame): Promise<unknown> => {
    const main = frame === tab.page.mainFrame();
    const own = main ? turn : 'task';
    const passed =
      main && tab.world ? tab.world.call(turnInPage, own, isIdle) : frame.evaluate(turnInPage, own).catch(ignore);
    return within(main ? CAPS.mainFrame : CAPS.childFrame, passed);
  };
  task.allow(CAPS.mainFrame);
  await unlessAborted(task.signal, Promise.all(tab.loadedFrames().map(pass)));
}
