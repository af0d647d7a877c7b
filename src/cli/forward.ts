import { statusOf } from '../client/control';
import { readInput } from '../client/input';
import type { Target } from '../client/session';
import { browserTools } from '../commands/browser/tools';
import type { Args, CommandSpec } from '../commands/spec';
import { Failure } from '../protocol/errors';
import type { Output } from '../protocol/outcome';
import type { CliContext } from './context';

/** A check on a blank browser proves nothing, and a new session has nothing to export. */
export function targetFor(spec: CommandSpec, target: Target): Target {
  return /^(expect |export$)/.test(spec.name) ? { id: target.id } : target;
}

/** Adds what only the caller has to a browser command, and runs it in its session. */
export async function runBrowserCommand(
  context: CliContext,
  spec: CommandSpec,
  args: Args,
  argv: string[],
): Promise<Output> {
  const target = context.browserTarget();
  if (spec.name === 'tools' && !(await statusOf(target.id, context.signal))) return browserTools();
  const wants = spec.wants?.(args) ?? {};
  const input = wants.input ? await readInput(context.signal) : undefined;
  return context.forward(targetFor(spec, target), { argv, input, env: wantedVariable(wants.env) });
}

function wantedVariable(name: string | undefined): Record<string, string> | undefined {
  if (name === undefined) return undefined;
  if (!Object.hasOwn(process.env, name)) throw new Failure('usage', `The environment variable ${name} is not set.`);
  return { [name]: process.env[name]! };
}
