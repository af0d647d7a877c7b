import type { Locator, Page } from 'playwright-core';
import { controlLines, type ControlLine, type ControlNode } from '../../../syntax/control-lines';
import { interactiveNodes } from '../../../syntax/snapshot-lines';
import { canShapeSnapshots } from '../../playwright/snapshot-hook';
import type { Task } from '../../session/task';
import { controlsSource, overflowSource } from './controls.page';

export interface Shape {
  depth?: number;
  boxes?: boolean;
}

export function treeOf(task: Task, root: Page | Locator, { depth, boxes }: Shape): Promise<string> {
  return task.tab.snapshot(root, { depth, boxes, ...task.limits('other') }, boxes ? overflowSource() : undefined);
}

/** All that a person could operate. Levels exist only in a tree, so with `depth` it gives the controls that one shows. */
export async function controlsOf(task: Task, root: Page | Locator, shape: Shape = {}): Promise<ControlLine[]> {
  const { tab } = task;
  if (shape.depth || !canShapeSnapshots(tab.page)) {
    task.note('These are only the controls that a role or a pointer cursor gives away in the tree.');
    return interactiveNodes(await treeOf(task, root, shape));
  }
  const options = { mode: 'ai' as const, boxes: shape.boxes, ...task.limits('other') };
  const nodes = await tab.takeSnapshot(() => root.ariaSnapshotJSON(options), controlsSource());
  const lines = controlLines(nodes as unknown as ControlNode[]);
  if (root === tab.page) tab.controlRefs.clear();
  for (const { ref } of lines) tab.controlRefs.add(ref);
  // The last tree may be of a page that is gone.
  tab.lastSnapshot = { text: '', whole: false };
  return lines;
}
