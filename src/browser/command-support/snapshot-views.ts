import { interactiveNodes } from '../../syntax/snapshot-lines';
import { changedLines } from '../../syntax/tree-diff';
import type { BrowserScope } from './scope';

const VIEWS_REMEMBERED = 16;

/** What a snapshot covers and how it is filtered. Only two snapshots of one view and one tab can be compared. */
export interface View {
  target?: string;
  interactive?: boolean;
  depth?: number;
  boxes?: boolean;
}

function keyOf(tabId: number, { target, interactive, depth, boxes }: View): string {
  return JSON.stringify([tabId, target, Boolean(interactive), depth, Boolean(boxes)]);
}

function controlsIn(tree: string): string {
  return interactiveNodes(tree)
    .map(({ line }) => line)
    .join('\n');
}

function shareRef(one: string, other: string): boolean {
  const refs = new Set(one.match(/\[ref=\w+\]/g));
  return (other.match(/\[ref=\w+\]/g) ?? []).some((ref) => refs.has(ref));
}

/** Takes a snapshot, and keeps it as the one that the view's next is compared with. `before` is the one it replaces. */
export async function takeView(
  scope: BrowserScope,
  view: View,
): Promise<{ text: string; before?: string; tabId: number }> {
  const { snapshots: earlier } = scope.state;
  const { text, tabId } = await scope.page('snapshot', view);
  const key = keyOf(tabId, view);
  const before = earlier.get(key);
  earlier.delete(key);
  earlier.set(key, text);
  if (earlier.size > VIEWS_REMEMBERED) earlier.delete(earlier.keys().next().value!);
  return { text, before, tabId };
}

/** Takes a snapshot and compares it with the last of its view. `changed` is missing if there was none. */
export async function diffView(scope: BrowserScope, view: View): Promise<{ text: string; changed?: string }> {
  const order = [...scope.state.snapshots.keys()];
  const { text, before, tabId } = await takeView(scope, view);
  // A tree holds its controls, so the first list of a page can be compared through two trees.
  const treeKey = keyOf(tabId, { ...view, interactive: false });
  const treeIsNewer = order.indexOf(treeKey) > order.indexOf(keyOf(tabId, view));
  const tree = treeIsNewer && !shareRef(before ?? '', text) ? scope.state.snapshots.get(treeKey) : undefined;
  if (tree === undefined) return { text, changed: before === undefined ? undefined : await changedLines(before, text) };
  const fresh = await scope.page('snapshot', { ...view, interactive: false });
  return { text, changed: await changedLines(controlsIn(tree), controlsIn(fresh.text)) };
}
