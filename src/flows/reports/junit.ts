import { dirname, relative } from 'node:path';
import { create } from 'xmlbuilder2';
import { escapeControls } from '../../protocol/outcome';
import { countsOf, evidenceLines, whySkipped, type Attempt, type FlowResult, type Suite } from '../results';
import { filesOf } from './evidence-files';
import { explainRun } from './explain';

type Element = ReturnType<typeof create>;

const seconds = (ms: number): string => (ms / 1000).toFixed(3);

// The library leaves alone what looks like an entity, so a page's `&nbsp;` would reach the XML as one.
const xmlText = (value: string): string => escapeControls(value).replaceAll('&', '&amp;');

/** A page must not be able to have the CI system publish a file. */
const text = (value: string): string => xmlText(value).replaceAll('[[ATTACHMENT|', '[[ATTACHMENT\\|');

/** GitLab takes a path from its project's folder, and Jenkins one from its workspace. */
function attachment(path: string): string {
  const near = relative(process.env.CI_PROJECT_DIR ?? process.env.WORKSPACE ?? '.', path);
  return xmlText(`[[ATTACHMENT|${near.startsWith('..') ? path : near}]]`);
}

function addFailure(parent: Element, name: string, attempt: Attempt): void {
  const { failure, evidence } = attempt;
  const detail = text([explainRun(attempt), ...evidenceLines(evidence)].join('\n'));
  const element = parent.ele(name, { message: text(failure!.message.split('\n')[0]!), type: failure!.code });
  (name === 'failure' ? element : element.ele('stackTrace')).txt(detail);
}

function stepLines({ file, attempts }: FlowResult): string[] {
  return (attempts.at(-1)?.steps ?? []).map((step) =>
    text(`${step.file === file ? '' : `${step.file}:`}${step.line}: ${step.command} (${step.durationMs}ms)`),
  );
}

function addCase(parent: Element, flow: FlowResult, classname: string): void {
  const { file, name, tags, status, durationMs, attempts } = flow;
  const element = parent.ele('testcase', {
    name: text(name),
    classname: text(classname),
    file: text(file),
    time: seconds(durationMs),
  });
  const properties = tags.length > 0 ? element.ele('properties') : undefined;
  for (const tag of tags) properties?.ele('property', { name: 'tag', value: text(tag) });
  if (status === 'skipped') element.ele('skipped', { message: text(whySkipped(flow)) });
  if (status === 'failed') addFailure(element, 'failure', attempts.at(-1)!);
  // Maven Surefire's names for earlier attempts, which CI systems either read or ignore.
  for (const attempt of attempts.slice(0, -1))
    addFailure(element, status === 'flaky' ? 'flakyFailure' : 'rerunFailure', attempt);
  if (attempts.length > 0)
    element
      .ele('system-out')
      .txt([...stepLines(flow), ...attempts.toReversed().flatMap(filesOf).map(attachment)].join('\n'));
}

export function toJunit({ flows, hooks = [], error, durationMs }: Suite): string {
  // A hook that passed is no test.
  const failedHooks = hooks.filter(({ status }) => status === 'failed');
  const { failed, skipped } = countsOf([...failedHooks, ...flows]);
  // Without a case of its own, a run that broke off would look green. An interrupted one has its skipped tests.
  const unexplained = error && error.code !== 'interrupted' && failed === 0 ? error : undefined;
  const errors = unexplained ? 1 : 0;
  const tests = failedHooks.length + flows.length + errors;
  const totals = { name: 'browsecli', tests, failures: failed, errors, skipped, time: seconds(durationMs) };
  const document = create({ version: '1.0', encoding: 'UTF-8', invalidCharReplacement: '\uFFFD' });
  const suite = document
    .ele('testsuites', totals)
    .ele('testsuite', { ...totals, timestamp: new Date(Date.now() - durationMs).toISOString().slice(0, 19) });
  if (unexplained)
    suite
      .ele('testcase', { name: 'the run', classname: 'browsecli', time: seconds(0) })
      .ele('error', { message: text(unexplained.message.split('\n')[0]!), type: unexplained.code })
      .txt(text(unexplained.message));
  for (const hook of failedHooks) addCase(suite, hook, 'hooks');
  for (const flow of flows) addCase(suite, flow, dirname(flow.file) === '.' ? 'flows' : dirname(flow.file));
  const passedHooks = hooks.filter(({ status }) => status === 'passed');
  if (passedHooks.length > 0)
    suite.ele('system-out').txt(passedHooks.flatMap((hook) => [text(hook.name), ...stepLines(hook)]).join('\n'));
  if (error && !unexplained) suite.ele('system-err').txt(text(error.message));
  return `${document.end({ prettyPrint: true })}\n`;
}
