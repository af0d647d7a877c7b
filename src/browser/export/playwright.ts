import { dashed, traitsOf } from '../../commands/spec';
import { regionOptions } from '../../config/context-options';
import { hasRef, type Exported, type ExportOptions, type HistoryEntry } from './history';
import { PendingWork, settle } from './settle';
import { sourceWriter, type SourceWriter } from './source';
import type { Support, WrappingParam, Writer } from './writer';

const block = (statements: string[]): string => `{\n  ${statements.join('\n').replaceAll('\n', '\n  ')}\n}`;

interface Step {
  /** Undefined if the command has no form. */
  code?: string;
  beforeLastAction: string[];
  omitted: string[];
}

function stepOf(entry: HistoryEntry, shared: SourceWriter & Pick<Writer, 'use'>): Step {
  const { spec, args, timeoutMs } = entry;
  // To browsecli 0 means "look once", and to Playwright "wait for ever".
  const step: Step = { beforeLastAction: [], omitted: timeoutMs === 0 ? ['timeout'] : [] };
  let timeoutTaken = false;
  const write: Writer = {
    ...shared,
    widget: entry.widget,
    timeout: () => ((timeoutTaken = true), timeoutMs || undefined),
    options(options = {}, separator = '') {
      const written = write.value({ ...options, timeout: write.timeout() });
      return written === '{}' ? '' : separator + written;
    },
    beforeLastAction: (statement) => void step.beforeLastAction.push(statement),
    omit: (param) => void step.omitted.push(param),
  };
  let code = hasRef(entry) ? undefined : spec.playwright?.(args, write);
  if (!code) return step;
  if (timeoutMs && !timeoutTaken && !step.omitted.includes('timeout'))
    code = `await test.step(${JSON.stringify(spec.name)}, async () => ${block([code])}, ${write.options()});`;
  for (const [name, value] of Object.entries(args))
    code = (spec.params[name] as WrappingParam).playwright?.(value, code, write) ?? code;
  return { ...step, code };
}

function testFile(steps: string[], supports: Support[]): string {
  const all = (part: keyof Support): string[] => [...new Set(supports.flatMap((support) => support[part] ?? []))];
  const watch = `const watch = async (context = page.context()) => ${block(all('watch'))};\nawait watch();\n`;
  const body = block([...all('setUp'), ...(all('watch').length > 0 ? [watch] : []), ...steps]);
  const fixtures = ['page', ...['context', 'browser'].filter((name) => new RegExp(`\\b${name}\\b`).test(body))];
  const imports = all('top').filter((code) => code.startsWith('import '));
  return [
    [...imports, "import { expect, test } from '@playwright/test';"].join('\n'),
    ...all('top').filter((code) => !imports.includes(code)),
    `test('recorded session', async ({ ${fixtures.join(', ')} }) => ${body});\n`,
  ].join('\n\n');
}

export function toPlaywrightTest(entries: HistoryEntry[], options: ExportOptions): Exported {
  const [variables, skipped, omitted] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const supports: Support[] = [];
  const use = (support: Support): void => void supports.push(support);
  const shared = { ...sourceWriter(options, variables, use), use };
  const region = shared.value(regionOptions(options.region ?? {}));
  if (region !== '{}') use({ top: `test.use(${region});` });
  if (options.baseUrl) {
    const given = `({ baseURL }, use) => use(baseURL ?? ${shared.value(options.baseUrl)})`;
    use({ top: `// A baseURL in Playwright's configuration comes first.\ntest.use({ baseURL: ${given} });` });
  }
  const pending = new PendingWork();
  const steps: string[] = [];
  let lastActionAt = 0;
  for (const entry of entries) {
    const { name } = entry.spec;
    const traits = traitsOf(entry.spec, entry.args).concat(entry.wasRead && !entry.args.now ? 'reads-once' : []);
    const step = stepOf(entry, shared);
    const wait = pending.before(traits);
    const waiting = wait && settle(shared, wait);
    // A step may be that very wait.
    if (waiting && waiting !== step.code) steps.push(waiting);
    for (const statement of step.beforeLastAction) steps.splice(lastActionAt++, 0, statement);
    if (step.beforeLastAction.length === 0 && (traits.includes('acts') || traits.includes('leaves-page')))
      lastActionAt = steps.length;
    for (const param of step.omitted) omitted.add(`${name} --${dashed(param)}`);
    if (!step.code) skipped.add(name);
    steps.push(step.code ?? `throw new Error(${JSON.stringify(`Write this step by hand: ${name}`)});`);
  }
  if (pending.before(['leaves-page'])) steps.push(settle(shared));
  // A step's own timeout is of no use if the test's ends first.
  const extraMs = entries.reduce((sum, { timeoutMs = 0 }) => sum + timeoutMs, 0);
  if (extraMs > 0) use({ setUp: `test.setTimeout(test.info().timeout && test.info().timeout + ${extraMs});` });
  const packages = new Set(supports.flatMap((support) => support.package ?? []));
  const note = (lead: string, items: Set<string>): string[] =>
    items.size > 0 ? [`${lead}: ${[...items].join(', ')}.`] : [];
  return {
    text: testFile(steps, supports),
    variables: [...variables],
    notes: [
      ...note('These have no Playwright form here, and make the test fail until they are written', skipped),
      ...note('These options have no Playwright form, and are left out', omitted),
      ...note('To run the test, install these npm packages', packages),
    ],
  };
}
