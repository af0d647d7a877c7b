import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { flowSettings } from '../../flows/settings';
import type { Launch } from '../../protocol/launch';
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
import { App } from '../suite/app';
import { appPlanOf } from '../suite/hooks';
import { suiteLaunch } from '../suite/options';
import { FlowFile } from './flow-file';

const BLANK = 'about:blank';
const WRITE_EVERY_MS = 250;
/** Another command may be ahead in the session's queue. */
const PATIENCE_MS = 3_600_000;
const LAST_LINES_MS = 10_000;

type RecordArgs = { file: string; baseUrl?: string; port?: number };

export async function runRecord(cli: Cli, args: RecordArgs): Promise<Output> {
  if (cli.globals.timeoutMs !== undefined)
    throw new Failure('usage', '`record` runs until Ctrl-C, so it takes no --timeout.');
  if (!args.file.endsWith('.flow'))
    throw new Failure('usage', `\`record\` writes a flow, whose name ends with .flow; got ${args.file}.`);
  const file = new FlowFile(args.file);
  const project = await cli.project();
  const flags = args.baseUrl === undefined ? {} : { baseUrl: args.baseUrl };
  const suite = { ...project?.test(flags).suite, ...flags };
  const settings = flowSettings(suite, undefined);
  const { baseUrl } = settings;
  const { id } = cli.browserSession();
  const isOwnSession = !(await statusOf(id, cli.signal));
  const shown = isOwnSession ? BLANK : (await cli.forward({ id }, { command: 'get url', args: { now: true } })).text;
  if (shown !== BLANK) return follow(cli, file, { ...args, baseUrl }, { here: !file.hadSteps }, []);
  if (!baseUrl)
    throw new Failure(
      'usage',
      'There is no page to record. Give --base-url URL, or run `browsecli navigate URL` first.',
    );

  // The person gets the app and the browser that `test` will have, so that the flow meets the same page.
  const launch = async (): Promise<Launch> => ({ ...suiteLaunch(flags, project, cli.notes), id, owner: thisProcess() });
  const plan = appPlanOf({ args: suite, settings });
  const app = plan?.command ? new App(plan) : undefined;
  try {
    await app?.start(cli);
    if (isOwnSession) cli.privateSessions.push(id);
    await cli.forward(isOwnSession ? { id, launch } : { id }, { command: 'navigate', args: { url: baseUrl } });
    // A new session has no login, and `test` would begin with that of the setup.
    const header = isOwnSession && suite.setup && !file.hadSteps ? ['@options --logged-out'] : [];
    const output = await follow(cli, file, { ...args, baseUrl }, { url: baseUrl }, header);
    app?.died.throwIfAborted();
    return output;
  } finally {
    await app?.stop();
  }
}

/** Writes the person's steps until Ctrl-C. `start` is the page at which they begin, unless earlier steps lead there. */
async function follow(
  cli: Cli,
  file: FlowFile,
  { baseUrl, port }: RecordArgs,
  start: { url?: string; here?: boolean },
  header: string[],
): Promise<Output> {
  const { id } = cli.browserSession();
  await cli.forward({ id }, { command: ':record-begin', args: { owner: formatProcessId(thisProcess()), ...start } });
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
    const view = await serveView(feed, cli.session, port ?? 0);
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

/** As with `show`, the address is the result, and is needed long before the command ends. */
async function announce(cli: Cli, url: string, path: string): Promise<void> {
  const notes = [
    ...cli.notes.splice(0),
    `Recording into ${path}. Open this address, or use the browser's own window. Alt-click adds a check, and Ctrl-C ends it.`,
  ];
  const outcome = { ok: true as const, result: { session: cli.session, url, path }, text: url, notes };
  const { stdout, stderr } = render(outcome, cli.globals, cli.terminal);
  cli.showProgress('');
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
