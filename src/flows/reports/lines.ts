import { relative, resolve, sep } from 'node:path';
import { forLog, oneLine } from '../../protocol/outcome';
import { evidenceLines, formatTime, lastFailure, type FlowResult, type Suite } from '../results';
import { explainRun, failuresOf, splitMessage } from './explain';

function failureLines(flow: FlowResult): string[] {
  const attempt = lastFailure(flow);
  return attempt ? forLog([explainRun(attempt), ...evidenceLines(attempt.evidence)].join('\n')).split('\n') : [];
}

export function flowLines(flow: FlowResult): string[] {
  const aside = (flow.status === 'skipped' && flow.skipReason) || formatTime(flow.durationMs);
  return [
    forLog(oneLine(`${flow.status.padEnd(7)} ${flow.name} (${aside})`)),
    ...failureLines(flow).map((line) => `  | ${line}`.trimEnd()),
  ];
}

export function summaryLine(suite: Suite): string {
  const counts = (['passed', 'failed', 'flaky', 'skipped'] as const).filter(
    (status) => suite[status] > 0 || status === 'passed',
  );
  return `${counts.map((status) => `${suite[status]} ${status}`).join(', ')} in ${formatTime(suite.durationMs)}`;
}

/** Workflow commands of GitHub Actions, which show each failure at its line. */
export function annotation(flow: FlowResult, workspace = process.cwd()): string | undefined {
  const attempt = lastFailure(flow);
  if (!attempt) return undefined;
  const commands = failuresOf(attempt).map((failure) => {
    const [place] = failure.at;
    const lines = [...splitMessage(failure).flat(), ...(flow.name === flow.file ? [] : [`in ${flow.name}`])];
    const file = relative(workspace, resolve(place?.file ?? flow.file))
      .replaceAll(sep, '/')
      .replace(/[%\r\n:,]/g, encodeURIComponent);
    const message = forLog(lines.join('\n')).replace(/[%\n]/g, encodeURIComponent);
    return `::${flow.status === 'flaky' ? 'warning' : 'error'} file=${file},line=${place?.line ?? 1},title=Flow ${flow.status}::${message}`;
  });
  return commands.join('\n');
}
