// Refs come from snapshots, so every snapshot is taken through this file.
import type { Locator, Page } from 'playwright-core';
import { LIMITS } from '../../protocol/limits';
import { Failure } from '../../system/errors';
import { exchange, type ResultOf } from '../page-calls/page-code';
import { worldOf } from '../page-calls/worlds';
import { innerFrameOf } from '../playwright/own-world';
import { withSnapshotter, type FrameSnapshotter } from '../playwright/snapshot-hook';
import type { Task } from '../session/task';

export interface Shape {
  depth?: number;
  boxes?: boolean;
}

function highestOfOtherTabs({ session, tab }: Task): number {
  return [...session.highestRefs].reduce((most, [id, highest]) => (id === tab.id ? most : Math.max(most, highest)), 0);
}

/** Runs `take`, one of Playwright's snapshots, with our refs and within the limit on frames. */
export async function takeSnapshot<Value>(
  task: Task,
  kind: 'tree' | 'controls',
  take: () => Promise<Value>,
): Promise<Value> {
  const { tab } = task;
  const { page, refs } = tab;
  const { highestRefs } = task.session;
  const elsewhere = highestOfOtherTabs(task);
  let [framesLeft, skipped, taking] = [LIMITS.framesEntered, 0, true];
  const snapshotter: FrameSnapshotter = async (inner, parsed, options) => {
    const frame = page.frames().find((each) => innerFrameOf(each) === inner);
    if (!frame) return undefined;
    const isMain = frame === page.mainFrame();
    const last = Math.max(elsewhere, isMain ? refs.last : 0);
    // A tree that `run-code` takes later on must number its refs in the same way.
    const request = { name: 'frameSnapshot', args: [parsed, taking ? kind : 'tree', last, options] };
    const { value } = await exchange<ResultOf<'frameSnapshot'>>(frame, await worldOf(frame), request, {
      withEngine: true,
    });
    if (!value) return undefined;
    if (isMain) refs.last = Math.max(refs.last, value.lastRef);
    highestRefs.set(tab.id, Math.max(highestRefs.get(tab.id) ?? 0, value.lastRef));
    if (!taking) return value;
    if (isMain) refs.overlay = value.overlay;
    const shown = value.iframeRefs.filter((ref) => ref in value.iframeDepths);
    const iframeRefs = shown.slice(0, framesLeft);
    framesLeft -= iframeRefs.length;
    skipped += shown.length - iframeRefs.length;
    return { ...value, iframeRefs };
  };
  const taken = await withSnapshotter(page, snapshotter, take).finally(() => (taking = false));
  refs.framesSkipped = skipped;
  if (skipped > 0) {
    task.note(
      `A snapshot enters at most ${LIMITS.framesEntered} frames, so the content of ${skipped} more is left out. \`browsecli snapshot TARGET\` on an iframe shows it.`,
    );
  }
  return taken;
}

export async function treeOf(task: Task, root: Page | Locator, { depth, boxes }: Shape = {}): Promise<string> {
  const { page, refs } = task.tab;
  const text = await takeSnapshot(task, 'tree', () =>
    root.ariaSnapshot({ mode: 'ai', depth, boxes, ...task.limits('other') }),
  );
  refs.addTree(text, root === page && !depth);
  return text;
}

/** A ref that no snapshot has is not a hidden element, and must not pass for one. */
export async function isKnownRef(task: Task, ref: string): Promise<boolean> {
  const { page, refs } = task.tab;
  if (!refs.has(ref) && refs.mayComeBack(ref)) await treeOf(task, page);
  if (refs.has(ref)) return true;
  const owner = task.session.tabs.findIndex((tab) => tab.refs.has(ref));
  if (owner < 0) return false;
  throw new Failure(
    'not-found',
    `The ref ${ref} is from tab ${owner}, not from this one. \`browsecli tabs select ${owner}\` goes there, and \`browsecli snapshot\` gives this tab's refs.`,
  );
}
