import { stopSession } from '../client/control';
import { terminal } from '../client/print';
import { commandHelp } from '../commands/help';
import type { CommandSpec } from '../commands/spec';
import { VERSION } from '../protocol/build';
import { daemonDied, daemonSilent, Failure, interrupted, outputLost } from '../protocol/errors';
import { glance } from '../protocol/global-options';
import { failed, valueOutput, type Outcome, type Output } from '../protocol/outcome';
import { render, type Printed } from '../protocol/render';
import { allCommands, clientCommands } from './commands';
import { CliContext } from './context';
import { runBrowserCommand } from './forward';
import { familyHelp, overview } from './help';
import { callServer } from './servers';

/** The faults that the shell function meets, by its codes for them. */
const SHELL_FAULTS: Record<string, () => Failure> = {
  121: interrupted,
  122: daemonDied,
  123: daemonSilent,
  124: outputLost,
};

/** The whole program, for all that the fast path does not serve. */
export async function main(argv: string[], signal: AbortSignal): Promise<Printed> {
  const fault = argv[0] === ':failed' && SHELL_FAULTS[argv[1]!];
  if (fault) return render(failed(fault()), glance(fault === outputLost ? [] : argv.slice(2)), terminal());
  const context = new CliContext(glance(argv), allCommands, terminal(), signal);
  let outcome: Outcome;
  try {
    outcome = { ...(await route(context, argv)), ok: true, notes: context.notes };
  } catch (error) {
    outcome = { ...context.partial, ...failed(error, context.notes) } as Outcome;
  }
  for (const { files } of await Promise.all(context.privateSessions.map(stopSession)))
    context.notes.push(...files.map(({ path }) => `Saved ${path}`));
  const printed = render(outcome, context.globals, context.terminal);
  return { ...printed, exitCode: context.exitCode ?? printed.exitCode };
}

async function route(context: CliContext, argv: string[]): Promise<Output> {
  const { wordsAt, help } = glance(argv);
  const [first, second] = wordsAt.map((at) => argv[at]);
  const without = (count: number): string[] => argv.filter((_, at) => !wordsAt.slice(0, count).includes(at));
  if (first === undefined) return withoutACommand(context, argv, help);
  if (first === 'help') return route(context, [...without(1), '--help']);
  if (first === 'server' && second !== undefined) return callServer(context, second, without(2));
  const family = allCommands.family(first);
  if (!allCommands.get(first) && family.length === 0) {
    if ((await context.project())?.serverNames.includes(first)) return callServer(context, first, without(1));
  }
  if (help && family.length > 0 && !allCommands.get(`${first} ${second}`)) return valueOutput(familyHelp(first));
  const { spec, args, globals } = allCommands.parse(argv, { cwd: process.cwd() });
  context.globals = globals;
  if (globals.help) return valueOutput(commandHelp(spec));
  if (spec.name === 'call' && /^(browser_)?close$/.test(args.tool as string))
    return (allCommands.get('stop') as CommandSpec<CliContext>).run(context, {});
  const own = clientCommands.find((each) => each === spec);
  return own ? own.run(context, args) : runBrowserCommand(context, spec, args, argv);
}

async function withoutACommand(context: CliContext, argv: string[], help: boolean): Promise<Output> {
  if (help) return valueOutput(await overview(context));
  if (argv.some((word) => /^(--version|-V|-v)$/.test(word))) return valueOutput(VERSION);
  throw new Failure(
    'usage',
    'Give a command, as in `browsecli navigate localhost:3000`. `browsecli --help` lists them.',
  );
}
