import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { create } from 'xmlbuilder2';
import { describe, expect, test } from 'vitest';
import { ResultFiles } from '../../src/artifacts/result-files';
import { mergeReports } from '../../src/cli/suite/merge-reports';
import { explainRun } from '../../src/flows/reports/explain';
import { toHtmlReport } from '../../src/flows/reports/html';
import { toJunit } from '../../src/flows/reports/junit';
import { saveReports } from '../../src/flows/reports/save';
import { countsOf, statusOf } from '../../src/flows/results';
import { scratchFolder } from '../scratch';

const error = { code: 'check-failed', message: 'It differs.\nexpected: a\nactual:   b', expected: 'a', actual: 'b' };
const failure = (place, soft = false) => ({ error, soft, at: [{ file: 'a.flow', line: 7, ...place }] });
const passing = {
  durationMs: 1,
  failures: [],
  steps: [{ file: 'a.flow', line: 1, command: 'get url', ok: true, durationMs: 1, notes: [] }],
};
const failing = (more = {}) => ({ ...passing, failure: error, failures: [failure({ source: 'click a' })], ...more });
const flow = (name, attempts = [passing], more = {}) => ({
  file: 'a.flow',
  name,
  tags: [],
  durationMs: 1,
  status: statusOf(attempts),
  attempts,
  ...more,
});
const suite = (flows, more = {}) => ({ flows, durationMs: 5, ...countsOf(flows), ...more });

describe('an explanation', () => {
  test('has its carets under the cause, also after wide and escaped characters', () => {
    const marked = (before) => {
      const place = { source: `${before}cause end`, mark: [before.length, before.length + 5] };
      return explainRun({ failure: error, failures: [failure(place)] })
        .split('\n')
        .slice(2, 4);
    };
    expect(marked('fill 名前 ')).toEqual(['7 | fill 名前 cause end', `  | ${' '.repeat(10)}^^^^^`]);
    for (const before of ['a\t\x1b[1m ', 'x'.repeat(5000)]) {
      const [line, carets] = marked(before);
      expect(carets.indexOf('^')).toBe(line.indexOf('cause'));
      expect(line).toMatch(/^[ -~…]{1,100}$/);
    }
  });

  test('has every failure, in order', () => {
    const failures = [
      failure({ line: 1, source: 'a' }, true),
      failure({ line: 2, source: 'b' }, true),
      failure({ line: 3, source: 'c' }),
    ];
    expect(explainRun({ failure: error, failures }).match(/^a.flow:\d/gm)).toEqual([
      'a.flow:1',
      'a.flow:2',
      'a.flow:3',
    ]);
  });
});

