import type { Frame } from 'playwright-core';
import { ignore } from '../../system/errors';
import { TIMED_OUT, within } from '../../system/time';
import { finiteAnimations } from '../injected/page-script/rendering';
import { askPageScript, QUESTION, type WorkReport } from '../injected/page-script/script';
import type { Tab } from '../session/tab';
import { CAPS } from './caps';

export interface FrameReport {
  /** Missing if the frame is too busy to answer. */
  report?: WorkReport;
  at: number;
}

const NO_WORK: WorkReport = { documentAgeMs: 0, work: [] };

/** Runs in the page. Where there is no page script, animations are all that can be seen. */
function openWork(ask: typeof askPageScript, animations: typeof finiteAnimations, question: string): string {
  const seen = (): object[] => animations().map((each) => ({ kind: 'animation', causeAgeMs: each.ageMs, ...each }));
  return ask(null, question) ?? JSON.stringify({ documentAgeMs: performance.now(), work: seen() });
}

/** The page may have tampered with its script, so what it says is only data. */
function parsed(answer: unknown): WorkReport {
  try {
    const { documentAgeMs, work } = JSON.parse(answer as string) as WorkReport;
    return { documentAgeMs, work: work.filter((each) => each.causeAgeMs >= 0) };
  } catch {
    return NO_WORK;
  }
}

export async function reportOf(tab: Tab, frame: Frame): Promise<FrameReport> {
  const world = frame.parentFrame() ? undefined : tab.world;
  const asked = world
    ? world.call(openWork, askPageScript, finiteAnimations, QUESTION)
    : frame.evaluate(`(${openWork})(${askPageScript}, ${finiteAnimations}, ${JSON.stringify(QUESTION)})`).catch(ignore);
  const answer = await within(frame.parentFrame() ? CAPS.childFrame : CAPS.mainFrame, asked);
  return { report: answer === TIMED_OUT ? undefined : parsed(answer), at: performance.now() };
}

export function reportsOf(tab: Tab): Promise<FrameReport[]> {
  return Promise.all(tab.loadedFrames().map((frame) => reportOf(tab, frame)));
}
