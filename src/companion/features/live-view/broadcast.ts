import type { Socket } from 'node:net';
import { encodeFrame } from '../../../protocol/framing';
import type { FromView, Gesture, ViewState } from '../../../protocol/live-view';
import { ignore } from '../../../system/errors';
import { poll } from '../../../system/time';
import type { Session } from '../../session/session';
import type { Tab } from '../../session/tab';
import { perform } from './gestures';
import { cut, type Questions } from './questions';
import { Screencast } from './screencast';
import { ShownTab } from './shown-tab';
import type { TypedPasswords } from './typed-passwords';

/** At most one frame comes in each step. */
const STEP_MS = 80;
const LOOK_EVERY_STEPS = 6;
/** A busy page holds up the gestures behind this one for no longer. Nor does a dialog, whose answer is among them. */
const GESTURE_LIMIT_MS = 500;
/** A code that is typed box by box, or a choice far down a list, must end before the next gesture begins. */
const MANY_KEYS_LIMIT_MS = 10_000;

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
    private readonly questions: Questions,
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
    const { tab } = this;
    if (!tab) return;
    await this.passwords.read(tab);
    if (gestures.some((each) => each.type !== 'wheel' && !('motion' in each && each.motion === 'move'))) this.steps = 0;
  }

  private async perform(gesture: Gesture): Promise<void> {
    const { tab, screencast } = this;
    if (tab) await this.passwords.before(gesture, tab);
    if (gesture.type === 'tab') return this.shownTab.choose(gesture.id);
    if (!tab || !screencast || (tab.dialog && gesture.type !== 'answer')) return;
    const work = gesture.type === 'answer' ? this.questions.answer(tab, gesture) : perform(gesture, tab, screencast);
    const limit = gesture.type === 'answer' || gesture.type === 'text' ? MANY_KEYS_LIMIT_MS : GESTURE_LIMIT_MS;
    const over = new AbortController();
    const stopped = poll(() => tab.dialog, Boolean, { until: performance.now() + limit, signal: over.signal });
    // An error could quote what was typed, so it goes nowhere. The person sees that nothing happened.
    await Promise.race([work, stopped]).catch(ignore);
    over.abort();
  }

  private step(): void {
    this.show(this.shownTab.update());
    if (this.steps++ % LOOK_EVERY_STEPS === 0) {
      for (const tab of this.session.tabs) this.readTitle(tab).catch(ignore);
      if (this.tab) void this.questions.look(this.tab);
    }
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
    return {
      tabs: tabs.map((tab) => ({
        id: tab.id,
        title: cut(this.titles.get(tab) ?? ''),
        url: cut(tab.page.url()),
        current: tab === current,
      })),
      shown: this.tab?.id,
      question: this.tab && this.questions.of(this.tab),
    };
  }
}
