import { Failure, messageOf } from '../../protocol/errors';
import { fileOutput, NOTHING, type Output } from '../../protocol/outcome';
import { catalogTool, inOurWords, longName } from '../catalog';
import { choice, path } from '../params';
import { declare, type CommandSpec, type Declaration, type Param, type ToolInfo } from '../spec';
import { paramsOf } from '../tool-params';
import type { BrowserContext } from './context';

export type BrowserCommand = CommandSpec<BrowserContext>;

/** These only label an element for an MCP client's permission prompt. */
const LABEL_PARAMS = ['element', 'startElement', 'endElement'];

export const dialog = choice(['accept', 'dismiss'], 'answer any dialog that this opens');
export const filename = path('FILE', 'write the result to this file, and print its path');

/** Declares a command. With `covers`, it stands for that tool of the server, and its long name works too. */
export function command<P extends Record<string, Param>>(
  spec: Omit<Declaration<BrowserContext, P>, 'tool'> & { covers?: string },
): BrowserCommand {
  const declared = declare<BrowserContext>()(spec);
  if (!spec.covers) return declared;
  const tool = catalogTool(spec.covers);
  const labels = Object.entries(toolParams(tool)).filter(
    ([name]) => LABEL_PARAMS.includes(name) && !(name in spec.params),
  );
  const aliases = [...(spec.aliases ?? []), longName(tool.name)].filter((name) => name !== spec.name);
  return { ...declared, tool, aliases, params: { ...spec.params, ...Object.fromEntries(labels) } };
}

export function toolParams(tool: ToolInfo): Record<string, Param> {
  const entries = Object.entries(paramsOf(tool)).map(([name, param]): [string, Param] => {
    const kind = name === 'target' ? 'target' : name === 'filename' ? 'path' : undefined;
    return [name, { ...param, kind, description: inOurWords(param.description), hidden: LABEL_PARAMS.includes(name) }];
  });
  return Object.fromEntries(entries);
}

export async function silently(work: Promise<unknown>): Promise<Output> {
  await work;
  return NOTHING;
}

export async function printOrSave(
  context: BrowserContext,
  destination: string | undefined,
  output: Output,
): Promise<Output> {
  if (destination === undefined) return output;
  const content = output.verbatim ? (output.text ?? '') : context.secrets.redact(output.text ?? '');
  return fileOutput(await context.files.write({ destination }, content));
}

export function checkPattern(source: string): RegExp {
  try {
    return new RegExp(source);
  } catch (error) {
    throw new Failure('usage', `${messageOf(error)}.`);
  }
}

export function checkStatus(status: string | undefined): void {
  if (status === undefined || /^[1-5](\d\d|xx)$/i.test(status)) return;
  throw new Failure(
    'usage',
    `--status takes a status such as 404, or a class such as 5xx; got ${JSON.stringify(status)}.`,
  );
}
