import { existsSync, lstatSync, readFileSync, realpathSync } from 'node:fs';
import { basename, delimiter, dirname, join, resolve } from 'node:path';

export interface Shim {
  path: string;
  /** As the shim names it: absolute, or from the shim's folder. */
  target: string;
}

/** Where npm makes a link to `bin`, pnpm writes a script that starts Node. These are the ones that the caller can reach. */
export function pnpmShimsOf(bin: string): Shim[] {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => resolve(folder));
  const inProjects = [process.cwd(), bin]
    .flatMap(ancestors)
    .map((folder) => join(folder, 'node_modules', '.bin'))
    // A shim prefers a Node that lies beside it, and the launcher would take the one on the PATH.
    .filter((folder) => !existsSync(join(folder, 'node')));
  return [...new Set([...onPath, ...inProjects])].flatMap((folder) => shimAt(join(folder, basename(bin)), bin) ?? []);
}

function ancestors(path: string): string[] {
  return path === dirname(path) ? [path] : [path, ...ancestors(dirname(path))];
}

function shimAt(path: string, bin: string): Shim | undefined {
  try {
    if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
    const target = /^# cmd-shim-target=(.+)$/m.exec(readFileSync(path, 'utf8'))?.[1];
    return target && realpathSync(resolve(realpathSync(dirname(path)), target)) === bin ? { path, target } : undefined;
  } catch {
    return undefined;
  }
}
