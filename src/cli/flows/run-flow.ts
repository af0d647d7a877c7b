import { dashed } from '../../commands/spec';
import { loadFlow, readFlow, type Flow } from '../../flows/parse';
import { explainRun } from '../../flows/reports/explain';
import { runFlow, type StepResult } from '../../flows/run';
import { sceneTaker } from '../../flows/scene';
import { flowSettings } from '../../flows/settings';
import type { Output } from '../../protocol/outcome';
import { Failure } from '../../system/errors';
import type { Cli } from '../command-support/cli';
import { readInput } from '../client/input';
import { LastChance } from '../client/last-chance';
import { sessionFor } from '../command-support/forward';
import { hideLateSecrets } from '../suite/hide-late';

/** `run`: a flow in the current session, once for each row of its data. */
export async function runInSession(
  cli: Cli,
  args: { file: string; var?: string[]; baseUrl?: string },
): Promise<Output> {
  const settings = flowSettings(args, cli.globals.timeoutMs);
  const flow =
    args.file === '-'
      ? await loadFlow(await readInput(cli.signal), 'stdin', process.cwd(), settings)
      : await readFlow(args.file, settings);
  cli.notes.push(...flow.notes, ...headerNotes(flow));
  const handle = cli.browserSession();
  const steps: (StepResult & { row?: number })[] = [];
  cli.partial = { result: { steps } };
  const lastChance = new LastChance(cli);
  for (const [at, row] of (flow.data?.rows ?? [undefined]).entries()) {
    const variables = { ...settings.variables, ...row?.variables };
    const ran = await runFlow(
      flow,
      { ...settings, variables },
      {
        send(spec, invocation, isCleanup) {
          const session = spec ? sessionFor(spec, handle) : { id: handle.id };
          return isCleanup
            ? lastChance.use((signal) => cli.send(session, invocation, signal))
            : cli.send(session, invocation);
        },
        sceneOf: sceneTaker((command) => cli.send({ id: handle.id }, command), cli.notes),
        async onStep({ notes, file, line }, printed) {
          cli.notes.push(...notes.map((note) => `${file}:${line}: ${note}`));
          await cli.emit(printed);
        },
      },
    );
    if (ran.failure && !cli.signal.aborted) Object.assign(ran, await hideLateSecrets(cli, handle, ran));
    for (const step of ran.steps) steps.push(row ? { ...step, row: at + 1 } : step);
    // Ctrl-C may have come while the lines after `finally` ran.
    if (!ran.failure) cli.signal.throwIfAborted();
    if (!ran.failure) continue;
    const told = cli.globals.json ? ran.failure.message : explainRun(ran);
    const where = row && `\nThis was row ${at + 1} of ${flow.data!.rows.length}, at ${flow.data!.file}:${row.line}.`;
    throw Failure.from({ ...ran.failure, message: told + (where ?? '') });
  }
  return cli.partial;
}

/** On the `@` lines that mean something else here than under `test`. */
function headerNotes({ name, skip, options, data }: Flow): string[] {
  const flags = Object.keys(options).map((option) => `--${dashed(option)}`);
  return [
    skip !== undefined && `${name} has @skip, which only \`test\` heeds. It runs now.`,
    flags.length > 0 &&
      `The @options of ${name} (${flags.join(', ')}) are not applied, as \`run\` takes the session as it is. Give them to \`start\`, or use \`test\`.`,
    data &&
      data.rows.length > 1 &&
      `${name} runs once for each of the ${data.rows.length} rows of ${data.file}, in this one session, until one fails. \`test\` gives each row a clean state.`,
  ].filter((note) => typeof note === 'string');
}
