// Works a combobox or a listbox as a person does: opens it, types or scrolls to an option, clicks it, and closes it.
import { poll } from '../../../system/time';
import type { Held, ResultOf } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import { frameInertBecause, readIfThere, type Found } from '../../targets/find';
import { onElement, rawInput } from '../../targets/on-element';
import { reading } from '../../targets/survey';
import { letPageRun } from '../../waiting/page-turn';
import { waitForOwnEffects, waitForPendingWork } from '../../waiting/pending-work';
import { act } from '../../waiting/settle';
import { Failure } from '../../../system/errors';
import { LIMITS } from '../../../protocol/limits';
import { meantBy, type Named } from './option-names';

export type State = NonNullable<ResultOf<'readWidget'>>;
export type Option = State['options'][number];
/** An option's value or label, or its place. */
export type Wish = string | number;

export class Widget {
  /** Every option that was seen on the way, by its label. */
  readonly seen = new Map<string, Named>();
  private textBefore?: string;

  constructor(
    private readonly task: Task,
    private readonly found: Found,
    public state: State,
    private readonly force?: boolean,
  ) {}

  refusal(why: string): Failure {
    return new Failure('not-actionable', `Cannot select in ${this.found.target}: ${why}.`);
  }

  async look(): Promise<State> {
    const read = reading('readWidget');
    const held = await this.state.widget.read(read).catch(() => undefined);
    const state = held?.connected ? held : await readIfThere(this.task, this.found.target, read);
    if (!state) throw this.refusal('it left the page before the choice was made');
    for (const option of state.options) this.seen.set(option.label, option);
    return (this.state = state);
  }

  async waitUntilUsable(): Promise<void> {
    const obstacle = async (): Promise<string | undefined> =>
      (await this.look()).obstacle ?? frameInertBecause(this.state.widget);
    const why = this.force ? undefined : await this.task.retry(obstacle, (found) => !found);
    if (why) throw this.refusal(why);
    await this.state.widget.call('noteListsShown');
  }

  async open(): Promise<void> {
    if ((await this.look()).open) return;
    const { surface, position } = await this.state.widget.call('aimAtWidget');
    await this.use(surface, (handle) => handle.click({ position, force: this.force, ...this.task.limits() }));
    const isOpen = ({ open, options }: State): boolean => open || options.length > 0;
    if (isOpen(await this.lookAfterWork(isOpen)) || !this.state.focused) return;
    await this.press('ArrowDown');
    await this.lookAfterWork(isOpen);
  }

  /** Escape is pressed only on a list that is open, since it would close a dialog around it otherwise. */
  async close(): Promise<void> {
    if (this.state.standing || !(await this.look()).open) return;
    await this.press('Escape');
    await this.lookAfterWork(({ open }) => !open);
  }

  /** After a failure: takes back what was typed, and closes the list. */
  async leave(): Promise<void> {
    if (this.textBefore !== undefined && (await this.look()).search) await this.type(this.textBefore);
    await this.close();
  }

  /** Brings the option into the list. */
  async reach(wish: Wish): Promise<Option> {
    await this.open();
    const isThere = (): boolean => this.match(wish) !== undefined;
    if (typeof wish === 'number') await this.scroll('top');
    await this.lookAfterWork(
      ({ options, search }) => options.length > 0 || Boolean(search && typeof wish === 'string'),
    );
    if (typeof wish === 'string' && this.state.search && !isThere()) await this.filter(wish, isThere);
    // The options may be still to come, so the list is gone through until the time is up.
    const search = async (): Promise<boolean> => {
      await this.look();
      return this.state.keysOnly ? this.stepTo(wish) : isThere() || this.scrollTo(wish);
    };
    if (await this.task.retry(search, Boolean)) return this.match(wish)!;
    if (this.seen.size === 0 && !this.state.search)
      throw this.refusal('it shows no element with the role "option". Click it, and then click the option');
    const labels = [...this.seen.keys()].map((label) => JSON.stringify(label));
    const listed =
      labels.slice(0, LIMITS.matchesListed).join(', ') + (labels.length > LIMITS.matchesListed ? ', …' : '');
    const name = typeof wish === 'number' ? `index ${wish}` : JSON.stringify(wish);
    throw this.refusal(`it has no such option: ${name}${listed && `. It offered ${listed}`}`);
  }

