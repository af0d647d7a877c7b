import { lstatSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Args, Param } from '../commands/spec';
import { toUrl } from '../syntax/url';
import { Failure } from '../system/errors';

/** Others, such as `view-source:`, can wrap a file's URL. */
const FILELESS_SCHEMES = ['http:', 'https:', 'about:', 'data:', 'blob:'];

/** Where a path leads, also when its end does not exist yet. A link that leads nowhere gives nothing. */
function realPlace(path: string): string | undefined {
  try {
    if (lstatSync(path, { throwIfNoEntry: false }) || dirname(path) === path) return realpathSync.native(path);
  } catch {
    return undefined;
  }
  const folder = realPlace(dirname(path));
  return folder && join(folder, basename(path));
}

function contains(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** Keeps the files that a tool call names inside some folders. */
export class Confinement {
  /** Relative paths start here. */
  readonly cwd: string;
  private readonly realRoots: string[];

  constructor(private readonly roots: string[]) {
    this.cwd = roots[0]!;
    this.realRoots = roots.flatMap((root) => realPlace(root) ?? []);
  }

  checkPaths(params: Record<string, Param>, args: Args): void {
    for (const [name, { kind }] of Object.entries(params)) {
      const value = args[name];
      if (kind !== 'path') continue;
      if (typeof value === 'string') this.checkPath(resolve(this.cwd, value));
      if (Array.isArray(value)) for (const each of value) this.checkUpload(resolve(this.cwd, String(each)));
    }
  }

  /** Gives the URL as it was checked, so that nothing later can read the typed text in another way. */
  checkUrl(typed: string): string {
    let url: URL;
    try {
      url = new URL(toUrl(typed, { cwd: this.cwd }));
    } catch (error) {
      // "There is no file" would tell what exists outside.
      for (const path of [typed, typed.replace(/[?#].*/s, '')]) this.checkPath(resolve(this.cwd, path.trim()));
      throw error;
    }
    if (url.protocol === 'file:') this.checkPath(fileURLToPath(url));
    else if (!FILELESS_SCHEMES.includes(url.protocol))
      throw new Failure('usage', `--confine does not open ${url.protocol} URLs. Use http:, https: or file:.`);
    return url.href;
  }

  /** A folder is uploaded with all that is in it. */
  private checkUpload(path: string, seen = new Set<string>()): void {
    const real = this.checkPath(path);
    if (seen.has(real) || !statSync(real, { throwIfNoEntry: false })?.isDirectory()) return;
    seen.add(real);
    for (const entry of readdirSync(real, { withFileTypes: true }))
      if (!entry.isFile()) this.checkUpload(join(path, entry.name), seen);
  }

  private checkPath(path: string): string {
    const real = realPlace(path);
    if (real && this.realRoots.some((root) => contains(root, real))) return real;
    throw new Failure(
      'usage',
      `File access denied: ${path} does not lead to a place in the allowed folders. Use a path under ${this.roots.join(' or ')}.`,
    );
  }
}
