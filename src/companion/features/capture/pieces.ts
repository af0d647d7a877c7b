import type { PageScreenshotOptions } from 'playwright-core';
import { stitch, type Piece } from '../../../artifacts/images';
import { LIMITS } from '../../../protocol/limits';
import type { Task } from '../../session/task';
import { letPageRun } from '../../waiting/page-turn';
import type { Subject } from './subject';
import { shootView } from './view';

/** Scrolls the subject past its panes and joins the pictures, so its layout stays as it is. Gives none if nothing shows. */
export async function shootInPieces(
  task: Task,
  subject: Subject,
  options: PageScreenshotOptions,
): Promise<Buffer | undefined> {
  await subject.inEachDocument('clearTheWay');
  const size = await subject.own.use('measure');
  const [width, height] = [Math.floor(size.width), Math.floor(size.height)];
  const pieces: Piece[] = [];
  let [x, y, rowEnd] = [0, 0, height];
  while (y < height && pieces.length < LIMITS.pieces) {
    await task.limit(subject.show({ x, y }, true));
    await letPageRun(task, task.tab, 'frame');
    const { box, shown } = await task.limit(subject.show({ x, y }, true));
    const [left, top] = [Math.round(box.x) + x, Math.round(box.y) + y];
    const clip = {
      x: left,
      y: top,
      width: Math.min(Math.round(shown.x + shown.width) - left, width - x),
      height: Math.min(Math.round(shown.y + shown.height) - top, rowEnd - y),
    };
    if (clip.width < 1 || clip.height < 1 || left < shown.x - 1 || top < shown.y - 1) break;
    const image = await shootView(task, { ...options, clip });
    pieces.push({ ...clip, x, y, image });
    [x, rowEnd] = [x + clip.width, y + clip.height];
    if (x >= width) [x, y, rowEnd] = [0, rowEnd, height];
  }
  if (pieces.length === 0) return undefined;
  if (y < height - 1)
    subject.gaps.push(
      `The image is whole only for the first ${y} of ${height} px. --target can take a part further on.`,
    );
  return stitch(pieces);
}
