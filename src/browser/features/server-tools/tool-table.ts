import { suggestion } from '../../../commands/registry';
import type { Args, Param } from '../../../commands/spec';
import { schemaFault } from '../../../commands/values';
import { catalog } from '../../../config/catalog';
import { parseDuration } from '../../../system/duration';
import { Failure } from '../../../system/errors';
import { LABEL_PARAMS, type BrowserCommand } from '../../command-support/define';

/** These come from the caller's process or from a flow, and are not a tool call's to give. */
const CALLER_PARAMS = ['stdin', 'fromEnv', 'roots', 'soft'];
/** `totp` needs the caller's environment, and `expect equal` a flow's variables. Other tools lead to the last two. */
const NO_TOOL = /^(tools|call|totp|expect equal|(tabs|dialog) .*)$/;

/** An MCP tool, as the commands that it stands for. Only `browser_close` has none. */
export interface BrowserTool {
  name: string;
  commands: BrowserCommand[];
  /** Of a family such as `get`: the parameter that holds a command's second word. */
  selector?: 'what' | 'action';
}

export const memberOf = ({ name }: BrowserCommand): string => name.split(' ')[1]!;

/** A command has the name of the server's tool that it covers, or else that of its first word. */
export function toolTable(commands: BrowserCommand[]): BrowserTool[] {
  const tools = new Map<string, BrowserTool>(catalog.tools.map(({ name }) => [name, { name, commands: [] }]));
  for (const spec of commands.filter(({ name }) => !NO_TOOL.test(name))) {
    const [first, second] = spec.name.split(' ');
    const name = spec.tool?.name ?? `browser_${first!.replaceAll('-', '_')}`;
    const selector = spec.tool || !second ? undefined : first === 'get' || first === 'expect' ? 'what' : 'action';
    tools.set(name, { name, selector, commands: [...(tools.get(name)?.commands ?? []), spec] });
  }
  return [...tools.values()];
}

export function offeredParams({ params }: BrowserCommand): [string, Param][] {
  return Object.entries(params).filter(([name]) => !CALLER_PARAMS.includes(name));
}

/** A positional that is optional only because stdin can stand in for it is required here. */
export function requiredParams(spec: BrowserCommand): string[] {
  return offeredParams(spec)
    .filter(([, { position }]) => position === 'required' || (position && 'stdin' in spec.params))
    .map(([name]) => name);
}

/** A call gives a duration with its unit, or as a number of milliseconds. */
export function toMilliseconds(value: unknown, name: string): number {
  return parseDuration(typeof value === 'number' ? `${value}ms` : String(value), `\`${name}\``);
}

function chosenCommand({ name, commands, selector }: BrowserTool, args: Args): BrowserCommand {
  const spec = selector ? commands.find((each) => memberOf(each) === args[selector]) : commands[0];
  if (spec) return spec;
  if (!selector) throw new Failure('usage', 'Only `browsecli stop` can close the browser from here.');
  throw new Failure('usage', `The \`${selector}\` of ${name} must be one of: ${commands.map(memberOf).join(', ')}.`);
}

/** Finds the command that a call means, and holds the arguments to its declaration. */
export function readToolCall(tool: BrowserTool, input: Args): { spec: BrowserCommand; args: Args } {
  const spec = chosenCommand(tool, input);
  const called = tool.selector ? `${tool.name} with ${tool.selector} "${memberOf(spec)}"` : tool.name;
  const params = new Map(offeredParams(spec));
  const args: Args = {};
  for (const [name, value] of Object.entries(input)) {
    const param = params.get(name);
    if (!param && (name === tool.selector || LABEL_PARAMS.includes(name))) continue;
    if (!param) {
      const known = [...params.keys()];
      const takes = known.length > 0 ? ` It takes: ${known.join(', ')}.` : '';
      throw new Failure(
        'usage',
        `${called} has no parameter ${JSON.stringify(name)}.${suggestion(name, known) || takes}`,
      );
    }
    args[name] = param.kind === 'duration' ? toMilliseconds(value, name) : value;
    const fault = schemaFault(param.schema, args[name]);
    if (fault) throw new Failure('usage', `The \`${name}\` of ${called} does not fit: ${fault}`);
  }
  const missing = requiredParams(spec).find((name) => args[name] === undefined);
  if (missing) throw new Failure('usage', `${called} needs \`${missing}\`.`);
  if (spec.wants?.(args).input)
    throw new Failure('usage', `${called} cannot read stdin, so give the code itself in place of "-".`);
  return { spec, args };
}
