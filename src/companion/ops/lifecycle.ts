import { ignore } from '../../system/errors';
import { Journal } from '../state/journal';
import { browserAnswers, unstickAll } from '../state/recover';
import type { Settings } from '../state/session';
import { findToUse } from '../targets/find';
import type { Task } from '../state/task';

/** Gives the browser's pid, if it will tell. */
export async function open(
  task: Task,
  args: { settings: Settings; lost?: string; intercepts: boolean },
): Promise<number | undefined> {
  const { session } = task;
  session.settings = args.settings;
  session.lost = args.lost;
  session.intercepts = args.intercepts;
  session.serverCurrent = session.current;
  await task.limit(session.applySettings(task.page.context()));
  const cdp = await session.browser!.newBrowserCDPSession().catch(ignore);
  const info = await task.limit(Promise.resolve(cdp?.send('SystemInfo.getProcessInfo').catch(ignore)));
  cdp?.detach().catch(ignore);
  return info?.processInfo.find((each) => each.type === 'browser')?.id;
}

export function responsive(task: Task): Promise<boolean> {
  return browserAnswers(task.session);
}

/** Closing the context is what writes the profile. */
export async function close(task: Task): Promise<void> {
  task.managesTabs = true;
  await task.limit(Promise.all(task.session.browser!.contexts().map((context) => context.close())));
}

/**
 * Comes before the server opens a tab, as only it can in an isolated context. With `alone`, the context that was
 * opened that way before is closed first, so that a stuck page in it cannot hold up the server.
 */
export async function expectServerTab(task: Task, { alone }: { alone?: boolean }): Promise<void> {
  const { session } = task;
  task.managesTabs = true;
  session.serverOpensTab = true;
  await task.limit(Promise.resolve(alone ? session.onlyContext?.close() : unstickAll(session)));
}

/** Takes the tab that the server opened for current. With `alone`, other contexts' tabs and all history go out of sight. */
export async function followServerTab(task: Task, { alone }: { alone?: boolean }): Promise<void> {
  const { session } = task;
  const tab = session.allTabs.at(-1)!;
  const context = tab.page.context();
  task.managesTabs = true;
  session.serverOpensTab = false;
  session.current = session.serverCurrent = tab;
  await task.limit(Promise.all([tab.initialised.promise, session.applySettings(context)]));
  if (!alone) return;
  session.onlyContext = context;
  session.journal = new Journal();
  session.recordings.clear();
  session.lost = undefined;
}

/** Comes before one of the server's own tools. Gives the tab that it must select first, and the target in its terms. */
export async function beforeTool(
  task: Task,
  args: { target?: string; intercepts?: boolean },
): Promise<{ selectTab?: number; target?: string }> {
  const { session } = task;
  // Each of the server's replies waits for the title of every tab.
  task.allow(5000);
  await unstickAll(session);
  const locator = args.target === undefined ? undefined : await findToUse(task, args.target);
  const target = locator && (await locator.normalize()).toString();
  const selectTab = session.serverCurrent === task.tab ? undefined : session.allTabs.indexOf(task.tab);
  session.serverCurrent = task.tab;
  session.intercepts ||= Boolean(args.intercepts);
  return { selectTab, target };
}
