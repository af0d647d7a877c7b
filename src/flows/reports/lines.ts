import { relative, resolve, sep } from 'node:path';
import { forLog, oneLine } from '../../protocol/outcome';
import { evidenceLines, formatTime, lastFailure, type FlowResult, type Suite } from '../results';

function failureLines(flow: FlowResult): string[] {
  const attempt = lastFailure(flow);
  return attempt ? forLog([attempt.failure!.message, ...evidenceLines(attempt.evidence)].join('\n')).split('\n') : [];
}

export function flowLines(flow: FlowResult): string[] {
  return [
    `${flow.status.padEnd(7)} ${oneLine(flow.file)} (${formatTime(flow.durationMs)})`,
    ...failureLines(flow).map((line) => `  | ${line}`),
  ];
}

export function summaryLine(suite: Suite): string {
  const counts = (['passed', 'failed', 'flaky', 'skipped'] as const).filter(
    (status) => suite[status] > 0 || status === 'passed',
  );
  return `${counts.map((status) => `${suite[status]} ${status}`).join(', ')} in ${formatTime(suite.durationMs)}`;
}

/** A workflow command of GitHub Actions, which shows a failure at its line. */
export function annotation(flow: FlowResult, workspace = process.cwd()): string | undefined {
  const attempt = lastFailure(flow);
  if (!attempt) return undefined;
  const file = relative(workspace, resolve(flow.file))
    .replaceAll(sep, '/')
    .replace(/[%\r\n:,]/g, encodeURIComponent);
  const message = forLog(attempt.failure!.message).replace(/[%\n]/g, encodeURIComponent);
  return `::${flow.status === 'flaky' ? 'warning' : 'error'} file=${file},line=${attempt.steps.at(-1)?.line ?? 1},title=Flow ${flow.status}::${message}`;
}
