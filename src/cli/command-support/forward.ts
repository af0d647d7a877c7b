import { statusOf } from '../client/control';
import { readInput } from '../client/input';
import type { SessionHandle } from '../client/session';
import { browserCommands } from '../../browser/features';
import { browserTools } from '../../browser/features/server-tools/tools';
import type { Args, CommandSpec } from '../../commands/spec';
import { Failure } from '../../system/errors';
import type { Output } from '../../protocol/outcome';
import type { Cli } from './cli';

/** A check on a blank browser proves nothing, and a new session has nothing to export. */
export function sessionFor(spec: CommandSpec, handle: SessionHandle): SessionHandle {
  return /^(expect |export$)/.test(spec.name) ? { id: handle.id } : handle;
}

/** Adds what only the caller has to a browser command, and runs it in its session. */
export async function runBrowserCommand(cli: Cli, spec: CommandSpec, args: Args, argv: string[]): Promise<Output> {
  const handle = cli.browserSession();
  if (spec.name === 'tools' && !(await statusOf(handle.id, cli.signal))) return browserTools(browserCommands);
  const wants = spec.wants?.(args) ?? {};
  const input = wants.input ? await readInput(cli.signal) : undefined;
  return cli.forward(sessionFor(spec, handle), { argv, input, env: wantedVariable(wants.env) });
}

function wantedVariable(name: string | undefined): Record<string, string> | undefined {
  if (name === undefined) return undefined;
  if (!Object.hasOwn(process.env, name)) throw new Failure('usage', `The environment variable ${name} is not set.`);
  return { [name]: process.env[name]! };
}
