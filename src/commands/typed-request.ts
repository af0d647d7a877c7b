import type { TypedCommand } from '../protocol/messages';
import { Failure } from '../system/errors';
import { finishArguments, type Globals, type Parsed } from './parse';
import type { CommandSpec, Param } from './spec';
import { repeatedItem, schemaFault } from './values';

/** The sender of a typed request prints the outcome itself, so the request has no style. */
export function globalsOf({ timeoutMs }: TypedCommand): Globals {
  return { json: false, quiet: false, help: false, timeoutMs };
}

/** Holds arguments that came as data to the declaration, as parsing does for words. */
export function checkTyped<Scope>(spec: CommandSpec<Scope>, request: TypedCommand, cwd: string): Parsed<Scope> {
  for (const [name, value] of Object.entries(request.args)) {
    if (!Object.hasOwn(spec.params, name)) throw new Failure('usage', `${spec.name} has no parameter ${name}.`);
    const fault = faultOf(spec.params[name]!, value);
    if (fault) throw new Failure('usage', `The ${name} of ${spec.name} does not fit: ${fault}`);
  }
  for (const [name, { position }] of Object.entries(spec.params)) {
    if (position === 'required' && request.args[name] === undefined)
      throw new Failure('usage', `The ${name} of ${spec.name} is missing.`);
  }
  return { spec, args: finishArguments(spec, { ...request.args }, cwd), globals: globalsOf(request) };
}

function faultOf({ schema, kind }: Param, value: unknown): string | undefined {
  if (kind === 'duration') return schemaFault({ type: 'number', minimum: 0 }, value);
  const items = repeatedItem(schema);
  return schemaFault(items ? { type: 'array', items } : schema, value);
}
