import type { BrowserContext, Frame, Page } from 'playwright-core';
import { ignore } from '../../../system/errors';
import type { Task } from '../../session/task';

export interface StorageItem {
  name: string;
  value: string;
}

/** The items of each origin. */
export type SessionItems = Map<string, StorageItem[]>;

interface Seeding {
  /** What no tab has been given yet. */
  waiting: SessionItems;
  stop(): Promise<unknown>;
}

const seedings = new WeakMap<BrowserContext, Seeding>();

const originOf = (frame: Frame): string => (URL.canParse(frame.url()) ? new URL(frame.url()).origin : 'null');

/** The frames that have a sessionStorage. Those that count most come last: the current tab, and its main frame. */
function framesWithStorage({ session, tab }: Task): Frame[] {
  const others = session.tabs.filter((each) => each !== tab && each.page.context() === tab.page.context());
  return [...others.filter((each) => !each.dialog), tab]
    .flatMap((each) => (each.dialog ? [] : each.loadedFrames().toReversed()))
    .filter((frame) => originOf(frame) !== 'null');
}

/** Another tab speaks for an origin only if the current one does not show it: a logout there must not be undone. */
export async function readSessionStorage(task: Task): Promise<SessionItems> {
  const found: SessionItems = new Map(seedings.get(task.page.context())?.waiting);
  const read = (): StorageItem[] =>
    Array.from({ length: sessionStorage.length }, (_, at) => sessionStorage.key(at)!).map((name) => ({
      name,
      value: sessionStorage.getItem(name)!,
    }));
  for (const frame of framesWithStorage(task)) {
    // A sandboxed frame has no storage.
    const items = await frame.evaluate(read).catch(ignore);
    if (items) found.set(originOf(frame), items);
  }
  return new Map([...found].filter(([, items]) => items.length > 0));
}

/** Runs in the page. A later document of the origin can come before the script is taken away, and must not count. */
function fillStorage({ origin, items, atStart }: { origin: string; items: StorageItem[]; atStart?: boolean }): void {
  if (self.origin !== origin) return;
  const { navigation } = self as { navigation?: { activation?: { from: unknown } | null } };
  const seen = self === top ? navigation?.activation?.from : location.ancestorOrigins?.contains(origin);
  if (atStart && seen) return;
  sessionStorage.clear();
  for (const { name, value } of items) sessionStorage.setItem(name, value);
}

/** Each tab gets an origin's items once: now if it shows that origin, else before the first script of it runs. */
export async function replaceSessionStorage(task: Task, saved: SessionItems): Promise<void> {
  const context = task.page.context();
  await seedings.get(context)?.stop();
  const waiting = new Map(saved);
  const removals = new Set<() => Promise<unknown>>();
  const seedLater = async (page: Page, origin: string, items: StorageItem[]): Promise<void> => {
    if (page.frames().some((frame) => originOf(frame) === origin)) return;
    const script = page.addInitScript(fillStorage, { origin, items, atStart: true });
    const remove = (): Promise<unknown> => {
      removals.delete(remove);
      page.off('framenavigated', onArrival).off('close', remove);
      return script.then((each) => each.dispose()).catch(ignore);
    };
    const onArrival = (frame: Frame): void => {
      if (originOf(frame) !== origin) return;
      waiting.delete(origin);
      void remove();
    };
    removals.add(remove);
    page.on('framenavigated', onArrival).on('close', remove);
    await script;
  };
  const seedTab = (page: Page): Promise<unknown> =>
    Promise.all([...saved].map(([origin, items]) => seedLater(page, origin, items)));
  const onPage = (page: Page): void => void seedTab(page).catch(ignore);
  context.on('page', onPage);
  seedings.set(context, {
    waiting,
    stop: () => (context.off('page', onPage), Promise.all([...removals].map((remove) => remove()))),
  });
  for (const frame of framesWithStorage(task)) {
    const origin = originOf(frame);
    const filled = frame.evaluate(fillStorage, { origin, items: saved.get(origin) ?? [] });
    await (saved.has(origin) ? filled : filled.catch(ignore));
    waiting.delete(origin);
  }
  await Promise.all(context.pages().map(seedTab));
}
