import { randomUUID } from 'node:crypto';
import type { FlowContext } from '../../../protocol/flow-context';
import { happened, type Verdict } from '../../../protocol/verdict';
import { ignore } from '../../../system/errors';
import { firefoxPid } from '../../playwright/bidi-tab';
import { prepareContext, supplyNextContext } from '../../session/contexts';
import { browserAnswers, unstickAll } from '../../session/recover';
import { DEFAULT_CONTEXT, type Settings } from '../../session/session';
import type { Task } from '../../session/task';
import { findToUse } from '../../targets/find';
import { emptyClipboard } from '../clipboard/empty';

/** Gives the browser's pid, if it will tell. */
export async function open(
  task: Task,
  args: { settings: Settings; lost?: string },
): Promise<Verdict<number | undefined>> {
  const { session } = task;
  session.settings = args.settings;
  session.lost = args.lost;
  session.serverCurrent = session.current;
  session.startContexts = session.browser!.contexts();
  session.namedContexts.set(DEFAULT_CONTEXT, task.page.context());
  await task.limit(session.origins.begin(session.browser!, args.settings.origins));
  await task.limit(prepareContext(session, task.page.context()));
  const cdp = await session.browser!.newBrowserCDPSession().catch(ignore);
  const info = await task.limit(Promise.resolve(cdp?.send('SystemInfo.getProcessInfo').catch(ignore)));
  cdp?.detach().catch(ignore);
  return happened(info?.processInfo.find((each) => each.type === 'browser')?.id ?? firefoxPid(session.browser!));
}

/** For a command that only needs there to be a page. */
export function nothing(): Verdict {
  return happened();
}

export async function responsive(task: Task): Promise<Verdict<boolean>> {
  return happened(await browserAnswers(task.session));
}

/** Closing the context is what writes the profile. */
export async function close(task: Task): Promise<Verdict> {
  task.managesTabs = true;
  await task.limit(Promise.all(task.session.browser!.contexts().map((context) => context.close())));
  return happened();
}

/** Closes what the last flow opened, and forgets what it left. Gives whether there was such a flow. */
export async function endFlow(task: Task, { next }: { next?: FlowContext }): Promise<Verdict<boolean>> {
  const { session } = task;
  const kept = [...session.startContexts, await task.limit(session.spare.peek())];
  const opened = session.browser!.contexts().filter((context) => !kept.includes(context));
  task.managesTabs = true;
  session.serverOpensTab = true;
  await task.limit(Promise.all(opened.map((context) => context.close())));
  session.forget();
  session.flow = next;
  await task.limit(session.origins.begin(session.browser!, session.settings.origins, next?.origins));
  return happened(opened.length > 0);
}

/**
 * Opens a tab in the context of that name. If there is none yet, it gives a key instead, with which the server
 * is to open the first tab; `followServerTab` comes after that.
 */
export async function enterContext(task: Task, { name }: { name: string }): Promise<Verdict<string | undefined>> {
  const { session } = task;
  const context = session.namedContexts.get(name);
  task.managesTabs = true;
  if (context && session.contexts.has(context)) return happened(void (await task.limit(session.openTab(context))));
  await task.limit(unstickAll(session));
  // As options, the media features reach a popup before its first script. The media type is no such option.
  const { media, ...features } = session.emulation.media ?? {};
  supplyNextContext(session, name, features);
  session.serverOpensTab = true;
  return happened(randomUUID());
}

/** Takes the first tab of a new context for current. */
export async function followServerTab(task: Task, { name }: { name: string }): Promise<Verdict> {
  const { session } = task;
  const context = session.namedContexts.get(name)!;
  const tab = session.adopt(context.pages()[0]!);
  task.managesTabs = true;
  session.serverOpensTab = false;
  session.current = session.serverCurrent = tab;
  await task.limit(Promise.all([tab.initialised.promise, tab.emulated, prepareContext(session, context)]));
  return happened();
}

export function prepareSpareContext({ session }: Task): Verdict {
  // In Firefox, its window would take the focus from the flow that is running.
  if (!session.current?.bidi) session.spare.prepare(session.browser!);
  return happened();
}

export async function clearClipboard(task: Task): Promise<Verdict> {
  return happened(await task.limit(emptyClipboard(task.tab)));
}

/** Comes before one of the server's own tools. Gives the tab that it must select first, and the target in its terms. */
export async function beforeTool(
  task: Task,
  args: { target?: string },
): Promise<Verdict<{ selectTab?: number; target?: string }>> {
  const { session } = task;
  // Each of the server's replies waits for the title of every tab.
  task.allow(5000);
  await unstickAll(session);
  const locator = args.target === undefined ? undefined : (await findToUse(task, args.target)).locator;
  const target = locator && (await locator.normalize()).toString();
  const selectTab = session.serverCurrent === task.tab ? undefined : session.allTabs.indexOf(task.tab);
  session.serverCurrent = task.tab;
  return happened({ selectTab, target });
}