  async pick(wish: Wish, option: Option): Promise<void> {
    if (option.disabled && !this.force) throw this.refusal(`the option ${JSON.stringify(option.label)} is disabled`);
    if (this.state.keysOnly) await this.press('Enter');
    else {
      // In a standing list a plain click may drop the other choices.
      const modifiers = this.state.standing && this.state.several ? (['ControlOrMeta'] as const) : [];
      const how = { modifiers: [...modifiers], force: this.force };
      try {
        await this.use(option.element, (handle) => handle.click({ ...how, ...this.task.limits() }));
      } catch (error) {
        // A list is drawn anew when it scrolls, or when a late answer arrives.
        const isRedrawn = this.hasTime() && !(await option.element.call('takesRoom').catch(() => false));
        if (!isRedrawn || this.task.signal.aborted) throw error;
        return this.pick(wish, await this.reach(wish));
      }
    }
    this.textBefore = undefined;
  }

  async press(key: string): Promise<void> {
    await this.step(() => rawInput(this.task, () => this.task.page.keyboard.press(key)));
  }

  async type(text: string): Promise<void> {
    const { element, text: before } = this.state.search!;
    this.textBefore ??= before;
    await this.use(element, (handle) => handle.fill(text, { force: true, ...this.task.limits() }));
  }

  /** Looks now, and again while the page has work open, until `done`. */
  async lookAfterWork(done: (state: State) => boolean): Promise<State> {
    const isDone = async (): Promise<boolean> => done(await this.look());
    if (await isDone()) return this.state;
    await waitForPendingWork(this.task, { quiet: true, unless: isDone });
    return this.look();
  }

  private match(wish: Wish): Option | undefined {
    const { options, keysOnly } = this.state;
    if (typeof wish === 'number') return options.find(({ place }, at) => (place ?? (keysOnly ? -1 : at)) === wish);
    const meant = meantBy(wish, options);
    const usable = meant.filter(({ disabled }) => !disabled);
    if (new Set(usable.map(({ value }, at) => value ?? at)).size > 1) {
      const places = usable.map((option) => option.place ?? options.indexOf(option)).join(' or ');
      const way = this.textBefore === undefined ? `Give --index ${places}` : 'Click the one that you mean';
      throw this.refusal(`${usable.length} options are called ${JSON.stringify(wish)}. ${way}`);
    }
    return usable[0] ?? meant[0];
  }

  /** The last character is held back at first, so that the whole label in the input shows that the page put it there. */
  private async filter(label: string, isThere: () => boolean): Promise<void> {
    const [start, firstWord] = [[...label].slice(0, -1).join(''), /^[\p{L}\p{N}]+/u.exec(label)?.[0]];
    for (const text of new Set([start, label, firstWord])) {
      if (!text) continue;
      await this.type(text);
      await waitForOwnEffects(this.task);
      await this.lookAfterWork(isThere);
      // A search may be slower than anything that the page is seen to wait for.
      const until = (performance.now() + this.task.until('action')) / 2;
      if (text === label && !isThere()) await poll(() => this.look(), isThere, { until, signal: this.task.signal });
      if (isThere()) return;
    }
  }

  private async scroll(to: 'top' | 'next'): Promise<boolean> {
    if (!(await this.state.widget.call('scrollOptions', to))) return false;
    await letPageRun(this.task, this.task.tab, 'frame');
    await this.look();
    return true;
  }

  /** A virtual list has only the options that are in view. */
  private async scrollTo(wish: Wish): Promise<boolean> {
    if (typeof wish === 'number' && this.state.options[0]?.place === undefined) return false;
    await this.scroll('top');
    while (!this.match(wish) && this.hasTime() && (await this.scroll('next')));
    return this.match(wish) !== undefined;
  }

  private async stepTo(wish: Wish): Promise<boolean> {
    while (!this.match(wish)?.active && !this.match(wish)?.disabled) {
      if (!this.hasTime() || !this.state.keysOnly) return false;
      await rawInput(this.task, () => this.task.page.keyboard.press('ArrowDown'));
      await this.look();
    }
    return true;
  }

  private hasTime(): boolean {
    return performance.now() < this.task.until('action');
  }

  private async use(element: Held, work: Parameters<Held['withHandle']>[0]): Promise<void> {
    const { task, found } = this;
    // An open list often hides the target from its own locator, so a failure is explained by what is always there.
    const subject = { ...found, locator: found.frame.locator(':root') };
    await this.step(() => onElement(task, 'select in', subject, () => element.withHandle(work)));
  }

  /** The timeout is for waiting, so a step that went through takes none of it from the next. */
  private async step(action: () => Promise<void>): Promise<void> {
    const began = performance.now();
    await act(this.task, action);
    this.task.postpone(performance.now() - began);
  }
}
