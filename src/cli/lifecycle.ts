import { isDeepStrictEqual } from 'node:util';
import { statusOf, stopSession, type Stopped } from '../client/control';
import { launchDaemon } from '../client/launch';
import { checkedFiles, describe, type Target } from '../client/session';
import { flag } from '../commands/params';
import type { Args } from '../commands/spec';
import { shownOptions } from '../config/private-options';
import { startParams } from '../config/start-options';
import { Failure } from '../protocol/errors';
import type { BrowserOptions, Launch } from '../protocol/launch';
import { filesOutput, type Output } from '../protocol/outcome';
import { readRecord } from '../protocol/session-record';
import { cliCommand, type CliContext } from './context';
import { allIds, idOf, name, targetOf } from './named';
import { refuseIfChanged } from './servers';

export function givenOptions(args: Args): Args | undefined {
  const given = Object.entries(args).filter(([key]) => key in startParams);
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

async function startable(context: CliContext, args: Args): Promise<Required<Target>> {
  const target = await targetOf(context, args.name as string | undefined);
  const flags = givenOptions(args);
  if (flags && target.id.configFile)
    throw new Failure('usage', `A server's settings come from ${target.id.configFile}, not from options.`);
  if (target.id.configFile && !(await context.project())!.server(target.id.name).daemon) {
    throw new Failure('usage', `The ${describe(target.id)} has daemon: false, so each call starts it.`);
  }
  return flags ? context.browserTarget(target.id.name, flags) : target;
}

function refuseIfDifferent(wanted: Launch): void {
  if (wanted.kind === 'server') return refuseIfChanged(wanted);
  const running = readRecord(checkedFiles(wanted.id).record)?.launch;
  if (running?.kind !== 'browser') return;
  const shown = (options: BrowserOptions, key: string): string =>
    key in options ? shownOptions({ [key]: options[key] }).join(' ') : 'nothing';
  const differences = Object.keys({ ...running.options, ...wanted.options })
    .filter((key) => !isDeepStrictEqual(running.options[key], wanted.options[key]))
    .map((key) => `it has ${shown(running.options, key)}, and you gave ${shown(wanted.options, key)}`);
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
export async function ensureStarted(context: CliContext, target: Required<Target>, strict: boolean): Promise<Output> {
  const { id } = target;
  const before = await statusOf(id, context.signal);
  const running = before && before.state !== 'stopping';
  const said = before ? undefined : await launchDaemon(await target.launch(), context.signal);
  context.notes.push(...(said ? [`Started the ${describe(id)}.`, ...said] : []));
  // A session that is at work must not be waited for.
  if (before?.state !== 'busy') await context.forward(target, { argv: [':ready'] });
  if (!said && strict) refuseIfDifferent(await target.launch());
  if (running) context.notes.push(`The ${describe(id)} is running already.`);
  return { result: await statusOf(id, context.signal) };
}

function stoppedOutput(context: CliContext, all: Stopped[], one: boolean): Output {
  context.notes.push(...all.flatMap(({ notes }) => notes));
  const results = all.map(({ notes, ...result }) => result);
  return filesOutput(
    all.flatMap(({ files }) => files),
    one ? results[0] : results,
  );
}

export const lifecycle = [
  cliCommand({
    name: 'start',
    group: 'Sessions',
    summary: 'Start a session, and return when a page can be opened',
    details:
      'Options work in both spellings: --user-data-dir and --userDataDir. Any browser command starts a session with the defaults.',
    example: 'start --headless --user-data-dir ./profile',
    params: { name, ...startParams },
    async run(context, args) {
      const target = await startable(context, args);
      return ensureStarted(context, target, Boolean(givenOptions(args) ?? target.id.configFile));
    },
  }),
  cliCommand({
    name: 'stop',
    aliases: ['close'],
    group: 'Sessions',
    summary: 'Stop a session, and return when every process of it is gone',
    details: 'A recording that is still running is saved, and its path printed.',
    params: { name, all: flag('every session and server') },
    check(args) {
      if (args.all && args.name !== undefined) throw new Failure('usage', 'Give NAME or --all, not both.');
    },
    async run(context, args) {
      if (args.all) return stoppedOutput(context, await Promise.all(allIds().map(stopSession)), false);
      const id = await idOf(context, args.name);
      const stopped = await stopSession(id);
      if (!stopped.wasRunning && stopped.notes.length === 0) context.notes.push(`The ${describe(id)} was not running.`);
      return stoppedOutput(context, [stopped], true);
    },
  }),
  cliCommand({
    name: 'restart',
    group: 'Sessions',
    summary: 'Stop and start a session, with the options that it had unless new ones are given',
    params: { name, ...startParams },
    async run(context, args) {
      const target = await startable(context, args);
      const launch = await target.launch();
      const { text } = stoppedOutput(context, [await stopSession(target.id)], true);
      context.partial = { result: undefined, text };
      return { ...(await ensureStarted(context, { id: target.id, launch: async () => launch }, false)), text };
    },
  }),
];
