import { Failure } from '../../system/errors';
import { fileOutput, NOTHING, type Output } from '../../protocol/outcome';
import { catalogTool, withCommandNames, longName } from '../../config/catalog';
import { choice, flag, path } from '../../commands/params';
import {
  declare,
  type CommandSpec,
  type Declaration,
  type Param,
  type ToolInfo,
  type ValuesOf,
} from '../../commands/spec';
import { paramsOf } from '../../commands/tool-params';
import { answeringDialogs } from '../export/dialogs';
import { softly } from '../export/soft';
import type { PlaywrightForm, WrappingParam } from '../export/writer';
import { onlyIfPresent } from './if-present';
import type { BrowserScope } from './scope';
import { reportingItsStep } from './step-report';

export type BrowserCommand = CommandSpec<BrowserScope> & PlaywrightForm;

/** A tool's optional parameters of these names only label an element for an MCP client's permission prompt. */
export const LABEL_PARAMS = ['element', 'startElement', 'endElement'];

export const action = { group: 'Act' as const, recorded: true, traits: ['acts' as const] };

export const dialog: WrappingParam<'accept' | 'dismiss' | undefined> = {
  ...choice(['accept', 'dismiss'], 'answer any dialog that this opens'),
  playwright: (answer, statements, write) => answeringDialogs(answer === 'accept', statements, write),
};
const now: Param = { ...flag('do not wait for pending work, as to catch a toast or a spinner'), traits: ['at-once'] };
const soft: WrappingParam<boolean | undefined> = {
  ...flag('in a flow: go on if this is false, and fail at the end'),
  playwright: (isSoft, statements, write) => (isSoft ? softly(statements, write) : statements),
};
export const filename = path('FILE', 'write the result to this file, and print its path');

/** Declares a command. With `covers`, it stands for that tool of the server, and its long name works too. */
export function command<P extends Record<string, Param>>(
  spec: Omit<Declaration<BrowserScope, P>, 'tool'> & {
    covers?: string;
  } & PlaywrightForm<ValuesOf<P>>,
): BrowserCommand {
  const looks = spec.group === 'Check' || spec.traits?.includes('reads-once');
  const plain = declare<BrowserScope>()({ ...spec, params: looks ? { ...spec.params, now } : spec.params });
  const isStep = spec.traits?.includes('acts') || spec.traits?.includes('leaves-page');
  const noting = spec.params.dialog === dialog ? notingNoDialog(plain) : plain;
  const declared = isStep ? reportingItsStep(onlyIfPresent(noting)) : noting;
  if (spec.name.startsWith('expect ')) return withSoft(declared);
  if (!spec.covers) return declared;
  const tool = catalogTool(spec.covers);
  const aliases = [...(spec.aliases ?? []), longName(tool.name)].filter((name) => name !== spec.name);
  return { ...declared, tool, aliases };
}

/** A page may ask only sometimes, so `--dialog` with no dialog is no failure. */
function notingNoDialog(spec: BrowserCommand): BrowserCommand {
  const run: BrowserCommand['run'] = async (scope, args) => {
    const output = await spec.run(scope, args);
    if (!args.dialog) return output;
    const count: BrowserCommand['run'] = async (own) => ({ result: await own.page('countDialogs') });
    const { result } = await scope.run({ name: ':dialogs', summary: '', params: {}, need: 'ignores', run: count }, {});
    if (result === 0) scope.notes.push('No dialog opened, so --dialog answered none. `expect dialog` checks for one.');
    return output;
  };
  return { ...spec, run };
}

/** A flow carries out `--soft` itself, and sends it only for the history. Its steps have a label. */
function withSoft(check: BrowserCommand): BrowserCommand {
  const run: BrowserCommand['run'] = (scope, args) => {
    if (args.soft && scope.invocation.label === undefined)
      scope.notes.push('--soft has no effect outside a flow: a check that is false exits 1 at once.');
    return check.run(scope, args);
  };
  return { ...check, run, params: { ...check.params, soft } };
}

export function toolParams(tool: ToolInfo): Record<string, Param> {
  const entries = Object.entries(paramsOf(tool))
    .filter(([name, { position }]) => position || !LABEL_PARAMS.includes(name))
    .map(([name, param]): [string, Param] => {
      const kind = name === 'target' ? 'target' : name === 'filename' ? 'path' : undefined;
      return [name, { ...param, kind, description: withCommandNames(param.description) }];
    });
  return Object.fromEntries(entries);
}

export const force = flag('skip the checks before and after');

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
