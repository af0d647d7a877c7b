import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { withCommandNames } from '../../config/catalog';
import { idleOptionNotes } from '../../config/idle-options';
import type { Args } from '../../commands/spec';
import type { Host } from '../../daemon/backend';
import { Failure } from '../../system/errors';
import type { BrowserOptions, ServerEndpoint } from '../../protocol/launch';
import { fitsSocketLimit } from '../../sessions/runtime-folder';
import { endProcessTrees, identify } from '../../system/processes';
import { Connection, type CallOptions } from '../../mcp/connection';
import { Channel } from './channel';
import { channelPath, inheritedProxy, serverEndpoint } from './server-setup';
import { blamesSandbox, explainEarlyExit, explainLaunch } from './start-failures';

const START_LIMIT_MS = 60_000;
const LINES_SHOWN = 6;
/** The longest socket path that Chromium makes in its temp folder. */
const CHROMIUM_SOCKET = 'browsecli-XXXXXX/.org.chromium.Chromium.XXXXXX/SingletonSocket';

/** The running Playwright MCP server, with both ways to reach it: its tools, and the companion's channel. */
export class PlaywrightServer {
  readonly workFolder: string;
  readonly channel: Channel;
  connection?: Connection;

  constructor(private readonly host: Host) {
    const temp = fitsSocketLimit(join(tmpdir(), CHROMIUM_SOCKET)) ? tmpdir() : '/tmp';
    this.workFolder = realpathSync(mkdtempSync(join(temp, 'browsecli-')));
    host.own({ workFolder: this.workFolder });
    this.channel = new Channel(host.lose);
  }

  /** Returns, with notes, when the browser has a page. */
  async start(options: BrowserOptions): Promise<string[]> {
    await this.channel.listen(channelPath(this.workFolder));
    const notes = [...idleOptionNotes(options), ...(inheritedProxy(options)?.notes ?? [])];
    // Chromium refuses to run as root with its sandbox.
    const sandbox = options.sandbox ?? process.getuid?.() !== 0;
    try {
      await this.launch(options, sandbox);
      return notes;
    } catch (error) {
      if (!sandbox || options.sandbox || !blamesSandbox(error)) throw explained(error);
    }
    const failed = identify(this.connection!.pid!);
    if (failed) await endProcessTrees([failed], 0);
    await this.launch(options, false).catch((error: unknown) => Promise.reject(explained(error)));
    return [...notes, "The browser's sandbox cannot run on this system, so it is off. `browsecli doctor` says more."];
  }

  /** Gives the tool's own words. The reply is asked for as JSON, in which a page's text cannot pose as a section. */
  async tool(name: string, args: Args, options: CallOptions): Promise<string | undefined> {
    const { content, isError } = await this.connection!.call(name, { ...args, _meta: { json: true } }, options);
    const text = content[0]?.type === 'text' ? content[0].text : '{}';
    const { result, error } = (text.startsWith('{') ? JSON.parse(text) : { error: text }) as {
      result?: string;
      error?: string;
    };
    if (isError) throw new Failure('tool-error', withCommandNames(withoutInternals(error ?? text)));
    return result;
  }

  private async launch(options: BrowserOptions, sandbox: boolean): Promise<void> {
    const endpoint = serverEndpoint(options, this.workFolder, sandbox);
    const connection = new Connection(options.extension ? outsideWorkFolder(endpoint) : endpoint, this.host.log);
    const own = (): void => {
      const server = identify(connection.pid!);
      this.host.own({ child: server && options.extension ? { ...server, sparesDetached: true } : server });
    };
    this.connection = connection;
    await connection
      .open(START_LIMIT_MS, own)
      .catch((error: unknown) => Promise.reject(explainEarlyExit(error, connection.stderr)));
    // The server launches its browser, and loads the companion, on the first call.
    await this.tool('browser_tabs', { action: 'list' }, { timeoutMs: START_LIMIT_MS }).catch((error: unknown) => {
      if (!(error instanceof Failure) || error.code !== 'crashed') throw error;
      const said = connection.stderr.slice(-LINES_SHOWN);
      throw new Failure('start-failed', ['The browser or its server ended while it was starting.', ...said].join('\n'));
    });
  }
}

/**
 * With --extension the server opens the user's own browser if it is not running. That one outlives the session, so it
 * must keep nothing in the work folder.
 */
function outsideWorkFolder(endpoint: ServerEndpoint): ServerEndpoint {
  if ('url' in endpoint) return endpoint;
  const temp = tmpdir();
  return { ...endpoint, cwd: temp, env: { ...endpoint.env, [process.platform === 'win32' ? 'TEMP' : 'TMPDIR']: temp } };
}

function withoutInternals(message: string): string {
  return stripVTControlCharacters(message).replace(/^(### Error\n|\w*Error: |browserBackend\.\w+: )+|\n\s+at .*/g, '');
}

function explained(error: unknown): unknown {
  return error instanceof Failure && error.code === 'tool-error' ? explainLaunch(error) : error;
}
