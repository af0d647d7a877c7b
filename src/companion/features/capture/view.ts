import type { PageScreenshotOptions } from 'playwright-core';
import { can } from '../../../protocol/abilities';
import { callIn } from '../../page-calls/page-code';
import type { Task } from '../../session/task';

/**
 * A picture of the viewport, or of `clip` in it. In a document that reaches to the left of its origin, Chromium can
 * give a blank one, so there it is cut from the whole page.
 */
export async function shootView(task: Task, options: PageScreenshotOptions): Promise<Buffer> {
  const { page } = task;
  const view = await task.limit(callIn(page.mainFrame(), 'viewFromLeftEdge'));
  if (!view || !can(task.session.engine, 'left-overflow'))
    return page.screenshot({ ...options, ...task.limits('other') });
  const part = options.clip ?? { ...view, x: 0, y: 0 };
  const clip = { ...part, x: view.x + part.x, y: view.y + part.y };
  return page.screenshot({ ...options, fullPage: true, clip, ...task.limits('other') });
}
