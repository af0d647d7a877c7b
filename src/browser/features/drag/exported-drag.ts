import type { Support } from '../../export/writer';

/** `drag` for a test: the same way of moving. The test's own checks say what came of it. */
export const DRAG: Support = {
  top: `// Drags as a hand does: it picks up, scrolls, moves in steps, and aims again if a list has shifted.
async function drag(from, to, { side = '', position = undefined, by = undefined, ...options } = {}) {
  const page = from.page();
  const middle = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
  await from.hover(options);
  const [source, target] = [await from.elementHandle(options), await to?.elementHandle(options)];
  const first = await source.boundingBox();
  let at = middle(first);
  const glide = async ({ x, y }, steps) => {
    for (; steps > 0; steps--) {
      at = { x: at.x + (x - at.x) / steps, y: at.y + (y - at.y) / steps };
      await page.mouse.move(at.x, at.y);
      await page.waitForTimeout(20);
    }
  };
  const linger = async () => {
    for (const x of [at.x + 1, at.x]) await page.waitForTimeout(200).then(() => glide({ x, y: at.y }, 1));
  };
  const axis = await target?.evaluate((element) => {
    const item = element.closest('li, tr, [role=listitem], [role=row]') ?? element;
    const [box, next] = [item, item.nextElementSibling ?? item.previousElementSibling].map((each) => each?.getBoundingClientRect());
    if (!next?.width || Math.abs(next.y - box.y) >= box.height / 2) return { along: 'y', size: 'height', sign: 1 };
    return { along: 'x', size: 'width', sign: getComputedStyle(item).direction === 'rtl' ? -1 : 1 };
  });
  const targetBox = async () => (await target.boundingBox()) ?? (await to.waitFor(options).then(() => to.boundingBox()));
  const seen = await target?.boundingBox();
  const towards = by ? { x: at.x + by.x, y: at.y + by.y } : seen ? middle(seen) : { x: at.x + 1, y: at.y };
  const [start, far] = [at, Math.hypot(towards.x - at.x, towards.y - at.y) || 1];
  await page.mouse.move(at.x, at.y);
  await page.mouse.down();
  await page.waitForTimeout(300);
  if (!by || far > 12) await glide({ x: at.x + ((towards.x - at.x) * 12) / far, y: at.y + ((towards.y - at.y) * 12) / far }, 3);
  if (by) await glide(towards, 8).then(linger);
  for (let round = 0; !by && round < 5; round++) {
    await targetBox();
    await target.evaluate((element) => element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' }));
    const [box, { along, size, sign }] = [await targetBox(), axis];
    const isPeer = seen && Math.abs(seen.width - first.width) < 2 && Math.abs(seen.height - first.height) < 2;
    const share = side ? (side === 'before' ? -0.32 : 0.32) * sign : isPeer ? 0.12 * Math.sign(towards[along] - start[along]) : 0;
    const goal = position ? { x: box.x + position.x, y: box.y + position.y } : { ...middle(box), [along]: middle(box)[along] + box[size] * share };
    await glide(goal, 8).then(linger);
    const now = (await target.boundingBox()) ?? box;
    const past = at[along] - middle(now)[along];
    if (position ? now.x === box.x && now.y === box.y : Math.abs(past) < now[size] / 2 + first[size] * 1.2 && past * share >= 0) break;
  }
  await page.mouse.up();
}`,
};
