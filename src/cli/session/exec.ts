import { once } from 'node:events';
import { constants } from 'node:os';
import { many, required, text } from '../../commands/params';
import { startParams } from '../../config/start-options';
import { evidenceLines } from '../../flows/results';
import { Failure, interrupted, messageOf, systemCode } from '../../system/errors';
import { formatProcessId, thisProcess } from '../../system/processes';
import { cliCommand, OWNER_VARIABLE } from '../command-support/cli';
import { gatherEvidence } from '../command-support/evidence';
import { launcherFirstOnPath } from '../launcher/swap';

/** A terminal's Ctrl-C reaches the job by itself. One that was sent to us alone is passed on after this long. */
const FORWARD_INTERRUPT_AFTER_MS = 300;

async function runJob([program, ...args]: string[], session: string, signal: AbortSignal): Promise<number> {
  const owner = formatProcessId(thisProcess());
  const env = { ...process.env, ...launcherFirstOnPath(), BROWSECLI_SESSION: session, [OWNER_VARIABLE]: owner };
  // On Windows, Node's own spawn does not find npm.cmd for npm.
  const { default: spawn } = await import('cross-spawn');
  signal.throwIfAborted();
  const job = spawn(program!, args, { stdio: 'inherit', env });
  for (const name of ['SIGTERM', 'SIGHUP'] as const) process.on(name, () => job.kill(name));
  signal.addEventListener('abort', () => setTimeout(() => job.kill('SIGINT'), FORWARD_INTERRUPT_AFTER_MS));
  try {
    const [code, killedBy] = (await once(job, 'exit')) as [number | null, NodeJS.Signals];
    return code ?? 128 + constants.signals[killedBy];
  } catch (error) {
    const why = { ENOENT: 'there is no such program', EACCES: 'it is not executable' }[systemCode(error) ?? ''];
    throw new Failure('usage', `Cannot run ${program}: ${why ?? messageOf(error)}.`);
  }
}

export const exec = cliCommand({
  name: 'exec',
  group: 'Sessions',
  summary: 'Run a job with a private session, which ends with it',
  details: "The exit code is the job's. If it fails, a screenshot, a snapshot and the console are saved.",
  example: 'exec --output-dir evidence -- ./smoke.sh',
  params: { command: required(many(text('CMD', 'the program and its arguments, after --'))), ...startParams },
  async run(cli, args) {
    if (cli.globals.timeoutMs !== undefined)
      throw new Failure('usage', 'exec has no --timeout. To limit the job, run it under timeout(1).');
    const handle = await cli.startPrivate('exec', await cli.browserLaunch('exec', args));
    await cli.emit(undefined);
    const exitCode = await runJob(args.command, handle.id.name, cli.signal);
    if (exitCode === 0) return { result: { exitCode } };
    cli.exitCode = exitCode;
    if (cli.signal.aborted) throw interrupted();
    const evidence = await gatherEvidence(cli, handle, false);
    cli.partial = { result: { exitCode, evidence } };
    throw new Failure(
      'check-failed',
      [`${args.command[0]} exited with code ${exitCode}.`, ...evidenceLines(evidence)].join('\n'),
    );
  },
});
