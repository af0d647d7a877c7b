import type { TestOptions } from '../../config/test-options';
import { findFlows, shardOf } from '../../flows/discover';
import { readFlow, type FlowSettings } from '../../flows/parse';
import type { Test } from './run';

export async function planTests(args: TestOptions, settings: FlowSettings, notes: string[]): Promise<Test[]> {
  const tests: Test[] = [];
  for (const file of shardOf(findFlows(args.paths ?? [process.cwd()]), args.shard)) {
    const flow = await readFlow(file, settings);
    notes.push(...flow.notes);
    tests.push({ flow, result: { file: flow.name, status: 'skipped', durationMs: 0, attempts: [] } });
  }
  if (tests.length === 0) notes.push('There are more shards than flows, and this one is empty.');
  return tests;
}
