import { isFrameIdle, reportIfStill } from './stillness.page';
import { askPageScript, QUESTION } from '../injected/page-script/script';
import type { Task } from '../session/task';

/** Runs in the page. */
export type Query = () => boolean;

const REPORT = `(${reportIfStill})(${askPageScript}, ${JSON.stringify(QUESTION)})`;
const queryOf = (expression: string): Query => new Function(`return ${expression}`) as Query;
const [IS_STILL, IS_FRAME_IDLE] = [queryOf(`Boolean(${REPORT})`), queryOf(`(${isFrameIdle})(${REPORT})`)];

/** The page script of the main frame cannot speak for the others, and a paused clock hides its timers. */
function canTell({ page, session }: Task): boolean {
  return page.frames().length === 1 && !session.emulation.clock;
}

/** Whether a target will be where it is now a frame later. A script may have begun a scroll that no frame has shown yet. */
export function stillnessQuery(task: Task): Query | undefined {
  return canTell(task) && !task.session.actionLog.last?.withoutFrame ? IS_STILL : undefined;
}

/** Whether the frame after a key or a click can be left out. */
export function idleFrameQuery(task: Task): Query | undefined {
  return canTell(task) ? IS_FRAME_IDLE : undefined;
}
