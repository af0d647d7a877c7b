import type { Frame } from 'playwright-core';
import { ignore } from '../../../system/errors';
import { isAlive, type ProcessId } from '../../../system/processes';
import { within } from '../../../system/time';
import { exchange, holdersOf, type Held, type ResultOf } from '../../page-calls/page-code';
import { worldOf } from '../../page-calls/worlds';
import type { Session } from '../../session/session';
import type { Tab } from '../../session/tab';
import { watchBrowserMoves } from './browser-moves';
import { Steps } from './steps';
import type { Deed, Witness } from './witness.page';

/** One press can be several deeds, and each needs a question that waits for it before the page can go. */
const OPEN_QUESTIONS = 8;
const SWEEP_MS = 500;
/** A page that is busy, or behind a dialog, gets this long to give its last deeds. */
const LAST_WORD_MS = 1000;
/** Within this time after a click or a key, it is the page that goes back or closes its tab. */
const PAGE_REACTS_MS = 700;
const TARGET_ARGS = ['target', 'startTarget', 'endTarget'];

/** Follows a person through all tabs and frames of the session. */
export class Recorder {
  readonly steps = new Steps();
  isOn = true;
  /** The tabs as a run of the flow will number them. */
  private readonly flowTabs: Tab[];
  private flowTab?: Tab;
  private readonly watched = new WeakSet<Tab>();
  private readonly witnesses = new Map<Frame, { witness: Held<Witness>; frames: Promise<string[]> }>();
  private readonly undo: (() => void)[] = [];
  private inOrder: Promise<void> = Promise.resolve();
  private actedAt = -Infinity;

  constructor(
    private readonly session: Session,
    readonly owner: ProcessId,
    first: Tab,
  ) {
    this.flowTabs = [(this.flowTab = first)];
  }

  async start(): Promise<void> {
    const timer = setInterval(() => void (isAlive(this.owner) ? this.sweep() : this.stop()), SWEEP_MS).unref();
    this.undo.push(() => clearInterval(timer));
    for (const context of this.session.contexts) {
      const onPage = (): void => void this.sweep();
      context.on('page', onPage);
      this.undo.push(() => context.off('page', onPage));
    }
    await within(LAST_WORD_MS * 5, this.sweep(true));
  }

  async stop(): Promise<void> {
    if (!this.isOn) return;
    this.isOn = false;
    for (const undo of this.undo.splice(0)) undo();
    const ends = [...this.witnesses].map(([frame, { witness, frames }]) =>
      witness.use('end').then((deeds) => (this.hear(frame, frames, deeds), witness.release()), ignore),
    );
    await within(LAST_WORD_MS, Promise.all(ends));
    await within(LAST_WORD_MS, this.inOrder);
  }

  private async sweep(isFirst = false): Promise<void> {
    await Promise.all(
      this.session.tabs.flatMap((tab) => [
        this.watch(tab, isFirst).catch(ignore),
        ...(tab.dialog ? [] : tab.loadedFrames()).map((frame) => this.enter(frame).catch(ignore)),
      ]),
    );
  }

  private async watch(tab: Tab, wasThere: boolean): Promise<void> {
    if (this.watched.has(tab)) return;
    this.watched.add(tab);
    const { page } = tab;
    const onFrame = (frame: Frame): void => void this.enter(frame).catch(ignore);
    const onDownload = (): void => this.queue(() => this.steps.noteDownload());
    const onChooser = (): void => this.queue(() => this.steps.noteChooser());
    const onClose = (): void => this.queue(() => this.forget(tab));
    const listen = (how: 'on' | 'off'): void => {
      page[how]('framenavigated', onFrame);
      page[how]('download', onDownload);
      page[how]('filechooser', onChooser);
      page[how]('close', onClose);
    };
    listen('on');
    this.undo.push(() => listen('off'));
    if (!wasThere) {
      const isOpenedByPage = this.hasJustActed();
      this.queue(async () => void ((isOpenedByPage || (await page.opener())) && this.flowTabs.push(tab)));
    }
    const end = await watchBrowserMoves((await tab.cdp)!, {
      moved: (move) => this.queue(() => this.add(tab, move)),
      answered: (accepted, prompt) => this.queue(() => this.steps.answerDialog(accepted, prompt)),
      hasJustActed: () => this.hasJustActed(),
    });
    if (this.isOn) this.undo.push(end);
    else end();
  }

  private async enter(frame: Frame): Promise<void> {
    const request = { name: 'witnessPerson', args: [] };
    const world = await worldOf(frame);
    if (!this.isOn) return;
    const { value: witness } = await exchange<ResultOf<'witnessPerson'>>(frame, world, request, { withEngine: true });
    if (!witness) return;
    if (!this.isOn) return void (await witness.use('end'));
    const frames = framesAround(frame);
    frames.catch(ignore);
    this.witnesses.set(frame, { witness, frames });
    const ask = async (): Promise<void> => {
      while (this.isOn) this.hear(frame, frames, await witness.use('next'));
    };
    for (let count = 0; count < OPEN_QUESTIONS; count++) ask().catch(ignore);
  }

  private hear(frame: Frame, frames: Promise<string[]>, deeds: Deed[]): void {
    const page = frame.page();
    for (const deed of deeds) {
      if (!/^(expect|fill)/.test(deed.command)) this.actedAt = performance.now();
      this.queue(async () => {
        const around = await frames;
        const locator = (selector: string): string =>
          page.locator([...around, selector].join(' >> internal:control=enter-frame >> ')).toString();
        for (const name of TARGET_ARGS) if (deed.args[name]) deed.args[name] = locator(deed.args[name] as string);
        this.add(this.session.tabOf(page)!, { ...deed, hovered: deed.hovered?.map(locator) });
      });
    }
  }

  private add(tab: Tab, deed: Deed): void {
    if (deed.command === 'navigate') this.actedAt = -Infinity;
    const [index, isSwitch] = [this.flowTabs.indexOf(tab), tab !== this.flowTab];
    this.flowTab = tab;
    if (index < 0) {
      this.flowTabs.push(tab);
      const url = deed.command === 'navigate' ? deed.args.url : tab.page.url();
      this.steps.add({ command: 'tabs new', args: { url } });
      if (deed.command === 'navigate') return;
    } else if (isSwitch) this.steps.add({ command: 'tabs select', args: { index } });
    this.steps.add(deed);
  }

  /** A tab that the person has closed stays open in a run, and keeps its number. One that closed itself does not. */
  private forget(tab: Tab): void {
    const closedItself =
      this.flowTab === tab && /^(click|press|fill|download)$/.test(this.steps.all.at(-1)?.command ?? '');
    if (this.flowTabs.includes(tab) && (closedItself || this.hasJustActed()))
      this.flowTabs.splice(this.flowTabs.indexOf(tab), 1);
  }

  private hasJustActed(): boolean {
    return performance.now() - this.actedAt < PAGE_REACTS_MS;
  }

  private queue(work: () => void | Promise<void>): void {
    this.inOrder = this.inOrder
      .then(work)
      .catch(() => void this.steps.notes.add('A step is missing, as its frame was gone before it could be named.'));
  }
}

/** The selectors of the frames around one, from the outside in. */
async function framesAround(frame: Frame): Promise<string[]> {
  const selectors = [];
  for await (const holder of holdersOf(frame))
    selectors.unshift(await holder.with({ withEngine: true }).call('lastingSelector'));
  return selectors;
}