test('any text stays text in the HTML and the XML', () => {
  const pieces = fc.constantFrom(
    '<script>',
    '</pre>',
    '"',
    "'",
    '&nbsp;',
    ']]>',
    '\0',
    '\x1b',
    '\ud800',
    '\n',
    'a',
    '[[ATTACHMENT|/x]]',
  );
  const reportsOf = (text) => {
    const said = { ...error, message: `m${text}\nexpected: `, expected: text, actual: text };
    const scene = { troubles: [text], printed: [text] };
    const failures = [{ error: said, soft: false, at: [{ file: text, line: 1, source: text }], scene }];
    const steps = [
      {
        ...passing.steps[0],
        file: text,
        command: text,
        notes: [text],
        picture: text,
        via: [{ file: text, line: 1, command: text }],
      },
    ];
    const flows = [
      flow(text, [failing({ failure: said, failures, steps })], { tags: [text] }),
      flow(text, [], { skipReason: text }),
    ];
    const all = suite(flows, { error: said, hooks: [flow(text)] });
    return [toHtmlReport(all), toJunit(all)];
  };
  const tagsOf = (source) => source.match(/<\/?[a-z][\w-]*/g).join('');
  const plain = reportsOf('a');
  fc.assert(
    fc.property(
      fc.array(
        pieces.filter((piece) => piece !== '\n'),
        { minLength: 1 },
      ),
      (parts) => {
        const reports = reportsOf(parts.join(''));
        expect(reports.map(tagsOf)).toEqual(plain.map(tagsOf));
        expect(reports[1]).not.toMatch(/\[\[ATTACHMENT\||&nbsp;|\0/);
      },
    ),
    { numRuns: 50 },
  );
});

test("JUnit has a skip's reason, the hooks and the run's own error", () => {
  const read = (...args) => create(toJunit(suite(...args))).end({ format: 'object' }).testsuites.testsuite;
  const hooks = [flow('setup: in.flow'), flow('teardown: out.flow', [failing()])];
  expect(read([flow('a', [], { skipReason: 'not yet' })], { hooks })).toMatchObject({
    '@tests': '2',
    '@failures': '1',
    testcase: [
      { '@name': 'teardown: out.flow', failure: { '#': expect.stringContaining('7 | click a') } },
      { skipped: { '@message': 'not yet' } },
    ],
    'system-out': expect.stringContaining('setup: in.flow'),
  });
  expect(read([flow('a')], { error: { code: 'crashed', message: 'The app died.' } })).toMatchObject({
    '@errors': '1',
    testcase: [{ '@name': 'the run', error: { '@message': 'The app died.' } }, { '@name': 'a' }],
  });
});

describe('merge-reports', () => {
  function shards() {
    const base = scratchFolder();
    const at = (...names) => join(base, ...names);
    const save = (name, index, flows, { count = 2, plan = 'p', ...more } = {}) =>
      saveReports(new ResultFiles(), suite(flows, { shard: { index, count, plan }, ...more }), { report: at(name) });
    const merge = (names, report = 'all') =>
      mergeReports(
        { globals: {} },
        names.map((name) => at(name)),
        { report: at(report) },
      );
    const withLog = (text) => {
      writeFileSync(at(text), text);
      return failing({ evidence: { console: { path: at(text), bytes: text.length } } });
    };
    return { at, save, merge, withLog };
  }

  test("gives the tests in the run's order, each with its own evidence", async () => {
    const { at, save, merge, withLog } = shards();
    await save('1', 1, [flow('a', [withLog('first'), passing]), flow('c')]);
    await save('2', 2, [flow('b', [withLog('second'), passing])]);
    const { flows } = (await merge(['2', '1'])).result;
    for (const name of ['1', '2', 'first', 'second']) rmSync(at(name), { recursive: true });
    expect(flows.map(({ name }) => name)).toEqual(['a', 'b', 'c']);
    expect(flows.slice(0, 2).map(({ attempts }) => readFileSync(attempts[0].evidence.console.path, 'utf8'))).toEqual([
      'first',
      'second',
    ]);
  });

  test.each([
    ['check-failed', [flow('b', [failing()])], {}],
    ['check-failed', [flow('b')], { hooks: [flow('teardown', [failing()])] }],
    ['crashed', [flow('b', [failing()])], { error: { code: 'crashed', message: 'The app died.' } }],
    ['interrupted', [flow('b', [])], { error: { code: 'interrupted', message: 'Interrupted.' } }],
  ])('fails as %s when a shard did, and writes the report', async (code, flows, more) => {
    const { at, save, merge } = shards();
    await save('1', 1, [flow('a')]);
    await save('2', 2, flows, more);
    await expect(merge(['1', '2'])).rejects.toMatchObject({ code });
    expect(existsSync(at('all/index.html'))).toBe(true);
  });

  test('refuses what is not one whole run, and leaves the earlier report', async () => {
    const { at, save, merge } = shards();
    await save('1', 1, [flow('a')]);
    await save('2', 2, [flow('b')]);
    await save('other-tests', 2, [flow('b')], { plan: 'q' });
    await save('other-count', 2, [flow('b')], { count: 3 });
    mkdirSync(at('empty'));
    await merge(['1', '2']);
    const earlier = readFileSync(at('all/browsecli-report.json'), 'utf8');
    for (const [names, why] of [
      [['1'], 'Shard 2/2 is missing'],
      [['1', '2', '1'], 'both hold shard 1/2'],
      [['1', 'other-tests'], 'different tests'],
      [['1', 'other-count'], 'shard 2/3'],
      [['1', 'empty'], 'has no browsecli-report.json'],
      [['1', 'none'], 'There is no folder'],
    ])
      await expect(merge(names)).rejects.toMatchObject({ code: 'usage', message: expect.stringContaining(why) });
    expect(readFileSync(at('all/browsecli-report.json'), 'utf8')).toBe(earlier);
    await expect(merge(['1', '2'], '1')).rejects.toThrow('would overwrite');
    expect(existsSync(at('1/index.html'))).toBe(true);
  });

  test("reads no file but the regular ones in a shard's evidence", async () => {
    const { at, save, merge, withLog } = shards();
    await save('1', 1, [flow('a', [withLog('outer')])], { count: 1 });
    const [file, log] = [at('1/browsecli-report.json'), 'browsecli-evidence/1-console.txt'];
    const data = readFileSync(file, 'utf8');
    const paths = ['../outer', at('outer'), 'browsecli-evidence/../../outer', 'browsecli-evidence/9-console.txt'];
    for (const damaged of [
      ...paths.map((path) => data.replace(log, path)),
      data.slice(0, 50),
      data.replace('"failed"', '"passed"'),
    ]) {
      writeFileSync(file, damaged);
      await expect(merge(['1'])).rejects.toThrow('is damaged');
    }
    writeFileSync(file, data);
    rmSync(at('1', log));
    symlinkSync(at('outer'), at('1', log));
    await expect(merge(['1'])).rejects.toThrow('is a link');
    expect(existsSync(at('all/browsecli-evidence'))).toBe(false);
  });
});
