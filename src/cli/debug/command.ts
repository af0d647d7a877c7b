import { resolve } from 'node:path';
import { flag, integer, optional, path, text } from '../../commands/params';
import { dashed, type Args } from '../../commands/spec';
import { startParams } from '../../config/start-options';
import { flowParams, testParams } from '../../config/test-options';
import { unwrap, type Outcome, type Output } from '../../protocol/outcome';
import { readRecord, whyEnded } from '../../sessions/record';
import { runtimeFolder } from '../../sessions/runtime-folder';
import { BUILD } from '../../system/build';
import { Failure, ignore } from '../../system/errors';
import { isAlive } from '../../system/processes';
import { shellQuote } from '../../system/shell-quote';
import { debuggerFiles, endDebugger, ensureDebugger } from '../client/debugger';
import { request } from '../client/request';
import { checkedFiles } from '../client/session';
import { cliCommand, type Cli } from '../command-support/cli';
import type { DebugArgs, GivenLine, Said } from './call';

const MOST_STARTS = 3;
const WITH_CONTINUE = ['continue', 'from', 'until'];

function parseLine(option: string, given: string | undefined): GivenLine | undefined {
  if (given === undefined) return undefined;
  const [, file, line] = /^(?:(.+):)?([1-9]\d{0,8})$/s.exec(given) ?? [];
  if (line) return { file: file && resolve(file), line: Number(line) };
  throw new Failure('usage', `--${option} takes a line's number, or FILE:LINE; got ${JSON.stringify(given)}.`);
}

function checkDebugArgs(args: Args): void {
  for (const option of ['from', 'until']) parseLine(option, args[option] as string | undefined);
  const other = Object.keys(args).find((name) => args[name] !== undefined && !WITH_CONTINUE.includes(name));
  if (args.continue && other)
    throw new Failure(
      'usage',
      `--continue goes on with the flow and the options that it began with, so it takes no ${other === 'flow' ? 'FLOW' : `--${dashed(other)}`}.`,
    );
  if (!args.continue && args.from !== undefined)
    throw new Failure('usage', '--from goes with --continue, since a flow begins at its first line.');
  if (!args.continue && args.flow === undefined)
    throw new Failure('usage', 'Give the FLOW to debug, or --continue to go on with the one that has stopped.');
}

function nothingStopped({ session }: Cli): Failure {
  const record = readRecord(checkedFiles({ name: session }).record);
  const next = '`browsecli debug FLOW` begins one.';
  if (!record || isAlive(record.daemon))
    return new Failure('usage', `No flow is stopped in the session ${session}. ${next}`);
  return new Failure(
    'not-running',
    `The session ${session} has lost any stopped flow, as ${whyEnded(record)}. ${next}`,
  );
}

async function callDebugger(cli: Cli, args: DebugArgs): Promise<Output> {
  const id = { name: cli.session };
  const env = { ...(process.env as Record<string, string>), BROWSECLI_RUNTIME_DIR: runtimeFolder() };
  const call = { command: 'debug', args, timeoutMs: cli.globals.timeoutMs, cwd: process.cwd(), env };
  let printing = Promise.resolve();
  const onProgress = (line: string): void => {
    const said = JSON.parse(line) as Said;
    const print = async (): Promise<void> => {
      if ('progress' in said) return cli.showProgress(said.progress);
      cli.notes.push(...said.notes);
      await cli.emit(said.text);
    };
    printing = printing.then(print).catch(ignore);
  };
  for (let starts = 0; starts < MOST_STARTS; starts++) {
    if (!args.continue) await ensureDebugger(id);
    const message = { ...call, type: 'run_command' as const, build: BUILD, session: id.name };
    const reply = await request(debuggerFiles(id).socket, message, { signal: cli.signal, onProgress })
      .catch((error: unknown) => {
        if (!cli.signal.aborted) throw error;
        throw new Failure(
          'interrupted',
          `Interrupted. If a line was running, \`${args.typed} --continue\` runs it again.`,
        );
      })
      .finally(() => printing.then(() => cli.showProgress('')));
    if (reply?.type === 'printed') {
      const outcome = JSON.parse(reply.stdout) as Outcome;
      cli.notes.push(...outcome.notes);
      cli.partial = { result: outcome.result };
      return unwrap(outcome);
    }
    if (args.continue) throw nothingStopped(cli);
    // It is on its way out, and its app must be gone before the next one starts.
    await endDebugger(id);
  }
  throw new Failure('start-failed', 'The process that keeps a stopped flow ends as soon as it starts.');
}

const { allowErrors, update, app, appTimeout, setup, teardown } = testParams;

export const debug = cliCommand({
  name: 'debug',
  group: 'Flows',
  summary: 'Run a flow as `test` would, keep the page where it fails, and go on from there',
  details:
    'It runs in the current session, with the defaults of `test:` in browsecli.yaml. `stop` runs what is still owed (`finally`, the teardown) and ends the app. A LINE in a flow that it runs is written FILE:LINE.',
  example: 'debug flows/checkout.flow --until 12',
  params: {
    flow: optional(path('FLOW', 'the flow to begin')),
    continue: flag('read the files again, and go on from the line where the flow stopped'),
    from: text('LINE', 'with --continue, go on from this line instead'),
    until: text('LINE', 'stop before this line'),
    row: integer('N', 'the row of its @data to run (default: the first)', 1),
    allowErrors,
    update,
    app,
    appTimeout,
    setup,
    teardown,
    ...flowParams,
    ...startParams,
  },
  check: checkDebugArgs,
  run(cli, { flow, continue: goesOn, from, until, row, ...flags }) {
    const { session, json } = cli.globals;
    return callDebugger(cli, {
      flow,
      continue: goesOn,
      from: parseLine('from', from),
      until: parseLine('until', until),
      row,
      flags,
      json,
      typed: `browsecli${session === undefined ? '' : ` -s ${shellQuote(session)}`} debug`,
    });
  },
});
