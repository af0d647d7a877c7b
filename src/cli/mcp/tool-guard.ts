import type { BrowserTool } from '../../browser/features/server-tools/tool-table';
import type { Args, Param } from '../../commands/spec';
import { Confinement, rootsOfWorkingFolder } from '../../config/confinement';
import type { CallScope } from '../../mcp/serve';
import type { FileResult } from '../../protocol/outcome';

/** Other tools have a `url` too, but only to filter by. */
const URL_LOADERS = ['browser_navigate', 'browser_tabs'];

export interface GuardedCall {
  args: Args;
  cwd?: string;
  /** For what only the session can check: the calls of a script, and with `watch` the pages that the tab shows. */
  roots?: string[];
  watch?: boolean;
}

/** Keeps the calls of one MCP client to the files under its roots. They are asked for each time, so a change holds at once. */
export class ToolGuard {
  /** Only a local page can lead to a file, so a client that has opened none pays nothing. */
  private openedLocalPage = false;

  /** The files that the session has named and handed to this client, such as a download in the temp folder. */
  private readonly results = new Set<unknown>();

  async check(name: string, tool: BrowserTool | undefined, args: Args, scope: CallScope): Promise<GuardedCall> {
    const params = Object.fromEntries(pathParams(tool).filter(([key]) => !this.results.has(args[key])));
    const url = URL_LOADERS.includes(name) && typeof args.url === 'string' ? args.url : undefined;
    const mayBeFile = url !== undefined && !/^https?:\/\//i.test(url);
    const namesFile = mayBeFile || Object.keys(args).some((key) => Object.hasOwn(params, key));
    const runsCode = name === 'browser_run_code_unsafe';
    if (!namesFile && !runsCode && !this.openedLocalPage) return { args };
    const asked = scope.roots().then((given) => (given.length > 0 ? given : rootsOfWorkingFolder()));
    const roots = await (namesFile ? asked : asked.catch(() => []));
    const confinement = new Confinement(roots);
    confinement.checkPaths(params, args);
    const checked = mayBeFile ? confinement.checkUrl(url) : undefined;
    this.openedLocalPage ||= Boolean(checked?.startsWith('file:') || (runsCode && mayOpenLocalPage(args)));
    return {
      args: checked ? { ...args, url: checked } : args,
      cwd: confinement.cwd,
      roots,
      watch: this.openedLocalPage,
    };
  }

  noteResults(tool: BrowserTool | undefined, args: Args, files: FileResult[] = []): void {
    // A file that the call named is allowed only for as long as its root is.
    if (!pathParams(tool).some(([key]) => key in args)) for (const { path } of files) this.results.add(path);
  }
}

function pathParams(tool: BrowserTool | undefined): [string, Param][] {
  return (tool?.commands ?? [])
    .flatMap(({ params }) => Object.entries(params))
    .filter(([, { kind }]) => kind === 'path');
}

function mayOpenLocalPage({ code, filename }: Args): boolean {
  return filename !== undefined || /goto(?!\(\s*['"`]https?:)/.test(String(code));
}
