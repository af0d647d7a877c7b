import { statusOf, stopSession, type Stopped } from '../client/control';
import { launchDaemon } from '../client/launch';
import { checkedFiles, describe, type SessionHandle } from '../client/session';
import { flag } from '../../commands/params';
import type { Args } from '../../commands/spec';
import { optionDifferences } from '../../config/private-options';
import { startParams } from '../../config/start-options';
import { Failure } from '../../system/errors';
import type { Launch } from '../../protocol/launch';
import { filesOutput, type Output } from '../../protocol/outcome';
import { readRecord } from '../../sessions/record';
import { cliCommand, type Cli } from '../command-support/cli';
import { allIds, idOf, name, sessionOf } from '../command-support/named';
import { refuseIfChanged } from './servers';
import { unsavedFailure } from '../command-support/unsaved';

export function givenOptions(args: Args): Args | undefined {
  const given = Object.entries(args).filter(([key]) => key in startParams);
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

async function startable(cli: Cli, args: Args): Promise<Required<SessionHandle>> {
  const handle = await sessionOf(cli, args.name as string | undefined);
  const flags = givenOptions(args);
  if (flags && handle.id.configFile)
    throw new Failure('usage', `A server's settings come from ${handle.id.configFile}, not from options.`);
  if (handle.id.configFile && !(await cli.project())!.server(handle.id.name).daemon) {
    throw new Failure('usage', `The ${describe(handle.id)} has daemon: false, so each call starts it.`);
  }
  return flags ? cli.browserSession(handle.id.name, flags) : handle;
}

function refuseIfDifferent(wanted: Launch): void {
  if (wanted.kind === 'server') return refuseIfChanged(wanted);
  const running = readRecord(checkedFiles(wanted.id).record)?.launch;
  if (running?.kind !== 'browser') return;
  const differences = optionDifferences(running.options, wanted.options);
  if (differences.length === 0) return;
  throw new Failure(
    'usage',
    [
      `The ${describe(wanted.id)} is running with other options. \`browsecli restart\` with the new ones changes them.`,
      ...differences,
    ].join('\n'),
  );
}

/** With `strict`, a session that is running must have the options that it would be started with. */
export async function ensureStarted(cli: Cli, handle: Required<SessionHandle>, strict: boolean): Promise<Output> {
  const { id } = handle;
  const before = await statusOf(id, cli.signal);
  const running = before && before.state !== 'stopping';
  const said = before ? undefined : await launchDaemon(await handle.launch(), cli.signal);
  cli.notes.push(...(said ? [`Started the ${describe(id)}.`, ...said] : []));
  // A session that is at work must not be waited for.
  if (before?.state !== 'busy') await cli.forward(handle, { command: ':ready', args: {} });
  if (!said && strict) refuseIfDifferent(await handle.launch());
  if (running) cli.notes.push(`The ${describe(id)} is running already.`);
  return { result: await statusOf(id, cli.signal) };
}

function stoppedOutput(cli: Cli, all: Stopped[], one: boolean): Output {
  cli.notes.push(...all.flatMap(({ notes }) => notes));
  const results = all.map(({ notes, unsaved, ...result }) => result);
  return filesOutput(
    all.flatMap(({ files }) => files),
    one ? results[0] : results,
  );
}

/** The output is shown even if the sessions could not save everything. */
function requireSaved(cli: Cli, all: Stopped[], output: Output): Output {
  const unsaved = all.flatMap((stopped) => stopped.unsaved);
  if (unsaved.length === 0) return output;
  cli.partial = output;
  throw unsavedFailure(unsaved);
}

export const lifecycle = [
  cliCommand({
    name: 'start',
    group: 'Sessions',
    summary: 'Start a session, and return when a page can be opened',
    details:
      'Options work in both spellings: --user-data-dir and --userDataDir. Any browser command but `expect` and `export` starts a session by itself.',
    example: 'start --headless --user-data-dir ./profile',
    params: { name, ...startParams },
    async run(cli, args) {
      const handle = await startable(cli, args);
      return ensureStarted(cli, handle, Boolean(givenOptions(args) ?? handle.id.configFile));
    },
  }),
  cliCommand({
    name: 'stop',
    aliases: ['close'],
    group: 'Sessions',
    summary: 'Stop a session, and return when every process of it is gone',
    details:
      'A recording that is still running is saved, and its path printed. It exits 3 if one is lost, or had to be kept in the results folder.',
    params: { name, all: flag('every session and server') },
    check(args) {
      if (args.all && args.name !== undefined) throw new Failure('usage', 'Give NAME or --all, not both.');
    },
    async run(cli, args) {
      if (args.all) {
        const all = await Promise.all(allIds().map(stopSession));
        return requireSaved(cli, all, stoppedOutput(cli, all, false));
      }
      const id = await idOf(cli, args.name);
      const stopped = await stopSession(id);
      if (!stopped.wasRunning && stopped.notes.length === 0) cli.notes.push(`The ${describe(id)} was not running.`);
      return requireSaved(cli, [stopped], stoppedOutput(cli, [stopped], true));
    },
  }),
  cliCommand({
    name: 'restart',
    group: 'Sessions',
    summary: 'Stop and start a session, with the options that it had unless new ones are given',
    params: { name, ...startParams },
    async run(cli, args) {
      const handle = await startable(cli, args);
      const launch = await handle.launch();
      const stopped = await stopSession(handle.id);
      const { text } = stoppedOutput(cli, [stopped], true);
      cli.partial = { result: undefined, text };
      const started = await ensureStarted(cli, { id: handle.id, launch: async () => launch }, false).catch(
        (error: unknown) => Promise.reject(unsavedFailure(stopped.unsaved, error)),
      );
      return requireSaved(cli, [stopped], { ...started, text });
    },
  }),
];
