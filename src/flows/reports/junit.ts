import { dirname } from 'node:path';
import { create } from 'xmlbuilder2';
import { escapeControls } from '../../protocol/outcome';
import { evidenceLines, type Attempt, type FlowResult, type Suite } from '../results';

type Element = ReturnType<typeof create>;

const seconds = (ms: number): string => (ms / 1000).toFixed(3);

// The library leaves alone what looks like an entity, so a page's `&nbsp;` would reach the XML as one.
const text = (value: string): string => escapeControls(value).replaceAll('&', '&amp;');

function addFailure(parent: Element, name: string, { failure, evidence }: Attempt): void {
  const detail = text([failure!.message, ...evidenceLines(evidence)].join('\n'));
  const element = parent.ele(name, { message: text(failure!.message.split('\n')[0]!), type: failure!.code });
  (name === 'failure' ? element : element.ele('stackTrace')).txt(detail);
}

function addCase(parent: Element, { file, status, durationMs, attempts }: FlowResult): void {
  const element = parent.ele('testcase', {
    name: text(file),
    classname: text(dirname(file) === '.' ? 'flows' : dirname(file)),
    file: text(file),
    time: seconds(durationMs),
  });
  if (status === 'skipped') element.ele('skipped', { message: 'The run ended before this flow did.' });
  if (status === 'failed') addFailure(element, 'failure', attempts.at(-1)!);
  // Maven Surefire's names for earlier attempts, which CI systems either read or ignore.
  for (const attempt of attempts.slice(0, -1))
    addFailure(element, status === 'flaky' ? 'flakyFailure' : 'rerunFailure', attempt);
  const steps = attempts.at(-1)?.steps.map(({ line, command, durationMs: ms }) => `${line}: ${command} (${ms}ms)`);
  if (steps) element.ele('system-out').txt(text(steps.join('\n')));
}

export function toJunit({ flows, failed, skipped, durationMs }: Suite): string {
  const totals = {
    name: 'browsecli',
    tests: flows.length,
    failures: failed,
    errors: 0,
    skipped,
    time: seconds(durationMs),
  };
  const document = create({ version: '1.0', encoding: 'UTF-8', invalidCharReplacement: '\uFFFD' });
  const suite = document
    .ele('testsuites', totals)
    .ele('testsuite', { ...totals, timestamp: new Date(Date.now() - durationMs).toISOString().slice(0, 19) });
  for (const flow of flows) addCase(suite, flow);
  return `${document.end({ prettyPrint: true })}\n`;
}
