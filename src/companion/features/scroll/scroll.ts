import type { Frame } from 'playwright-core';
import { LIMITS } from '../../../protocol/limits';
import { happened, type Verdict } from '../../../protocol/verdict';
import { Failure, ignore } from '../../../system/errors';
import { TIMED_OUT, within } from '../../../system/time';
import { callIn, type Held } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import { findToUse, readOne } from '../../targets/find';
import { onElement, rawInput } from '../../targets/on-element';
import { reading } from '../../targets/survey';
import { letPageRun } from '../../waiting/page-turn';
import { act } from '../../waiting/settle';
import type { Delta } from './lock.page';
import type { WheelReport, WheelWatch } from './scroll.page';

const STILL_FRAMES = 3;

type Watched = { frame: Frame; watch: Held<WheelWatch> };
type Reported = WheelReport & Watched;

export async function scroll(task: Task, { target, ...delta }: Delta & { target?: string }): Promise<Verdict> {
  const moved = await (target === undefined
    ? act(task, () => turnWheel(task, delta, { orMainPane: true }))
    : scrollTarget(task, target, delta));
  if (moved || task.stoppedByDialog || (!delta.deltaX && !delta.deltaY)) return happened();
  task.note(
    target === undefined
      ? 'Nothing scrolled: the page or its pane has no room left in that direction. --target names another pane.'
      : `Nothing scrolled: ${target} has no room left in that direction.`,
  );
  return happened();
}

async function scrollTarget(task: Task, target: string, delta: Delta): Promise<boolean> {
  const found = await findToUse(task, target);
  const { locator } = found;
  return act(task, async () => {
    let moved: boolean | undefined;
    await onElement(task, 'scroll', found, async () => {
      moved = await readOne(task, target, reading('scrollPane', delta));
      if (moved !== undefined) return;
      // Aiming at the part in view keeps the hover from scrolling.
      const position = await readOne(task, target, reading('middleInView'));
      await locator.hover({ position, ...task.limits() });
    });
    return moved ?? turnWheel(task, delta, { orMainPane: false });
  });
}

/** Says whether anything moved, or the page took the wheel for itself. */
async function turnWheel(task: Task, delta: Delta, { orMainPane }: { orMainPane: boolean }): Promise<boolean> {
  const watched = await inEach(
    task,
    task.tab.loadedFrames().map((frame) => ({ frame })),
    async ({ frame }) => ({ frame, watch: await callIn(frame, 'watchWheel', delta) }),
  );
  try {
    await rawInput(task, () => task.page.mouse.wheel(delta.deltaX, delta.deltaY));
    const reports = await whenStill(task, watched);
    const top = reports.find(({ frame }) => !frame.parentFrame());
    if (!watched.some(({ frame }) => !frame.parentFrame()))
      throw new Failure('cannot-tell', 'The page was loading another document while it was scrolled. Scroll again.');
    // A document that went away has answered the wheel in its own way.
    if (!top || reports.some(({ taken }) => taken)) return true;
    let moved = reports.some(({ travel }) => travel > 0);
    const [first] = reports.toSorted((one, other) => (other.main?.weight ?? 0) - (one.main?.weight ?? 0));
    const over = reports.filter(({ overPane }) => overPane);
    if (orMainPane && over.length === 0 && first?.main)
      moved = first.main.moved || (await task.limit(first.watch.use('scrollMain'))) || moved;
    const isFramesPane = (over[0] ?? (first?.main && first) ?? top) !== top;
    const lock = moved || isFramesPane ? undefined : await task.limit(top.watch.use('lock'));
    if (lock)
      throw new Failure('not-actionable', `Cannot scroll: ${lock}. Close it first, or name a pane with --target.`);
    return moved;
  } catch (error) {
    if (task.stoppedByDialog) return true;
    throw error;
  } finally {
    for (const { watch } of watched)
      watch
        .use('end')
        .then(() => watch.release())
        .catch(ignore);
  }
}

/** The wheel is handled off the page's thread, so the new position arrives a few frames later. */
async function whenStill(task: Task, watched: Watched[]): Promise<Reported[]> {
  const giveUpAt = performance.now() + LIMITS.scrollingMs;
  let [reports, last]: [Reported[], string] = [[], ''];
  for (let still = 0; still < STILL_FRAMES && (!last || performance.now() < giveUpAt); still++) {
    await letPageRun(task, task.tab, 'frame');
    reports = await inEach(task, watched, async (each) => ({
      ...each,
      ...(await each.watch.use('report')),
    }));
    const travels = JSON.stringify(reports.map(({ travel }) => travel));
    if (travels !== last) [still, last] = [0, travels];
  }
  return reports;
}

/** Leaves out a frame that has gone, and a child frame that does not answer. */
async function inEach<Item extends { frame: Frame }, Value>(
  task: Task,
  items: Item[],
  ask: (item: Item) => Promise<Value>,
): Promise<Value[]> {
  const answers = items.map((item) => {
    const answer = ask(item).catch(ignore);
    return item.frame.parentFrame() ? within(LIMITS.frameLookMs, answer) : answer;
  });
  return (await task.limit(Promise.all(answers))).filter((each) => each !== undefined && each !== TIMED_OUT) as Value[];
}

export async function scrollIntoView(task: Task, { target }: { target: string }): Promise<Verdict> {
  const found = await findToUse(task, target);
  const { locator } = found;
  const arrived = await act(task, async () => {
    let inView = true;
    await onElement(task, 'scroll to', found, async () => {
      const bringIntoView = async (): Promise<boolean> => {
        await locator.scrollIntoViewIfNeeded(task.limits());
        return (await readOne(task, target, reading('middleInView'))) !== undefined;
      };
      inView = await task.retry(bringIntoView, Boolean);
    });
    return inView;
  });
  if (!arrived) throw new Failure('not-actionable', `Cannot scroll to ${target}: no scrolling brings it into view.`);
  return happened();
}
