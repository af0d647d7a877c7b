import type { PageScreenshotOptions } from 'playwright-core';
import { stitch, type Piece } from '../../../artifacts/images';
import { LIMITS } from '../../../protocol/limits';
import { common, type Box } from '../../../syntax/boxes';
import { callIn } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import { letPageRun } from '../../waiting/page-turn';
import { Subject } from './subject';
import { shootView } from './view';

/**
 * The browser leaves a frame of another origin blank where it is outside the viewport. So each is scrolled into view,
 * and its picture is laid on `image`, which shows `area` of the document.
 */
export async function withFarFrames(
  task: Task,
  { image, area, gaps }: { image: Buffer; area: Box; gaps: string[] },
  options: PageScreenshotOptions,
): Promise<Buffer> {
  const top = task.page.mainFrame();
  if (top.childFrames().length === 0) return image;
  const pieces: Piece[] = [];
  for (const { holder, box } of await callIn(top, 'farFrames', area)) {
    const subject = await Subject.of(task, holder);
    try {
      await subject.inEachDocument('clearTheWay');
      const view = await callIn(top, 'scrollWindowTo', box);
      for (let y = box.y; y < box.y + box.height; y += view.height)
        for (let x = box.x; x < box.x + box.width; x += view.width) {
          if (pieces.length === LIMITS.pieces) {
            gaps.push('The image leaves some frames blank, as there are too many. --target can take a part.');
            return await stitch([{ ...area, x: 0, y: 0, image }, ...pieces]);
          }
          const shown = await task.limit(callIn(top, 'scrollWindowTo', { x, y }));
          const part = common(common(box, { ...view, x, y }), shown);
          if (part.width < 1 || part.height < 1) continue;
          await letPageRun(task, task.tab, 'frame');
          const inner = await holder.withHandle((handle) => handle.contentFrame());
          if (inner?.url()) await task.limit(callIn(inner, 'hasPainted'));
          const clip = { ...part, x: part.x - shown.x, y: part.y - shown.y };
          const piece = await shootView(task, { ...options, clip });
          pieces.push({ ...part, x: part.x - area.x, y: part.y - area.y, image: piece });
        }
    } finally {
      await subject.restore();
    }
  }
  return pieces.length === 0 ? image : stitch([{ ...area, x: 0, y: 0, image }, ...pieces]);
}
