// A page may undo a fill long after it, by a timer or an answer. So that no fill has to wait for that, the commands
// after it look at the field again.
import { Failure, ignore } from '../../../system/errors';
import { unlessAborted } from '../../../system/time';
import type { PastAction } from '../../journal/action-log';
import type { Tab } from '../../session/tab';
import type { Task } from '../../session/task';

export interface WatchedFill {
  /** Gives a sentence if the page has undone the fill. `followed` says that another field was filled since. */
  undone(task: Task, followed: boolean): Promise<string | undefined>;
  /** Whether the typing left work that has not run yet. */
  leftWork: boolean;
}

/** The fills since the last action of another kind, and the action that the newest of them was. */
const watched = new WeakMap<Tab, { fills: WatchedFill[]; action?: PastAction }>();

export function watchFill({ session }: Task, fill: WatchedFill, actionBefore: PastAction | undefined): void {
  if (!session.current) return;
  const { fills = [], action } = watched.get(session.current) ?? {};
  // Without work of its own, a field that changes from now on does so because of the newer fill.
  const earlier = action === actionBefore ? fills.filter(({ leftWork }) => leftWork) : [];
  watched.set(session.current, { fills: [...earlier, fill], action: session.actionLog.last });
}

/** Runs before each command, once that has waited. It fails one command for each fill that was undone. */
export async function refuseIfFillUndone(task: Task, { onlyLooks = false } = {}): Promise<void> {
  const { current: tab, actionLog } = task.session;
  const state = tab && watched.get(tab);
  if (!state || tab.dialog) return;
  if (state.action !== actionLog.last) return void watched.delete(tab);
  const { fills } = state;
  const asking = fills.map((fill) => fill.undone(task, fill !== fills.at(-1)).catch(ignore));
  const found = await unlessAborted(task.signal, Promise.all(asking));
  const news = found.filter(Boolean).join(' ');
  if (!news) return;
  if (onlyLooks) return task.note(news);
  state.fills = fills.filter((_, at) => !found[at]);
  throw new Failure('not-actionable', `${news} Fill it again, or add --force to that fill if the page is meant to.`);
}
