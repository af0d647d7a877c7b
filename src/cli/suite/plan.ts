import { realpathSync } from 'node:fs';
import { findConfigFile } from '../../config/project';
import type { TestOptions } from '../../config/test-options';
import { findFlows } from '../../flows/discover';
import { readFlow, type Flow, type FlowSettings } from '../../flows/parse';
import type { Suite } from '../../flows/results';
import { Failure, messageOf } from '../../system/errors';
import { filterTests, takeShard } from './choose';
import { editionOf } from './edition';
import type { Hooks } from './hooks';
import { takeLastFailed } from './earlier-runs';
import type { Test } from './run';

const MOST_FAULTY_FILES = 20;
const MOST_TESTS = 100_000;

export interface Plan {
  tests: Test[];
  shard?: Suite['shard'];
  /** No shard has a test to run. */
  isAllSkipped?: boolean;
}

/** Checks every flow, chosen or not, and gives the tests of this run in their order. */
export async function planTests(args: TestOptions, hooks: Hooks, notes: string[]): Promise<Plan> {
  const flows = await readTestFlows(args, hooks.settings, notes);
  const filtered = filterTests(flows.flatMap(testsOf), args, notes);
  // The record differs between machines, so it must not decide which shard a test is in.
  const { tests, shard } = takeShard(filtered, args.shard);
  const whole = [...filtered, hooks.setup, hooks.teardown].flatMap((test) => test?.flow ?? []);
  if (shard) shard.edition = await editionOf([...new Set(whole)], args, findConfigFile());
  if (tests.length === 0) notes.push('There are more shards than tests, and this one is empty.');
  const chosen = repeated(args.lastFailed ? takeLastFailed(tests, notes) : tests, args.shake ? 1 : args.repeat);
  for (const flow of new Set(chosen.map((test) => test.flow))) notes.push(...flow.notes);
  return { tests: chosen, shard, isAllSkipped: filtered.every(({ flow }) => flow.skip !== undefined) };
}

export function realPath(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    // Whoever reads the file says what is wrong with it.
    return path;
  }
}

async function readTestFlows(args: TestOptions, settings: FlowSettings, notes: string[]): Promise<Flow[]> {
  const paths = args.paths?.length ? args.paths : [process.cwd()];
  const named = new Set(paths.map(realPath));
  const hooks = [args.setup, args.teardown].flatMap((file) => (file ? realPath(file) : []));
  const flows: Flow[] = [];
  // A fault in a flow that many others run is told once.
  const faults = new Set<string>();
  for (const file of findFlows(paths)) {
    const real = realPath(file);
    try {
      const flow = hooks.includes(real) ? undefined : await readFlow(file, { ...settings, asTest: true });
      if (flow && !flow.helper) flows.push(flow);
      else if (named.has(real))
        notes.push(`${file} is not a test, as it is ${flow ? 'a @helper' : 'the setup or the teardown'}.`);
    } catch (error) {
      faults.add(messageOf(error));
    }
  }
  if (faults.size > 0) {
    const more = faults.size - MOST_FAULTY_FILES;
    const shown = [...faults].slice(0, MOST_FAULTY_FILES);
    throw new Failure('usage', [...shown, ...(more > 0 ? [`More flows have faults: ${more}.`] : [])].join('\n'));
  }
  if (flows.length === 0)
    throw new Failure(
      'usage',
      `There is no test in ${paths.join(', ')}: each flow is a @helper, the setup or the teardown.`,
    );
  return flows;
}

export function testsOf(flow: Flow): Test[] {
  const { name: file, tags, skip: skipReason, data } = flow;
  const test = (name: string, row?: number, variables?: Test['variables']): Test => ({
    flow,
    variables,
    result: { file, name, tags, skipReason, row, status: 'skipped', durationMs: 0, attempts: [] },
  });
  return data
    ? data.rows.map(({ label, variables }, at) => test(`${file} [${label}]`, at + 1, variables))
    : [test(file)];
}

/** Round by round, so that a test seldom runs beside itself. A skipped one is reported once. */
export function repeated(tests: Test[], times = 1): Test[] {
  if (Math.max(tests.length, 1) * times > MOST_TESTS)
    throw new Failure(
      'usage',
      `That makes more than the limit of ${MOST_TESTS} tests in one run. Use fewer repeats, or --shard.`,
    );
  if (times === 1) return tests;
  const round = (_: unknown, at: number): Test[] =>
    tests.flatMap((test) => {
      if (test.flow.skip !== undefined) return at === 0 ? test : [];
      const name = `${test.result.name} (repeat ${at + 1})`;
      return { ...test, result: { ...test.result, name, repeat: at + 1, attempts: [] } };
    });
  return Array.from({ length: times }, round).flat();
}
