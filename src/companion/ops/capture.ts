import { writeFile } from 'node:fs/promises';
import type { Locator } from 'playwright-core';
import type { Label } from '../../artifacts/images';
import { Failure, ignore } from '../../system/errors';
import { pngSize } from '../../system/png';
import { interactiveNodes } from '../../syntax/snapshot-lines';
import { onElement } from '../targets/on-element';
import { findToUse, matchesOf, recordLocator } from '../targets/find';
import type { Task } from '../state/task';

export interface ShotArgs {
  path: string;
  target?: string;
  fullPage?: boolean;
  mask?: string[];
  scale?: 'css' | 'device';
  /** Stops animations and hides the caret, for an image that can be compared. */
  still?: boolean;
}

const MOST_LABELS = 500;

/** Always a PNG; the daemon converts it. */
export async function screenshot(task: Task, args: ShotArgs): Promise<void> {
  const { target, fullPage, scale = 'css', still, path } = args;
  const plain = target === undefined && !fullPage && !still && !args.mask?.length;
  const quick = plain ? await quickShot(task) : undefined;
  if (quick) return writeFile(path, quick);
  const locator = target === undefined ? undefined : await findToUse(task, target);
  const options = {
    type: 'png',
    path,
    scale,
    mask: await masks(task, args.mask),
    animations: still ? 'disabled' : 'allow',
  } as const;
  if (!locator) return void (await task.page.screenshot({ ...options, fullPage, ...task.limits('other') }));
  const subject = { verb: 'take a screenshot of', target: target!, locator };
  await onElement(task, subject, () => locator.screenshot({ ...options, ...task.limits() }));
}

/** One message and a faster encoder. It serves when it gives exactly the viewport in CSS pixels. */
async function quickShot(task: Task): Promise<Buffer | undefined> {
  const viewport = task.page.viewportSize();
  const cdp = await task.tab.cdp;
  if (!cdp || !viewport) return undefined;
  const shot = await task.limit(cdp.send('Page.captureScreenshot', { optimizeForSpeed: true }).catch(ignore));
  const image = Buffer.from(shot?.data ?? '', 'base64');
  const size = pngSize(image);
  return size?.width === viewport.width && size.height === viewport.height ? image : undefined;
}

/** A mask covers all of its matches. One with none is said, since what it was to hide may be showing. */
async function masks(task: Task, targets: string[] = []): Promise<Locator[]> {
  const locators: Locator[] = [];
  for (const target of targets) {
    const matches = await matchesOf(task, target);
    if (matches.length === 0) task.note(`The mask ${target} matches nothing.`);
    await recordLocator(task, target, matches[0]);
    locators.push(...matches.map((match) => match.locator));
  }
  return locators;
}

/** Where the interactive elements are, in the CSS pixels of the screenshot that was just taken. */
export async function labels(
  task: Task,
  args: { target?: string; fullPage?: boolean },
): Promise<{ labels: Label[]; width: number }> {
  const { page } = task;
  const nodes = interactiveNodes(await task.tab.snapshot(page, task.limits('other'))).slice(0, MOST_LABELS);
  const view = await page.evaluate(() => ({
    x: scrollX,
    y: scrollY,
    width: innerWidth,
    full: document.documentElement.scrollWidth,
  }));
  const frame =
    args.target === undefined
      ? {
          x: args.fullPage ? -view.x : 0,
          y: args.fullPage ? -view.y : 0,
          width: args.fullPage ? Math.max(view.width, view.full) : view.width,
        }
      : await (await findToUse(task, args.target)).boundingBox();
  if (!frame) throw new Failure('not-actionable', `${args.target} is not visible.`);
  const boxes = nodes.map(async ({ ref }) => {
    const box = await page.getByRef(ref).boundingBox({ timeout: 5000 }).catch(ignore);
    return box ? [{ ...box, ref, x: box.x - frame.x, y: box.y - frame.y }] : [];
  });
  return { labels: (await task.limit(Promise.all(boxes))).flat(), width: frame.width };
}

export async function pdf(task: Task, { path }: { path: string }): Promise<void> {
  await task.limit(task.page.pdf({ path, printBackground: true }));
}
