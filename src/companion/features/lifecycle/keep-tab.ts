// A flow's largest cost is a new renderer with cold caches. So the next flow gets the same tab, but only if all that
// the last one touched is of a kind that is wiped here. At anything else it gets a new context.
import type { CDPSession } from 'playwright-core';
import { LIMITS } from '../../../protocol/limits';
import { happened, type Verdict } from '../../../protocol/verdict';
import { ignore } from '../../../system/errors';
import { within } from '../../../system/time';
import { callIn } from '../../page-calls/page-code';
import { hasOwnWorld } from '../../page-calls/worlds';
import type { Task } from '../../session/task';
import { Footprint } from './footprint';

/** The operations that leave nothing in the browser but what is wiped. A new one costs a context until it is listed. */
const WIPEABLE = new Set(
  `accessibility answerDialog blur bodyTexts check checkDialog checkTraffic chooseFiles clearClipboard clearLog
  clearStorage click controlsOf cookies countDialogs deleteCookies deleteStorageItem dismissDialogs drag drop
  effects enterText evaluate fill focus getAttribute getBox getCount getHtml getStyles getTable getText getTitle
  getUrl getValue heldCredentials hover httpRequest isPresent keepTab key listRoutes listTabs markEffects messages
  nameTraceStep navigate nothing pageContent pageCookies pdf requestDetails requests saveBody saveState screenshot
  scroll scrollIntoView select setChecked setCookie setStorageItem snapshot stableLocator stacks storageItems
  takeAppErrors tap treeToSearch upload useClipboard vitals waitForChange`.split(/\s+/),
);

let footprint: Footprint | undefined;

/** Comes when a flow is about to begin, with its login in place. */
export function watchFootprint({ session, page }: Task): Verdict {
  if (footprint?.context !== page.context()) footprint = new Footprint(page.context());
  session.operationsUsed.clear();
  return happened();
}

function canBeWiped({ session }: Task, left: Footprint): boolean {
  const [tab, other] = session.tabs;
  return (
    tab?.page.context() === left.context &&
    !(other || tab.crashed || tab.dialog || tab.sharedWorkers.size > 0 || left.isLasting || left.unanswered.size > 0) &&
    !(session.flow || session.lost || session.origins.policy.hasLogins) &&
    session.contexts.size === 1 &&
    hasOwnWorld(tab.page.mainFrame()) &&
    [...session.operationsUsed].every((name) => WIPEABLE.has(name))
  );
}

/** The page tells of a new document before the browser has entered it, and a reset until then keeps the old one. */
async function forgetHistory(cdp: CDPSession, triesLeft = 5): Promise<void> {
  await cdp.send('Page.resetNavigationHistory');
  const { entries } = await cdp.send('Page.getNavigationHistory');
  if (entries.length === 1 && entries[0]!.url === 'about:blank') return;
  if (triesLeft === 0) throw new Error('The history stays.');
  await forgetHistory(cdp, triesLeft - 1);
}

async function wipe({ session, tab, page }: Task, left: Footprint): Promise<void> {
  const cdp = (await tab.cdp)!;
  // The last flow passed, so nobody wants its trace.
  if (session.recordings.has('trace')) await left.context.tracing.stop();
  // A parent would take its frames with it, listeners and all.
  for (const frame of tab.loadedFrames().toReversed())
    if (!(await callIn(frame, 'silenceDocument'))) left.isLasting = true;
  await Promise.all([page.mouse.move(0, 0), page.goto('about:blank', { waitUntil: 'commit' })]);
  await Promise.all([
    ...[...left.origins].map((origin) => cdp.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' })),
    left.spoiledCache && cdp.send('Network.clearBrowserCache'),
    left.context.clearCookies(),
    forgetHistory(cdp),
    callIn(page.mainFrame(), 'forgetWindowName'),
  ]);
  left.origins.clear();
  left.spoiledCache = false;
}

/** Ends a flow that has passed, and keeps its tab for the next. Gives false if that one needs a new context. */
export async function keepTab(task: Task): Promise<Verdict<boolean>> {
  const { session } = task;
  // Wiping takes CDP.
  if (!footprint || !(await session.current?.cdp) || !canBeWiped(task, footprint)) return happened(false);
  task.allow(LIMITS.wipeMs);
  const wiped = await within(
    LIMITS.wipeMs,
    wipe(task, footprint).then(() => true, ignore),
  );
  // The page may have begun something in its last moments.
  if (wiped !== true || !canBeWiped(task, footprint)) return happened(false);
  session.forgetAllBut(task.tab);
  await task.limit(session.origins.begin(session.browser!, session.settings.origins));
  return happened(true);
}
