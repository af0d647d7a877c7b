import type { Socket } from 'node:net';
import { encodeFrame } from '../../../protocol/framing';
import type { FromView, Gesture, ViewState } from '../../../protocol/live-view';
import { ignore } from '../../../system/errors';
import { within } from '../../../system/time';
import type { Session } from '../../session/session';
import type { Tab } from '../../session/tab';
import { perform } from './gestures';
import { Screencast } from './screencast';
import { ShownTab } from './shown-tab';
import type { TypedPasswords } from './typed-passwords';

/** At most one frame comes in each step. */
const STEP_MS = 80;
const TITLES_EVERY_STEPS = 6;
/** An event that opens a dialog is not done until that is answered, and the answer comes behind it. */
const GESTURE_LIMIT_MS = 500;
/** A page chooses these, and a `data:` URL can be megabytes long. */
const LONGEST_TEXT = 2000;

const cut = (text: string): string => (text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);

/** Sends the shown tab to each `show` that has a viewer, and does nothing while there is none. */
export class Broadcast {
  /** With what each was sent last. */
  private readonly watchers = new Map<Socket, { state?: string; jpeg?: string }>();
  private readonly titles = new WeakMap<Tab, string>();
  private readonly shownTab: ShownTab;
  private tab?: Tab;
  private screencast?: Screencast;
  private timer?: NodeJS.Timeout;
  private steps = 0;

  constructor(
    private readonly session: Session,
    private readonly passwords: TypedPasswords,
  ) {
    this.shownTab = new ShownTab(session);
  }

  add(socket: Socket): void {
    this.watchers.set(socket, {});
    this.session.isWatchedLive = true;
    this.timer ??= setInterval(() => this.step(), STEP_MS).unref();
    this.step();
  }

  remove(socket: Socket): void {
    if (!this.watchers.delete(socket) || this.watchers.size > 0) return;
    this.session.isWatchedLive = false;
    clearInterval(this.timer);
    this.timer = undefined;
    this.show(undefined);
  }

  /** What is left of them is dropped when their `show` has gone. */
  async performAll(gestures: Gesture[], from: Socket): Promise<void> {
    for (const gesture of gestures) if (!from.destroyed) await this.perform(gesture);
    if (this.tab) await this.passwords.read(this.tab);
  }

  private async perform(gesture: Gesture): Promise<void> {
    const { tab, screencast } = this;
    if (tab) await this.passwords.before(gesture, tab);
    if (gesture.type === 'tab') return this.shownTab.choose(gesture.id);
    if (!tab || !screencast || (tab.dialog && gesture.type !== 'dialog')) return;
    // An error could quote what was typed, so it goes nowhere. The person sees that nothing happened.
    await within(GESTURE_LIMIT_MS, perform(gesture, tab, screencast).catch(ignore));
  }

  private step(): void {
    this.show(this.shownTab.update());
    if (this.steps++ % TITLES_EVERY_STEPS === 0) for (const tab of this.session.tabs) this.readTitle(tab).catch(ignore);
    if ([...this.watchers.keys()].some((socket) => !socket.writableNeedDrain)) this.screencast?.step();
    this.publish();
  }

  private show(tab: Tab | undefined): void {
    if (tab === this.tab) return;
    this.screencast?.stop();
    this.screencast = undefined;
    this.tab = tab;
    void tab?.cdp.then((cdp) => {
      if (cdp && tab === this.tab) this.screencast ??= new Screencast(cdp, () => this.publish());
    });
  }

  /** Asks the browser and not the page, which may be busy or behind a dialog. */
  private async readTitle(tab: Tab): Promise<void> {
    const answer = await (await tab.cdp)?.send('Target.getTargetInfo');
    this.titles.set(tab, answer?.targetInfo.title ?? '');
  }

  /** A watcher that is behind gets nothing now, and only the newest when it has caught up. */
  private publish(): void {
    const state = encodeFrame({ type: 'state', state: this.state() } satisfies FromView);
    const jpeg = this.screencast?.jpeg;
    for (const [socket, sent] of this.watchers) {
      if (socket.writableNeedDrain) continue;
      if (state !== sent.state) socket.write((sent.state = state));
      if (jpeg && jpeg !== sent.jpeg)
        socket.write(encodeFrame({ type: 'picture', jpeg: (sent.jpeg = jpeg) } satisfies FromView));
    }
  }

  private state(): ViewState {
    const { tabs, current } = this.session;
    const dialog = this.tab?.dialog;
    return {
      tabs: tabs.map((tab) => ({
        id: tab.id,
        title: cut(this.titles.get(tab) ?? ''),
        url: cut(tab.page.url()),
        current: tab === current,
      })),
      shown: this.tab?.id,
      dialog: dialog && { type: dialog.type(), message: cut(dialog.message()), defaultValue: dialog.defaultValue() },
    };
  }
}
