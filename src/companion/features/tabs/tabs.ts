import { LIMITS } from '../../../protocol/limits';
import { happened, type Verdict } from '../../../protocol/verdict';
import { Failure, ignore } from '../../../system/errors';
import { TIMED_OUT, within } from '../../../system/time';
import type { Tab } from '../../session/tab';
import type { Task } from '../../session/task';
import { rawInput } from '../../targets/on-element';
import { act } from '../../waiting/settle';
import { localUrls } from '../scripts/confined-calls';

export interface TabInfo {
  index: number;
  current: boolean;
  url: string;
  title: string;
}

export async function listTabs({ session }: Task): Promise<Verdict<TabInfo[]>> {
  return happened(
    await Promise.all(
      session.tabs.map(async (tab, index) => {
        const title = tab.dialog ? '' : await within(LIMITS.tabTitleMs, tab.page.title().catch(ignore));
        return {
          index,
          current: tab === session.current,
          url: tab.page.url(),
          title: title === TIMED_OUT ? '' : (title ?? ''),
        };
      }),
    ),
  );
}

/** The files that the current tab shows, in any frame. */
export function localFilesShown({ tab }: Task): Verdict<string[]> {
  return happened(localUrls([tab]));
}

function tabAt(task: Task, index: number | undefined): Tab {
  const { tabs } = task.session;
  const tab = index === undefined ? task.tab : tabs[index];
  if (!tab)
    throw new Failure(
      'not-found',
      `There is no tab ${index}; they go from 0 to ${tabs.length - 1}. \`browsecli tabs\` lists them.`,
    );
  return tab;
}

export async function newTab(task: Task): Promise<Verdict> {
  task.managesTabs = true;
  await task.limit(task.session.openTab());
  return happened();
}

export async function selectTab(task: Task, { index }: { index: number }): Promise<Verdict> {
  const tab = tabAt(task, index);
  task.session.current = tab;
  await within(LIMITS.tabTitleMs, Promise.all([tab.page.bringToFront(), tab.emulated]));
  return happened();
}

export async function closeTab(task: Task, { index }: { index?: number }): Promise<Verdict> {
  const tab = tabAt(task, index);
  task.managesTabs = true;
  await task.limit(task.session.tabs.length === 1 ? task.session.replaceTab(tab) : tab.page.close());
  return happened();
}

export async function answerDialog(
  task: Task,
  { accept, promptText }: { accept: boolean; promptText?: string },
): Promise<Verdict> {
  const open = (): Tab | undefined => [task.tab, ...task.session.tabs].find((tab) => tab.dialog);
  task.expects.dialog = true;
  const tab = await task.retry(open, Boolean);
  task.expects.dialog = false;
  if (!tab) throw new Failure('not-found', 'No dialog is open.');
  const dialog = tab.dialog!;
  tab.dialog = undefined;
  await act(task, () =>
    rawInput(task, () => (accept ? dialog.accept(promptText ?? dialog.defaultValue()) : dialog.dismiss())),
  );
  return happened();
}

export async function dismissDialogs({ session }: Task): Promise<Verdict> {
  for (const tab of session.tabs) {
    await tab.dialog?.dismiss().catch(ignore);
    tab.dialog = undefined;
  }
  return happened();
}
