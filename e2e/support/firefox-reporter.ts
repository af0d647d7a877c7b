import type { FullResult, Reporter, TestCase, TestResult } from '@playwright/test/reporter';

const LEAST_SHARE = 0.9;

/** Tells a test that ran into a refusal from one that failed. The run passes if none failed, and 9 in 10 passed. */
export default class FirefoxReporter implements Reporter {
  private readonly counts = { passed: 0, refused: 0, skipped: 0, failed: 0 };
  private readonly failures: string[] = [];

  onTestEnd(test: TestCase, { status, annotations, errors, duration }: TestResult): void {
    if (status === 'interrupted') return;
    const refusal = annotations.find(({ type }) => type === 'refused')?.description;
    const kind = status === 'passed' ? status : refusal ? 'refused' : status === 'skipped' ? status : 'failed';
    const name = `${test.titlePath()[2]}:${test.location.line} ${test.title}`;
    this.counts[kind]++;
    console.log(`${kind.padEnd(8)}${name} (${kind === 'refused' ? refusal : `${Math.round(duration / 1000)}s`})`);
    const reasons = errors.map(({ message, location }) => `${message}\n    at ${location?.file}:${location?.line}`);
    if (kind === 'failed') console.log(reasons.join('\n').replace(/^/gm, '        '));
    if (kind === 'failed') this.failures.push(name);
  }

  onError({ message }: { message?: string }): void {
    console.log(message);
    this.failures.push('the run itself');
  }

  async onEnd({ status }: FullResult): Promise<Pick<FullResult, 'status'>> {
    const counts = Object.entries(this.counts);
    const all = counts.reduce((sum, [, count]) => sum + count, 0);
    for (const name of this.failures) console.log(`failed: ${name}`);
    console.log(`Of ${all} tests: ${counts.map(([kind, count]) => `${count} ${kind}`).join(', ')}.`);
    if (status === 'interrupted' || status === 'timedout') return { status };
    return { status: this.failures.length === 0 && this.counts.passed >= LEAST_SHARE * all ? 'passed' : 'failed' };
  }
}
