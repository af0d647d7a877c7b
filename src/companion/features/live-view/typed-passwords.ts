import type { Gesture } from '../../../protocol/live-view';
import { ignore } from '../../../system/errors';
import { TIMED_OUT, within } from '../../../system/time';
import { callIn } from '../../page-calls/page-code';
import type { Tab } from '../../session/tab';

const READ_LIMIT_MS = 500;
const MOST_KEPT = 20;

export async function readFocusedPassword({ page, dialog }: Tab): Promise<string | undefined> {
  const value = dialog
    ? undefined
    : await within(READ_LIMIT_MS, callIn(page.mainFrame(), 'focusedPassword').catch(ignore));
  return value === TIMED_OUT ? undefined : value;
}

function leavesField(gesture: Gesture): boolean {
  if (gesture.type === 'key') return gesture.motion === 'down' && ['Enter', 'Tab'].includes(gesture.key);
  return gesture.type === 'mouse' ? gesture.motion === 'down' : gesture.type === 'go' || gesture.type === 'tab';
}

/** What the person has put into password fields, so that a later snapshot or request body can hide it. */
export class TypedPasswords {
  private finished: string[] = [];
  /** Replaced while the typing goes on, or each beginning of a password would become a secret. */
  private draft?: string;
  private unread = false;

  /** Comes before the gesture is performed, since a submit takes the field away. */
  async before(gesture: Gesture, tab: Tab): Promise<void> {
    if (!leavesField(gesture)) return void (this.unread ||= gesture.type === 'key' || gesture.type === 'text');
    await this.read(tab);
    if (this.draft) this.finished = [...this.finished, this.draft].slice(-MOST_KEPT);
    this.draft = undefined;
  }

  async read(tab: Tab): Promise<void> {
    if (!this.unread || tab.dialog) return;
    this.unread = false;
    this.draft = (await readFocusedPassword(tab)) || this.draft;
  }

  take(): string[] {
    const all = [...this.finished.splice(0), ...(this.draft ? [this.draft] : [])];
    this.draft = undefined;
    return all;
  }
}
