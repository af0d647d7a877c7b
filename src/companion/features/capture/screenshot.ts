import { writeFile } from 'node:fs/promises';
import type { Locator, PageScreenshotOptions } from 'playwright-core';
import type { Label } from '../../../artifacts/images';
import { can, requireAbility } from '../../../protocol/abilities';
import { LIMITS } from '../../../protocol/limits';
import { cannotTell, conclude, happened, type Verdict } from '../../../protocol/verdict';
import type { Box } from '../../../syntax/boxes';
import { Failure, ignore } from '../../../system/errors';
import { pngSize } from '../../../system/png';
import { within } from '../../../system/time';
import { callIn } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import { findOne, findToUse, matchesOf, recordLocator } from '../../targets/find';
import { onElement } from '../../targets/on-element';
import { reading } from '../../targets/survey';
import { letPageRun } from '../../waiting/page-turn';
import { refuseBlankTab } from '../checks/blank-tab';
import { controlsOf } from '../snapshot/snapshot';
import { withFarFrames } from './far-frames';
import { shootInPieces } from './pieces';
import { Subject } from './subject';
import { sweep } from './sweep';
import { shootView } from './view';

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
  /** A mask may match nothing. */
  force?: boolean;
}

/** Where the interactive elements are in an image that is `width` CSS pixels wide. */
export interface Labels {
  labels: Label[];
  width: number;
}

interface Shot {
  image: Buffer;
  labels?: Labels;
  /** Sentences on what the image is known to lack. */
  gaps?: string[];
}

const PANES_LISTED = 3;
const START = { x: 0, y: 0 };

/** Always a PNG; the daemon converts it. */
export async function screenshot(task: Task, args: ShotArgs): Promise<Verdict<Omit<Shot, 'image'>>> {
  if (args.still) await refuseBlankTab(task);
  const { engine } = task.session;
  const isBeyondView = args.target !== undefined || args.fullPage;
  if (isBeyondView && !can(engine, 'left-overflow') && (await callIn(task.page.mainFrame(), 'viewFromLeftEdge')))
    requireAbility(engine, 'left-overflow', args.fullPage ? '--full-page' : '--target');
  const shoot = args.target !== undefined ? elementShot : args.fullPage ? fullPageShot : viewportShot;
  const frames = args.still ? task.tab.loadedFrames() : [];
  const stopping = frames.map((frame) => callIn(frame, 'stopSvgAnimations').catch(ignore));
  // A busy frame holds nothing up, and is put back whenever it answers.
  const inTime = (work: Promise<unknown>[]): Promise<unknown> => within(LIMITS.frameLookMs, Promise.all(work));
  await inTime(stopping);
  try {
    const { image, ...found } = await shoot(task, args);
    await writeFile(args.path, image);
    return happened(found);
  } finally {
    await inTime(
      stopping.map(async (each) => {
        const stopped = await each;
        await stopped?.use('undo').catch(ignore);
        stopped?.release();
      }),
    );
  }
}

async function shotOptions(
  task: Task,
  { scale = 'css', still, mask, force }: ShotArgs,
): Promise<PageScreenshotOptions> {
  return { type: 'png', scale, mask: await masks(task, mask, force), animations: still ? 'disabled' : 'allow' };
}

async function viewportShot(task: Task, args: ShotArgs): Promise<Shot> {
  const { page } = task;
  const plain = !args.still && !args.mask?.length && args.scale !== 'device';
  const image = (plain ? await quickShot(task) : undefined) ?? (await shootView(task, await shotOptions(task, args)));
  if (!args.annotate) return { image };
  return { image, labels: await labelsIn(task, await callIn(page.mainFrame(), 'imageArea', false)) };
}

async function fullPageShot(task: Task, args: ShotArgs): Promise<Shot> {
  const { page } = task;
  return withSubject(task, await task.limit(Subject.of(task)), async (subject) => {
    await subject.own.use('growMainPane', LIMITS.tallestPanePx);
    if (!args.loaded) await sweep(task, subject);
    await subject.inEachDocument('scrollBack');
    await letPageRun(task, task.tab, 'frame');
    const options = await shotOptions(task, args);
    await findWithdrawn(subject);
    const whole = await page.screenshot({ ...options, fullPage: true, ...task.limits('other') });
    const area = await callIn(page.mainFrame(), 'areaInDocument');
    const image = await withFarFrames(task, { image: whole, area, gaps: subject.gaps }, options);
    await noteScrollingPanes(task, subject, true);
    if (!args.annotate) return { image };
    return { image, labels: await labelsIn(task, await callIn(page.mainFrame(), 'imageArea', true)) };
  });
}

async function elementShot(task: Task, args: ShotArgs): Promise<Shot> {
  const target = args.target!;
  const found = await findToUse(task, target, reading('hasBoxes'));
  const { locator } = found;
  const attempt = (action: () => Promise<unknown>): Promise<void> =>
    onElement(task, 'take a screenshot of', found, action);
  // An image with no size of its own is not visible until it has been scrolled to.
  if (!found.value) await attempt(() => locator.scrollIntoViewIfNeeded(task.limits()));
  const { element } = await findOne(task, target);
  return withSubject(task, await Subject.of(task, element), async (subject) => {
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
        await findWithdrawn(subject);
      }
      // The time that the sweep took is not taken from the wait for a steady element.
      const limits = task.limits((await locator.isVisible()) && !args.loaded ? 'other' : 'action');
      const timeout = Math.min(limits.timeout, task.call.budget.action);
      await attempt(async () => (image = await locator.screenshot({ ...options, ...limits, timeout })));
      if (image && !element.frame.parentFrame()) {
        const area = await element.call('areaInDocument');
        image = await withFarFrames(task, { image, area, gaps: subject.gaps }, options);
      }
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
    await subject.own.use('renderSkipped');
    return { ...(await shoot(subject)), gaps: subject.gaps };
  } finally {
    await subject.restore();
  }
}

async function findWithdrawn(subject: Subject): Promise<void> {
  if (await subject.own.use('withdrawn'))
    subject.gaps.push(
      'The page seems to draw some content only in view, so the image may lack it. --target can take a part.',
    );
}

async function noteScrollingPanes(task: Task, subject: Subject, withFrames: boolean): Promise<void> {
  const panes = await subject.own.use('scrollingPanes');
  for (const frame of withFrames ? task.tab.loadedFrames().filter((each) => each.parentFrame()) : []) {
    const scrolls = callIn(frame, 'documentScrolls');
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

/** A mask covers all of its matches. One with none fails, since what it was to hide may be showing. */
async function masks(task: Task, targets: string[] = [], force = false): Promise<Locator[]> {
  const locators: Locator[] = [];
  for (const target of targets) {
    const matches = await task.retry(
      () => matchesOf(task, target),
      (found) => force || found.length > 0,
    );
    if (matches.length === 0 && !force)
      conclude(cannotTell(`The mask ${target} matches nothing, so what it was to hide may be showing.`, 'force'));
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
    return inImage && !/ \[(on-hover|no-size|overlay)\]/.test(line);
  });
  if (nodes.length > LIMITS.labels)
    task.note(`Only the first ${LIMITS.labels} of ${nodes.length} controls are labelled.`);
  const boxes = nodes.slice(0, LIMITS.labels).map(async ({ ref }) => {
    const box = await page.getByRef(ref).boundingBox({ timeout: 5000 }).catch(ignore);
    return box ? [{ ...box, ref, x: box.x - frame.x, y: box.y - frame.y }] : [];
  });
  return { labels: (await task.limit(Promise.all(boxes))).flat(), width: frame.width };
}
