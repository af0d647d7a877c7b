import type { Frame } from 'playwright-core';
import { LIMITS } from '../../protocol/limits';
import { TIMED_OUT, within } from '../../system/time';
import type { WorkReport } from '../injected/page-script/ask';
import { callIn } from '../page-calls/page-code';
import type { Tab } from '../session/tab';

export interface FrameReport {
  /** Missing if the frame is too busy to answer. */
  report?: WorkReport;
  at: number;
}

const NO_WORK: WorkReport = { documentAgeMs: Infinity, work: [] };

export async function reportOf(frame: Frame): Promise<FrameReport> {
  const asked = callIn(frame, 'openWork').catch(() => NO_WORK);
  const report = await within(frame.parentFrame() ? LIMITS.childFrameMs : LIMITS.mainFrameMs, asked);
  return { report: report === TIMED_OUT ? undefined : report, at: performance.now() };
}

export function reportsOf(tab: Tab): Promise<FrameReport[]> {
  return Promise.all(tab.loadedFrames().map(reportOf));
}
