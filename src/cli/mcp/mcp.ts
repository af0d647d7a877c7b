import { choice, flag } from '../../commands/params';
import type { Args } from '../../commands/spec';
import { negated } from '../../config/option-table';
import { optionsFromEnvironment, startParams } from '../../config/start-options';
import { NOTHING } from '../../protocol/outcome';
import { readRecord } from '../../sessions/record';
import { Failure } from '../../system/errors';
import { isAlive } from '../../system/processes';
import { unlessAborted } from '../../system/time';
import { checkedFiles } from '../client/session';
import { cliCommand, type Cli } from '../command-support/cli';
import { ensureStarted, givenOptions } from '../session/lifecycle';
import { sessionTools } from './session-tools';
import { ToolGuard } from './tool-guard';
import { ToolList } from './tool-list';

/** The default of `headless` goes by DISPLAY and CI, which an editor does not pass on. So a running session's holds. */
function withRunningWindow(cli: Cli, flags: Args): Args {
  const record = readRecord(checkedFiles({ name: cli.session }).record);
  if (record?.launch.kind !== 'browser' || !isAlive(record.daemon) || 'headed' in flags) return flags;
  return { headless: record.launch.options.headless, ...flags };
}

export const mcp = cliCommand({
  name: 'mcp',
  group: 'MCP',
  summary: 'Serve a session over stdio, so that an MCP client and the shell share one browser',
  details:
    "The first call starts the session if need be. It stays when the client leaves. Tools can use only the files under the client's roots, or else under the working folder, unless that is / or the home folder.",
  params: {
    tools: choice(['everyday', 'all'], 'the tools to list (default: everyday); any other can still be called'),
    confine: negated('let tools use any file that you can, and give `browser_run_code_unsafe` all your rights'),
    ...startParams,
    allowUnrestrictedFileAccess: flag("the Playwright MCP server's name for --no-confine"),
  },
  check(args) {
    if (args.confine && args.allowUnrestrictedFileAccess)
      throw new Failure('usage', 'Give either --confine or --allow-unrestricted-file-access.');
  },
  async run(cli, { tools, confine, allowUnrestrictedFileAccess, ...args }) {
    const flags = givenOptions(args);
    const handle = cli.browserSession(undefined, flags && withRunningWindow(cli, flags));
    if (flags) await ensureStarted(cli, handle, true);
    const { serveTools } = await import('../../mcp/serve');
    // No file of a checkout has a say in this.
    const confined = confine ?? !(allowUnrestrictedFileAccess ?? optionsFromEnvironment().allowUnrestrictedFileAccess);
    const provider = sessionTools(cli, handle, new ToolList(tools), confined ? new ToolGuard() : undefined);
    await unlessAborted(cli.signal, serveTools(provider, process.stdin, process.stdout));
    return NOTHING;
  },
});
