import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const TASKKILL_FOUND_NOTHING = 128;
/** Both helpers ask a system service, which is slow to start and may be stuck. */
const HELPER = { windowsHide: true, timeout: 30_000 };

/** Windows has no process groups, so a tree is followed from parent to child, and only while its root lives. */
export function killWindowsTree(root: number): void {
  const { status } = spawnSync('taskkill', ['/pid', String(root), '/T', '/F'], { ...HELPER, stdio: 'ignore' });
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
  // It may write UTF-16.
  const text = listProcesses().replaceAll('\0', '');
  const rows = [...text.matchAll(/^(\d+) +(\d+)/gm)];
  const tree = new Set([root]);
  for (const member of tree) for (const [, parent, pid] of rows) if (Number(parent) === member) tree.add(Number(pid));
  return tree;
}

/** Through a file: wmic may start a process that stays, such as Wine's desktop, and that would hold a pipe open. */
function listProcesses(): string {
  const file = join(tmpdir(), `browsecli-${randomUUID()}`);
  let text = '';
  try {
    const fd = openSync(file, 'wx');
    spawnSync('wmic', ['process', 'get', 'ParentProcessId,ProcessId'], { ...HELPER, stdio: ['ignore', fd, 'ignore'] });
    closeSync(fd);
    text = readFileSync(file, 'latin1');
    rmSync(file);
  } catch {
    // The root is ended all the same.
  }
  return text;
}
