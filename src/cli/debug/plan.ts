import { realpathSync } from 'node:fs';
import type { TestOptions } from '../../config/test-options';
import { readFlow, type Flow, type FlowSettings } from '../../flows/parse';
import { flowSettings } from '../../flows/settings';
import type { BrowserLaunch } from '../../protocol/launch';
import { Failure } from '../../system/errors';
import type { DrivenTest } from '../suite/attempt';
import { planHooks, type Hooks } from '../suite/hooks';
import { suiteLaunch, suiteOptions } from '../suite/options';
import type { Call } from './call';

/** What `debug FLOW` was given, which holds until the next one. */
export interface Plan {
  file: string;
  row?: number;
  args: TestOptions;
  given: FlowSettings;
  launch: BrowserLaunch;
}

/** The files, as they are now. */
export interface Flows extends Hooks {
  setup?: DrivenTest;
  /** It is `setup` too, if that is the flow to debug. */
  test: DrivenTest;
}

export async function planOf(call: Call): Promise<Plan> {
  const { flow, row, flags } = call.args;
  const project = await call.project();
  // A trace is for a report. Here the page itself stays.
  const args = { ...suiteOptions({ ...flags, paths: [flow!] }, project), report: undefined };
  const given = flowSettings(args, call.globals.timeoutMs ?? args.timeout);
  return { file: flow!, row, args, given, launch: suiteLaunch(flags, project, call.notes) };
}

export async function readFlows({ file, row, args, given }: Plan, notes: string[]): Promise<Flows> {
  const hooks = await planHooks(args, given, notes);
  const is = (hook?: DrivenTest): boolean => Boolean(hook) && realpathSync(hook!.flow.name) === realpathSync(file);
  // Whoever reads the file says best what is wrong with it, so it is read before it is compared.
  const flow = await readFlow(file, hooks.settings);
  const { name, tags } = flow;
  const variables = rowOf(flow, row);
  if (is(hooks.setup)) return { ...hooks, test: hooks.setup! };
  notes.push(...flow.notes);
  if (flow.skip !== undefined) notes.push(`${name} has @skip, which only \`test\` heeds. It runs now.`);
  return {
    ...hooks,
    teardown: is(hooks.teardown) ? undefined : hooks.teardown,
    test: { flow, variables, result: { file: name, name, tags, status: 'skipped', durationMs: 0, attempts: [] } },
  };
}

function rowOf({ name, data }: Flow, row: number | undefined): DrivenTest['variables'] {
  if (!data && row === undefined) return undefined;
  if (!data) throw new Failure('usage', `--row chooses a row of @data, and ${name} has none.`);
  const chosen = data.rows[(row ?? 1) - 1];
  if (!chosen) throw new Failure('usage', `There is no row ${row}, as ${data.file} has ${data.rows.length}.`);
  return chosen.variables;
}
