import { stopSession } from './client/control';
import { terminal } from './client/print';
import { commandHelp } from '../commands/help';
import type { CommandSpec } from '../commands/spec';
import { VERSION } from '../system/build';
import { daemonDied, Failure, interrupted, outputLost } from '../system/errors';
import { scanArguments, sessionName } from '../protocol/scan-arguments';
import { failed, valueOutput, type Outcome, type Output } from '../protocol/outcome';
import { render, type Printed } from '../protocol/render';
import { allCommands, clientCommands } from './commands';
import { sessionFiles } from '../sessions/files';
import { whySilent } from './client/silence';
import { Cli } from './command-support/cli';
import { runBrowserCommand } from './command-support/forward';
import { familyHelp, isTopic, overview, topicHelp, unknownTopic } from './help';
import { callServer } from './session/servers';
import { untrustedServerHelp } from './setup/trust';
import { unsavedFailure } from './command-support/unsaved';

/** The faults that the shell function meets, by its codes for them. */
const SHELL_FAULTS: Record<string, (argv: string[]) => Failure> = {
  121: interrupted,
  122: daemonDied,
  123: (argv) => whySilent(sessionFiles({ name: sessionName(scanArguments(argv).session) }).socket),
  124: outputLost,
};

/** The whole program, for all that the fast path does not serve. */
export async function main(argv: string[], signal: AbortSignal): Promise<Printed> {
  const fault = argv[0] === ':failed' && SHELL_FAULTS[argv[1]!];
  if (fault)
    return render(failed(fault(argv.slice(2))), scanArguments(fault === outputLost ? [] : argv.slice(2)), terminal());
  const cli = new Cli(scanArguments(argv), allCommands, terminal(), signal);
  let outcome: Outcome;
  try {
    outcome = { ...(await route(cli, argv)), ok: true, notes: cli.notes };
  } catch (error) {
    outcome = { ...cli.partial, ...failed(error, cli.notes) } as Outcome;
  }
  for (const { files, unsaved } of await Promise.all(cli.privateSessions.map(stopSession))) {
    cli.notes.push(...files.map(({ path }) => `Saved ${path}`));
    cli.unsaved.push(...unsaved);
  }
  if (cli.unsaved.length > 0) {
    const failure = unsavedFailure(cli.unsaved, outcome.ok ? undefined : Failure.from(outcome.error));
    outcome = { ...outcome, ...failed(failure, cli.notes) } as Outcome;
  }
  cli.showProgress('');
  const printed = render(outcome, cli.globals, cli.terminal);
  return { ...printed, exitCode: cli.exitCode ?? printed.exitCode };
}

async function route(cli: Cli, argv: string[], throughHelp = false): Promise<Output> {
  const { wordsAt, help } = scanArguments(argv);
  const [first, second] = wordsAt.map((at) => argv[at]);
  const without = (count: number): string[] => argv.filter((_, at) => !wordsAt.slice(0, count).includes(at));
  if (first === undefined) return withoutACommand(cli, argv, help);
  if (first === 'help' && wordsAt.length === 2 && isTopic(second!)) return valueOutput(await topicHelp(cli, second!));
  if (first === 'help') return route(cli, [...without(1), '--help'], true);
  const toServer = async (name: string, words: number): Promise<Output> => {
    const wantsHelp = throughHelp || (help && wordsAt.length === words);
    return (wantsHelp && (await untrustedServerHelp(cli, name))) || callServer(cli, name, without(words));
  };
  if (first === 'server' && second !== undefined) return toServer(second, 2);
  const family = allCommands.family(first);
  if (!allCommands.get(first) && family.length === 0) {
    const servers = (await cli.project())?.serverNames ?? [];
    if (servers.includes(first)) return toServer(first, 1);
    if (help && isTopic(first)) return valueOutput(await topicHelp(cli, first));
    if (help) throw unknownTopic(first, servers);
  }
  if (help && family.length > 0 && !allCommands.get(`${first} ${second}`)) return valueOutput(familyHelp(first));
  const { spec, args, globals } = allCommands.parse(argv, { cwd: process.cwd() });
  cli.globals = globals;
  if (globals.help) return valueOutput(commandHelp(spec));
  if (spec.name === 'call' && /^(browser_)?close$/.test(args.tool as string))
    return (allCommands.get('stop') as CommandSpec<Cli>).run(cli, {});
  const own = clientCommands.find((each) => each === spec);
  return own ? own.run(cli, args) : runBrowserCommand(cli, spec, args, argv);
}

async function withoutACommand(cli: Cli, argv: string[], help: boolean): Promise<Output> {
  if (help) return valueOutput(await overview(cli));
  if (argv.some((word) => /^(--version|-V|-v)$/.test(word))) return valueOutput(VERSION);
  throw new Failure(
    'usage',
    'Give a command, as in `browsecli navigate localhost:3000`. `browsecli --help` lists them.',
  );
}
