import { browserCommands } from '../../browser/features';
import type { Args } from '../../commands/spec';
import { Confinement, rootsOfWorkingFolder } from '../../config/confinement';
import type { CallScope } from '../../mcp/serve';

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

  async check(name: string, args: Args, scope: CallScope): Promise<GuardedCall> {
    const params = browserCommands.find(({ tool }) => tool?.name === name)?.params ?? {};
    const url = URL_LOADERS.includes(name) && typeof args.url === 'string' ? args.url : undefined;
    const mayBeFile = url !== undefined && !/^https?:\/\//i.test(url);
    const namesFile = mayBeFile || Object.keys(args).some((key) => params[key]?.kind === 'path');
    const runsCode = 'roots' in params;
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
}

function mayOpenLocalPage({ code, filename }: Args): boolean {
  return filename !== undefined || /goto(?!\(\s*['"`]https?:)/.test(String(code));
}
