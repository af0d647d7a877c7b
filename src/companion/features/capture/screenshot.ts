import { writeFile } from 'node:fs/promises';
import type { Locator, PageScreenshotOptions } from 'playwright-core';
import type { Label } from '../../../artifacts/images';
import { Failure, ignore } from '../../../system/errors';
import { pngSize } from '../../../system/png';
import { within } from '../../../system/time';
import { shootInPieces } from './pieces';
import { Subject } from './subject';
import { sweep } from './sweep';
import { controlsOf } from '../snapshot/controls';
import type { Box } from './viewer.page';
import { letPageRun } from '../../waiting/page-turn';
import { onElement } from '../../targets/on-element';
import { findToUse, matchesOf, recordLocator } from '../../targets/find';
import type { Task } from '../../session/task';

export interface ShotArgs {
  path: string;
  target?: string;
  fullPage?: boolean;
  mask?: string[];
  scale?: 'css' | 'device';
  /** Stops animations and hides the caret, for an image that can be compared. */
  still?: boolean;
  /** For a repeat: the shot before it has had the page load what it keeps until it is in view. */
  loaded?: boolean;
  annotate?: boolean;
}

/** Where the interactive elements are in an image that is `width` CSS pixels wide. */
export interface Labels {
  labels: Label[];
  width: number;
}

interface Shot {
  image: Buffer;
  labels?: Labels;
}

const MOST_LABELS = 500;
const TALLEST_PANE_PX = 16_000;
const PANES_LISTED = 3;
const START = { x: 0, y: 0 };

/** Always a PNG; the daemon converts it. */
export async function screenshot(task: Task, args: ShotArgs): Promise<Labels | undefined> {
  const shoot = args.target !== undefined ? elementShot : args.fullPage ? fullPageShot : viewportShot;
  const { image, labels } = await shoot(task, args);
  await writeFile(args.path, image);
  return labels;
}

async function shotOptions(task: Task, { scale = 'css', still, mask }: ShotArgs): Promise<PageScreenshotOptions> {
  return { type: 'png', scale, mask: await masks(task, mask), animations: still ? 'disabled' : 'allow' };
}

async function viewportShot(task: Task, args: ShotArgs): Promise<Shot> {
  const { page } = task;
  const plain = !args.still && !args.mask?.length && args.scale !== 'device';
  const image =
    (plain ? await quickShot(task) : undefined) ??
    (await page.screenshot({ ...(await shotOptions(task, args)), ...task.limits('other') }));
  if (!args.annotate) return { image };
  return {
    image,
    labels: await labelsIn(task, {
      ...START,
      ...(await page.evaluate(() => ({ width: innerWidth, height: innerHeight }))),
    }),
  };
}

async function fullPageShot(task: Task, args: ShotArgs): Promise<Shot> {
  const { page } = task;
  const root = await task.limit(page.evaluateHandle(() => document.documentElement));
  return withSubject(task, await Subject.of(root), async (subject) => {
    await subject.own.evaluate((each, most) => each.growMainPane(most), TALLEST_PANE_PX);
    if (!args.loaded) await sweep(task, subject);
    await subject.inEachDocument('scrollBack');
    await letPageRun(task, task.tab, 'frame');
    const options = await shotOptions(task, args);
    await noteWithdrawn(task, subject);
    const image = await page.screenshot({ ...options, fullPage: true, ...task.limits('other') });
    await noteScrollingPanes(task, subject, true);
    if (!args.annotate) return { image };
    const area = await page.evaluate(() => ({
      x: -scrollX,
      y: -scrollY,
      width: Math.max(innerWidth, document.documentElement.scrollWidth),
      height: Math.max(innerHeight, document.documentElement.scrollHeight),
    }));
    return { image, labels: await labelsIn(task, area) };
  });
}

