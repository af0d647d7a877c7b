// The way from the press to the place of the drop.
import { LIMITS } from '../../../protocol/limits';
import { Failure } from '../../../system/errors';
import type { Held } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import type { DragAim } from './aim.page';
import { distance, partWay, viewOf, type Hand } from './hand';
import type { Point } from './places.page';

/** Pages and browsers begin a drag after a few pixels, and take what is under the press at that moment. */
const PICK_UP_PX = 12;
const STEPS = 8;

async function pickUp(hand: Hand, towards: Point): Promise<void> {
  const far = distance(hand.at, towards);
  await hand.glideTo(
    far > 0 ? partWay(hand.at, towards, PICK_UP_PX / far) : { x: hand.at.x + PICK_UP_PX, y: hand.at.y },
    3,
  );
}

export async function carryBy(hand: Hand, by: Point): Promise<void> {
  const end = { x: hand.at.x + by.x, y: hand.at.y + by.y };
  if (distance(hand.at, end) > PICK_UP_PX) await pickUp(hand, end);
  await hand.glideTo(end, STEPS);
  await hand.linger();
}

export async function carryTo(
  task: Task,
  hand: Hand,
  aim: Held<DragAim>,
  name: string,
  force?: boolean,
): Promise<void> {
  const refuse = (why: string): Failure => new Failure('not-actionable', `Cannot drag onto ${name}: ${why}.`);
  const look = async (scroll: boolean): Promise<Point | string> => {
    const point = await aim.use('point', scroll);
    return typeof point === 'string' ? point : (await viewOf(aim.frame, { scroll })).outward(point);
  };
  const pointer = async (): Promise<Point> => (await viewOf(aim.frame)).inward(hand.at);

  // Nothing scrolls before the drag has begun. A drop zone may show only then.
  const first = await look(false);
  await pickUp(hand, typeof first === 'string' ? hand.at : first);
  for (let round = 0; ; round++) {
    let goal = await task.retry(
      () => look(true),
      (point) => typeof point !== 'string',
    );
    if (typeof goal === 'string') throw refuse(goal);
    // The target is followed until the pointer is on it. One that gives way after that would be chased for ever.
    let touched = false;
    for (let left = round === 0 ? STEPS : STEPS / 2; left > 0; left--) {
      await hand.moveTo(partWay(hand.at, goal, 1 / left));
      touched ||= round > 0 || (await aim.use('touches', await pointer()));
      const now: Point | string = touched || left === 1 ? goal : await look(false);
      if (typeof now !== 'string' && distance(now, goal) < distance(hand.at, goal) / 2) goal = now;
    }
    await hand.linger();
    if (await aim.use('isReached', await pointer())) break;
    if (round + 1 < LIMITS.dragAims) continue;
    if (force) break;
    throw refuse('it keeps moving away from the pointer. --force drops there all the same');
  }
  const obstacle = async (): Promise<string | undefined> => aim.use('obstacleAt', await pointer());
  const why = force ? undefined : await task.retry(obstacle, (left) => !left);
  if (why) throw refuse(why);
}
