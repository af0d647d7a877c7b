import { ignore } from '../../../system/errors';
import type { Session } from '../../session/session';
import type { Tab } from '../../session/tab';

/** Which tab the view shows. It never changes the tab that commands go to. */
export class ShownTab {
  /** The last is shown. When it closes, as a login popup does, the one before comes back. */
  private trail: Tab[] = [];
  private readonly seen = new WeakSet<Tab>();
  private current?: Tab;

  constructor(private readonly session: Session) {}

  update(): Tab | undefined {
    const { current, tabs } = this.session;
    this.trail = this.trail.filter((tab) => tabs.includes(tab));
    // When the current tab closes, the session moves to another by itself, which is no reason to leave a popup.
    const switched = current !== this.current && (!this.current || tabs.includes(this.current));
    if (current && (switched || this.trail.length === 0)) this.trail = [current];
    this.current = current;
    for (const tab of tabs.filter((each) => !this.seen.has(each))) {
      this.seen.add(tab);
      tab.page.opener().then((opener) => this.trail.some(({ page }) => page === opener) && this.choose(tab.id), ignore);
    }
    return this.trail.at(-1);
  }

  choose(id: number): void {
    const tab = this.session.tabs.find((each) => each.id === id);
    if (tab) this.trail = [...this.trail.filter((each) => each !== tab), tab];
  }
}
