import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { Failure } from '../system/errors';

/** Links are followed; `seen` keeps a cycle of them from going on for ever. */
export function flowsUnder(folder: string, seen = new Set<string>()): string[] {
  if (seen.size === seen.add(realpathSync(folder)).size) return [];
  return readdirSync(folder)
    .sort()
    .flatMap((name) => {
      if (name.startsWith('.') || name === 'node_modules') return [];
      const path = join(folder, name);
      return statSync(path, { throwIfNoEntry: false })?.isDirectory()
        ? flowsUnder(path, seen)
        : /\.flow$/i.test(name)
          ? [path]
          : [];
    });
}

/** In one order on every machine, whatever the order of `paths`: shards depend on it. */
export function findFlows(paths: string[]): string[] {
  const found = paths.flatMap((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new Failure('usage', `There is no file or folder ${path}.`);
    return stats.isDirectory() ? flowsUnder(path) : [path];
  });
  if (found.length === 0) throw new Failure('usage', `No flows (*.flow) were found in ${paths.join(', ')}.`);
  return [...new Set(found.map((path) => path.replaceAll(sep, '/')))].sort();
}
