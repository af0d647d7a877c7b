import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { flowSettings } from '../../flows/settings';
import { NOTHING, unwrap, type Output } from '../../protocol/outcome';
import type { RecordedFlow } from '../../protocol/recorded';
import { render } from '../../protocol/render';
import { Failure, ignore } from '../../system/errors';
import { formatProcessId, thisProcess } from '../../system/processes';
import { statusOf } from '../client/control';
import { write } from '../client/print';
import type { Cli } from '../command-support/cli';
import { Feed } from '../live-view/feed';
import { serveView } from '../live-view/server';
import { FlowFile } from './flow-file';

const WRITE_EVERY_MS = 250;
/** Another command may be ahead in the session's queue. */
const PATIENCE_MS = 3_600_000;
const LAST_LINES_MS = 10_000;

export async function runRecord(cli: Cli, args: { file: string; baseUrl?: string; port?: number }): Promise<Output> {
  if (cli.globals.timeoutMs !== undefined)
    throw new Failure('usage', '`record` runs until Ctrl-C, so it takes no --timeout.');
  if (!args.file.endsWith('.flow'))
    throw new Failure('usage', `\`record\` writes a flow, whose name ends with .flow; got ${args.file}.`);
  const file = new FlowFile(args.file);
  const suite = (await cli.project())?.test({}).suite;
  const { baseUrl } = flowSettings({ baseUrl: args.baseUrl ?? suite?.baseUrl }, undefined);
  const { id } = cli.browserSession();
  const isOwnSession = !(await statusOf(id, cli.signal));
  if (isOwnSession) cli.privateSessions.push(id);
  const start = await findStart(cli, file, baseUrl, isOwnSession);
  // A new session has no login, and `test` would begin with that of the setup.
  const header = isOwnSession && suite?.setup && !file.hadSteps ? ['@options --logged-out'] : [];
  const begin = { command: ':record-begin', args: { owner: formatProcessId(thisProcess()), ...start } };
  await cli.forward({ id }, begin);

  let flow: RecordedFlow = { lines: [], variables: [], notes: [] };
  const save = async (end: boolean, signal: AbortSignal): Promise<void> => {
    const ask = { command: ':record-lines', args: { end }, baseUrl, cwd: dirname(file.path), timeoutMs: PATIENCE_MS };
    flow = unwrap(await cli.send({ id }, ask, signal)).result as RecordedFlow;
    file.update([...header, ...flow.lines]);
    cli.showProgress(flow.lines.at(-1) ?? '');
  };
  await save(false, cli.signal);
  const feed = await Feed.open(id, cli.signal);
  try {
    const view = await serveView(feed, cli.session, args.port ?? 0);
    try {
      await announce(cli, view.url, file.path);
      while (await sleep(WRITE_EVERY_MS, true, { signal: cli.signal }).catch(ignore)) await save(false, cli.signal);
    } catch (error) {
      if (!cli.signal.aborted) {
        cli.notes.push(`What was recorded until then is in ${file.path}`);
        throw error;
      }
    } finally {
      feed.close('The recording has ended.');
      await view.close();
    }
  } finally {
    feed.close();
  }
  await save(true, AbortSignal.timeout(LAST_LINES_MS));
  cli.showProgress('');
  cli.notes.push(...flow.notes, ...closingNotes(file.path, flow));
  return NOTHING;
}

/** Opens the base URL in a blank tab. Gives the page at which the new lines begin, unless earlier steps lead there. */
async function findStart(
  cli: Cli,
  file: FlowFile,
  baseUrl: string | undefined,
  isNew: boolean,
): Promise<{ url?: string; here?: boolean }> {
  const handle = cli.browserSession();
  const shown = isNew
    ? 'about:blank'
    : ((await cli.forward(handle, { command: 'get url', args: { now: true } })).text ?? '');
  if (shown !== 'about:blank') return { here: !file.hadSteps };
  if (!baseUrl)
    throw new Failure(
      'usage',
      'There is no page to record. Give --base-url URL, or run `browsecli navigate URL` first.',
    );
  await cli.forward(handle, { command: 'navigate', args: { url: baseUrl } });
  return { url: baseUrl };
}

/** As with `show`, the address is the result, and is needed long before the command ends. */
async function announce(cli: Cli, url: string, path: string): Promise<void> {
  const notes = [
    ...cli.notes.splice(0),
    `Recording into ${path}. Open this address, or use the browser's own window. Alt-click adds a check, and Ctrl-C ends it.`,
  ];
  const outcome = { ok: true as const, result: { session: cli.session, url, path }, text: url, notes };
  const { stdout, stderr } = render(outcome, cli.globals, cli.terminal);
  await write(1, stdout);
  await write(2, stderr);
  cli.globals = { ...cli.globals, json: false };
}

function closingNotes(path: string, { lines, variables }: RecordedFlow): string[] {
  if (lines.length === 0) return ['Nothing was recorded.'];
  return [
    `Recorded ${lines.length} ${lines.length === 1 ? 'step' : 'steps'} in ${path}`,
    ...(variables.length > 0 ? [`To run it, set ${variables.join(', ')} in the environment.`] : []),
  ];
}
