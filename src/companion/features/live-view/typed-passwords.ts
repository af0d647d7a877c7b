import type { Call, Findings } from '../../../protocol/companion';
import type { Gesture } from '../../../protocol/live-view';
import { callIn, type ResultOf } from '../../page-calls/page-code';
import type { Tab } from '../../session/tab';
import { readAtFocus } from './focused-frame';

const MOST_KEPT = 20;
/** These operations and kinds of check never give what a password field holds. */
const BLIND_TO_PASSWORDS =
  'getUrl getTitle getText getTable pageContent recordedSteps url title text text-visible'.split(' ');

const readField = (tab: Tab): Promise<ResultOf<'focusedPassword'>> =>
  readAtFocus(tab, (frame) => callIn(frame, 'focusedPassword'));

export async function readFocusedPassword(tab: Tab): Promise<string | undefined> {
  return (await readField(tab))?.value;
}

/** Empty also if no password field has the focus, and undefined only if the page does not answer. */
const readOrEmpty = (tab: Tab): Promise<string | undefined> =>
  readAtFocus(tab, async (frame) => (await callIn(frame, 'focusedPassword'))?.value ?? '');

function mayLeaveField(gesture: Gesture): boolean {
  if (gesture.type === 'key') return gesture.motion === 'down' && ['Enter', 'Tab'].includes(gesture.key);
  return gesture.type === 'mouse' ? gesture.motion === 'down' : gesture.type === 'go' || gesture.type === 'tab';
}

/** What the person has put into password fields, so that a later snapshot or request body can hide it. */
export class TypedPasswords {
  private finished: string[] = [];
  /** What the field holds while the person is still in it. It may be only a beginning. */
  private draft?: { value: string; tab: Tab };
  private unread?: 'typed' | 'erased';

  add(password: string): void {
    this.finished = [...this.finished, password].slice(-MOST_KEPT);
  }

  /** Comes before the gesture is performed, since a submit takes the field away. */
  async before(gesture: Gesture, tab: Tab): Promise<void> {
    if (mayLeaveField(gesture)) {
      await this.read(tab);
      // A click in the field only moves the caret.
      if (this.draft && !(gesture.type === 'mouse' && (await readField(tab))?.isUnderPointer)) this.finish();
    } else if (gesture.type === 'text') this.unread = 'typed';
    else if (gesture.type === 'key' && gesture.motion === 'down')
      this.unread = ['Backspace', 'Delete'].includes(gesture.key) ? 'erased' : 'typed';
  }

  async read(tab: Tab): Promise<void> {
    const { unread } = this;
    if (!unread || tab.dialog) return;
    this.unread = undefined;
    const value = await readOrEmpty(tab);
    if (value) this.draft = { value, tab };
    else if (value === '' && unread === 'erased') this.draft = undefined;
    else if (value === '') this.finish();
    else this.unread ??= unread;
  }

  /** What the daemon is to hide in the reply to this call. */
  async takeFor({ op, args }: Call): Promise<Pick<Findings, 'passwords' | 'draftPassword'>> {
    // A command or the page itself may have sent the form.
    if (this.draft && (await readOrEmpty(this.draft.tab)) === '' && !this.unread) this.finish();
    const subject = op === 'check' ? (args as { check: { kind: string } }).check.kind : op;
    return {
      passwords: this.finished.splice(0),
      draftPassword: BLIND_TO_PASSWORDS.includes(subject) ? undefined : this.draft?.value,
    };
  }

  private finish(): void {
    if (this.draft) this.add(this.draft.value);
    this.draft = undefined;
  }
}
