import { Failure } from '../../system/errors';
import { fileOutput, NOTHING, type Output } from '../../protocol/outcome';
import { catalogTool, withCommandNames, longName } from '../../config/catalog';
import { choice, path } from '../../commands/params';
import {
  declare,
  type CommandSpec,
  type Declaration,
  type Param,
  type ToolInfo,
  type ValuesOf,
} from '../../commands/spec';
import { paramsOf } from '../../commands/tool-params';
import type { Writer } from '../export/writer';
import type { BrowserScope } from './scope';

export type BrowserCommand = CommandSpec<BrowserScope>;

/** These only label an element for an MCP client's permission prompt. */
const LABEL_PARAMS = ['element', 'startElement', 'endElement'];

export const dialog = choice(['accept', 'dismiss'], 'answer any dialog that this opens');
export const filename = path('FILE', 'write the result to this file, and print its path');

/** Declares a command. With `covers`, it stands for that tool of the server, and its long name works too. */
export function command<P extends Record<string, Param>>(
  spec: Omit<Declaration<BrowserScope, P>, 'tool'> & {
    covers?: string;
    /** The command as statements of a Playwright test. */
    playwright?(args: ValuesOf<P>, write: Writer): string;
  },
): BrowserCommand {
  const declared = declare<BrowserScope>()(spec);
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
    return [
      name,
      { ...param, kind, description: withCommandNames(param.description), hidden: LABEL_PARAMS.includes(name) },
    ];
  });
  return Object.fromEntries(entries);
}

export async function silently(work: Promise<unknown>): Promise<Output> {
  await work;
  return NOTHING;
}

export async function printOrSave(
  scope: BrowserScope,
  destination: string | undefined,
  output: Output,
): Promise<Output> {
  if (destination === undefined) return output;
  const content = output.verbatim ? (output.text ?? '') : scope.secrets.redact(output.text ?? '');
  return fileOutput(await scope.files.write({ destination }, content));
}

export function checkStatus(status: string | undefined): void {
  if (status === undefined || /^[1-5](\d\d|xx)$/i.test(status)) return;
  throw new Failure(
    'usage',
    `--status takes a status such as 404, or a class such as 5xx; got ${JSON.stringify(status)}.`,
  );
}
