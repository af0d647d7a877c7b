import { spawnSync } from 'node:child_process';

const TASKKILL_FOUND_NOTHING = 128;

/** Windows has no process groups, so a tree is followed from parent to child, and only while its root lives. */
export function killWindowsTree(root: number): void {
  const { status } = spawnSync('taskkill', ['/pid', String(root), '/T', '/F'], { windowsHide: true });
  if (status === 0 || status === TASKKILL_FOUND_NOTHING) return;
  // taskkill may be missing or blocked, or know no /T, as Wine's does. Signal 0 throws if the root has gone after all.
  process.kill(root, 0);
  for (const pid of treeOf(root)) {
    try {
      process.kill(pid);
    } catch {
      // It ended with its parent.
    }
  }
}

/** Only the root, where there is no wmic. */
function treeOf(root: number): Set<number> {
  const query = ['process', 'get', 'ParentProcessId,ProcessId'];
  const { stdout } = spawnSync('wmic', query, { windowsHide: true, encoding: 'latin1' });
  // It may write UTF-16.
  const rows = [...(stdout ?? '').replaceAll('\0', '').matchAll(/^(\d+) +(\d+)/gm)];
  const tree = new Set([root]);
  for (const member of tree) for (const [, parent, pid] of rows) if (Number(parent) === member) tree.add(Number(pid));
  return tree;
}
