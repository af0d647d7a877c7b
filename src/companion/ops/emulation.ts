import { within } from '../../system/time';
import { inEveryContext } from '../state/contexts';
import type { Media } from '../state/emulation';
import type { Task } from '../state/task';
import { letPageRun } from '../waiting/page-turn';

/** A tab in the background that is stuck, or shows a dialog, catches up when it runs again. */
const OTHER_TABS_CAP_MS = 1000;

export async function emulateMedia(task: Task, media: Media): Promise<void> {
  const { emulation, tabs } = task.session;
  await task.limit(task.page.emulateMedia(media));
  emulation.media = { ...emulation.media, ...media };
  const others = tabs.filter((tab) => tab !== task.tab);
  await within(OTHER_TABS_CAP_MS, Promise.all(others.map((tab) => tab.emulate(media))));
  await letPageRun(task, task.tab, 'frame');
}

export async function setOffline(task: Task, { offline }: { offline: boolean }): Promise<void> {
  task.session.emulation.offline = offline;
  await inEveryContext(task, (context) => context.setOffline(offline));
}

export async function resize(task: Task, size: { width: number; height: number }): Promise<void> {
  await task.limit(task.page.setViewportSize(size));
  await letPageRun(task, task.tab, 'frame');
}
