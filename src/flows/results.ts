import type { Evidence } from '../browser/features/lifecycle/internal';
import type { ErrorData } from '../system/errors';
import type { FlowRun } from './run';

export interface Attempt extends Omit<FlowRun, 'variables'>, Partial<Pick<FlowRun, 'variables'>> {
  durationMs: number;
  evidence?: Evidence;
}

export type FlowStatus = 'passed' | 'failed' | 'flaky' | 'skipped';

export interface FlowResult {
  file: string;
  /** The file, with the row's label and the repeat. */
  name: string;
  tags: string[];
  skipReason?: string;
  /** Which row of its `@data` file. */
  row?: number;
  repeat?: number;
  status: FlowStatus;
  durationMs: number;
  attempts: Attempt[];
}

export interface Suite extends Record<FlowStatus, number> {
  flows: FlowResult[];
  durationMs: number;
  /** `index` counts from 1. `plan` is a digest of the names of all the shards' tests, and `edition` of their content. */
  shard?: { index: number; count: number; plan?: string; edition?: string };
  /** Setup and teardown. */
  hooks?: FlowResult[];
  /** Why the run itself failed: it was interrupted, or the app or the browser did not start. */
  error?: ErrorData;
}

export function statusOf(attempts: Attempt[]): FlowStatus {
  if (attempts.length === 0) return 'skipped';
  return attempts.at(-1)!.failure ? 'failed' : attempts.length > 1 ? 'flaky' : 'passed';
}

export function countsOf(flows: FlowResult[]): Record<FlowStatus, number> {
  const counts = { passed: 0, failed: 0, flaky: 0, skipped: 0 };
  for (const { status } of flows) counts[status]++;
  return counts;
}

export function lastFailure({ attempts }: FlowResult): Attempt | undefined {
  return attempts.findLast(({ failure }) => failure);
}

export function evidenceLines(evidence: Evidence = {}): string[] {
  return Object.entries(evidence as Record<string, { path: string }>).map(([kind, { path }]) => `${kind}: ${path}`);
}

export function whySkipped({ skipReason }: FlowResult): string {
  return skipReason || 'The run ended before this flow did.';
}

export function formatTime(ms: number): string {
  return ms < 1000 ? `${ms}ms` : `${(ms / 1000).toFixed(1)}s`;
}
