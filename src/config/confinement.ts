import { lstatSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Args, Param } from '../commands/spec';
import { toUrl } from '../syntax/url';
import { Failure } from '../system/errors';

/** Others, such as `view-source:`, can wrap a file's URL. */
const FILELESS_SCHEMES = ['http:', 'https:', 'about:', 'data:', 'blob:'];
const WAY_OUT = '`browsecli mcp --no-confine` allows every file.';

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

/** Editors start their servers in `/` or the home folder, which nobody chose as a place to work in. */
export function rootsOfWorkingFolder(): string[] {
  const folder = process.cwd();
  return dirname(folder) === folder || contains(folder, realPlace(homedir()) ?? homedir()) ? [] : [folder];
}

/** Keeps the files that a tool call names inside some folders. */
export class Confinement {
  /** Relative paths start here. */
  readonly cwd: string;
  private readonly realRoots: string[];

  constructor(private readonly roots: string[]) {
    this.cwd = roots[0] ?? process.cwd();
    this.realRoots = roots.flatMap((root) => realPlace(root) ?? []);
  }

  checkPaths(params: Record<string, Param>, args: Args): void {
    for (const [name, { kind }] of Object.entries(params)) {
      const value = args[name];
      if (kind !== 'path') continue;
      if (typeof value === 'string') this.checkPath(resolve(this.cwd, value));
      if (Array.isArray(value)) for (const each of value) this.checkTree(String(each));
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
    else if (!FILELESS_SCHEMES.includes(url.protocol) && !/^view-source:https?:/i.test(url.href))
      throw new Failure(
        'usage',
        `A confined tool does not open ${url.protocol} URLs. Use http:, https: or file:. ${WAY_OUT}`,
      );
    return url.href;
  }

  /** For URLs that the browser has loaded already. */
  checkShown(urls: string[]): void {
    const outside = urls.find(
      (url) => url.startsWith('file:') && !(new URL(url).host === '' && this.allows(fileURLToPath(url))),
    );
    if (outside)
      throw new Failure(
        'usage',
        `File access denied: the tab has loaded ${outside}, which is outside the allowed folders. Go to another page. ${WAY_OUT}`,
      );
  }

  /** Checks a file, or a folder with all that is in it, and gives its absolute path. */
  checkTree(given: string): string {
    const path = resolve(this.cwd, given);
    this.checkUpload(path);
    return path;
  }

  /** A folder is uploaded with all that is in it. */
  private checkUpload(path: string, seen = new Set<string>()): void {
    const real = this.checkPath(path);
    if (seen.has(real) || !statSync(real, { throwIfNoEntry: false })?.isDirectory()) return;
    seen.add(real);
    for (const entry of readdirSync(real, { withFileTypes: true }))
      if (!entry.isFile()) this.checkUpload(join(path, entry.name), seen);
  }

  private allows(path: string): boolean {
    const real = realPlace(path);
    return real !== undefined && this.realRoots.some((root) => contains(root, real));
  }

  private checkPath(path: string): string {
    if (this.allows(path)) return realPlace(path)!;
    if (this.roots.length === 0)
      throw new Failure(
        'usage',
        `File access denied: the client names no roots, and a working folder that is / or holds the home folder allows no file. Leave the file name out, or start the server in the project's folder. ${WAY_OUT}`,
      );
    throw new Failure(
      'usage',
      `File access denied: ${path} does not lead to a place in the allowed folders. Use a path under ${this.roots.join(' or ')}. ${WAY_OUT}`,
    );
  }
}