async function elementShot(task: Task, args: ShotArgs): Promise<Shot> {
  const target = args.target!;
  const locator = await findToUse(task, target);
  const attempt = (action: () => Promise<unknown>): Promise<void> =>
    onElement(task, { verb: 'take a screenshot of', target, locator }, action);
  // An image with no size of its own is not visible until it has been scrolled to.
  if (!(await locator.evaluate((element) => element.getClientRects().length, undefined, task.limits())))
    await attempt(() => locator.scrollIntoViewIfNeeded(task.limits()));
  return withSubject(task, await Subject.of(await locator.elementHandle(task.limits())), async (subject) => {
    if (!args.loaded) await sweep(task, subject);
    const options = await shotOptions(task, args);
    const { cut, shown, box: whole } = await subject.show(START);
    let image: Buffer | undefined;
    if (cut) {
      image = await shootInPieces(task, subject, options);
      await subject.show(START);
    } else {
      // Playwright chooses the scroll position, on which the bars that lie over the element depend.
      await subject.inEachDocument('scrollBack');
      if (shown.height < whole.height - 1) {
        await letPageRun(task, task.tab, 'frame');
        await noteWithdrawn(task, subject);
      }
      // The time that the sweep took is not taken from the wait for a steady element.
      const limits = task.limits((await locator.isVisible()) && !args.loaded ? 'other' : 'action');
      const timeout = Math.min(limits.timeout, task.call.budget.action);
      await attempt(async () => (image = await locator.screenshot({ ...options, ...limits, timeout })));
    }
    task.signal.throwIfAborted();
    if (!image)
      throw new Failure('not-actionable', `Cannot take a screenshot of ${target}: what is around it hides all of it.`);
    await noteScrollingPanes(task, subject, false);
    const box = args.annotate && (await locator.boundingBox());
    return { image, labels: box ? await labelsIn(task, box, cut ? locator : undefined) : undefined };
  });
}

async function withSubject(task: Task, subject: Subject, shoot: (subject: Subject) => Promise<Shot>): Promise<Shot> {
  // A large subject needs more time than an action has.
  task.limits('other');
  try {
    await subject.own.evaluate((each) => each.renderSkipped());
    return await shoot(subject);
  } finally {
    await subject.restore();
  }
}

async function noteWithdrawn(task: Task, subject: Subject): Promise<void> {
  if (await subject.own.evaluate((each) => each.withdrawn()))
    task.note('The page seems to draw some content only in view, so the image may lack it. --target can take a part.');
}

async function noteScrollingPanes(task: Task, subject: Subject, withFrames: boolean): Promise<void> {
  const panes = await subject.own.evaluate((each) => each.scrollingPanes());
  for (const frame of withFrames ? task.tab.loadedFrames().filter((each) => each.parentFrame()) : []) {
    const scrolls = frame.evaluate(() => innerHeight > 1 && document.documentElement.scrollHeight > innerHeight + 4);
    if ((await within(500, scrolls.catch(ignore))) === true) panes.push(`the frame ${frame.url()}`);
  }
  if (panes.length === 0) return;
  const more = panes.length > PANES_LISTED ? ` and ${panes.length - PANES_LISTED} more` : '';
  task.note(
    `The image leaves out what is scrolled out of ${panes.slice(0, PANES_LISTED).join(', ')}${more}. --target on the content takes it whole.`,
  );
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

/** `frame` is where the image lies in the viewport. `root` keeps out what only seems to be within it. */
async function labelsIn(task: Task, frame: Box, root?: Locator): Promise<Labels> {
  const { page } = task;
  const nodes = (await controlsOf(task, root ?? page, { boxes: true })).filter(({ ref, line }) => {
    const [, top, height] = /\[box=-?\d+,(-?\d+),\d+,(\d+)\]/.exec(line) ?? [];
    // A box in a child frame is measured from that frame's corner.
    const inImage =
      ref.startsWith('f') || (Number(top) < frame.y + frame.height && Number(top) + Number(height) > frame.y);
    return inImage && !/ \[(on-hover|no-size)\]/.test(line);
  });
  if (nodes.length > MOST_LABELS) task.note(`Only the first ${MOST_LABELS} of ${nodes.length} controls are labelled.`);
  const boxes = nodes.slice(0, MOST_LABELS).map(async ({ ref }) => {
    const box = await page.getByRef(ref).boundingBox({ timeout: 5000 }).catch(ignore);
    return box ? [{ ...box, ref, x: box.x - frame.x, y: box.y - frame.y }] : [];
  });
  return { labels: (await task.limit(Promise.all(boxes))).flat(), width: frame.width };
}

export async function pdf(task: Task, args: { path: string; format?: string; landscape?: boolean }): Promise<void> {
  const { path, format, landscape } = args;
  const print = (preferCSSPageSize: boolean): Promise<Buffer> =>
    task.limit(task.page.pdf({ path, format, landscape, preferCSSPageSize, printBackground: true }));
  if (!format && !landscape) return void (await print(true));
  const override = await task.limit(task.page.evaluateHandle(overridePageSize));
  try {
    await print(false);
  } finally {
    await override.evaluate((undo) => undo()).catch(ignore);
    override.dispose().catch(ignore);
  }
}

/** Runs in the page. The browser would turn the paper to suit the page's own size, whatever it is told. */
function overridePageSize(): () => void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('@page { size: auto !important }');
  document.adoptedStyleSheets.push(sheet);
  return () => void (document.adoptedStyleSheets = document.adoptedStyleSheets.filter((each) => each !== sheet));
}
