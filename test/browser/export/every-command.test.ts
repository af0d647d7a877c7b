import { parse } from 'acorn';
import { describe, expect, test } from 'vitest';
import { Secrets } from '../../../src/artifacts/secrets';
import { browserCommands } from '../../../src/browser/features';
import { toFlow } from '../../../src/browser/export/flow';
import { History } from '../../../src/browser/export/history';
import { toPlaywrightTest } from '../../../src/browser/export/playwright';
import { allCommands } from '../../../src/cli/commands';
import { finishArguments } from '../../../src/commands/parse';
import { dashed } from '../../../src/commands/spec';
import { choicesOf, isSwitch, repeatedItem, schemaFault } from '../../../src/commands/values';
import { parseFlow } from '../../../src/flows/parse';

const cwd = process.cwd();
const AWKWARD = `-x 'a' "b" \${C} \`d\` \\\\ */\n# line`;

/** Candidates for a parameter. The command's own check says which of them it takes. */
function samplesOf({ schema, kind }) {
  const item = repeatedItem(schema);
  if (item) return samplesOf({ schema: item, kind }).map((each, at) => (at === 0 ? [each, each] : [each]));
  if (isSwitch(schema)) return [true];
  if (choicesOf(schema).length > 0) return choicesOf(schema);
  if (kind === 'target') return ['#one', `getByRole('button', { name: "It's" })`];
  if (kind === 'path') return ['one.png', "sub folder/it's.png"];
  if (kind === 'duration') return [1500, 90_000];
  const texts = [
    'a',
    'b',
    'b.c',
    '201',
    '404',
    'X-One: 1',
    'X-Two: 2',
    '10,20',
    '30,40',
    'Pixel 7',
    '2030-01-02',
    '2031-01-02T03:04Z',
    AWKWARD,
    '',
  ];
  const candidates = [...texts, 300, 404, 1, 0.5, -7, { 'text/plain': AWKWARD }, { a: 'b' }];
  return candidates.filter((value) => !schemaFault(schema, value));
}

function accepted(spec, args) {
  try {
    return [finishArguments(spec, { ...args }, cwd)];
  } catch {
    return [];
  }
}

const recordedParams = (spec) => Object.entries(spec.params).filter(([, param]) => !param.unrecorded);

/** The required parameters alone, and with each value of each parameter. */
function settingsOf(spec) {
  const required = recordedParams(spec).filter(([, param]) => param.position === 'required');
  const least = Object.fromEntries(required.map(([name, param]) => [name, samplesOf(param)[0]]));
  return [
    least,
    ...recordedParams(spec).flatMap(([name, param]) => samplesOf(param).map((value) => ({ ...least, [name]: value }))),
  ];
}

function exported(translate, spec, args, timeoutMs = undefined, secrets = new Secrets()) {
  const history = new History();
  history.add(spec, args, new Map(), timeoutMs);
  return translate(history.entries, { secrets, folder: cwd });
}

/** The statements that follow a click in the Playwright form, when this command comes next. */
function afterClick(spec, args) {
  const history = new History();
  history.add(allCommands.get('click'), { target: '#before' }, new Map());
  history.add(spec, args, new Map());
  const lines = toPlaywrightTest(history.entries, { secrets: new Secrets(), folder: cwd }).text.trim().split('\n');
  return lines.slice(lines.findIndex((line) => line.includes('#before')) + 1, -1).map((line) => line.trim());
}

function readBack(flow, variables = {}) {
  const [step] = parseFlow(flow, 'a', cwd, { variables }).steps;
  return allCommands.parse(step.argv, { cwd });
}

describe.each(browserCommands.filter((spec) => spec.recorded))('$name', (spec) => {
  const settings = settingsOf(spec);
  const valid = settings.flatMap((args) => accepted(spec, args));
  // As many options at once as go together.
  const fullest = settings.reduce((all, args) => accepted(spec, { ...args, ...all })[0] ?? all, valid[0]);
  const variants = (name, setting) =>
    samplesOf(spec.params[name]).flatMap((value) => accepted(spec, { ...setting, [name]: value }));
  const varied = recordedParams(spec).flatMap(([name]) => [fullest, valid[0]].flatMap((each) => variants(name, each)));
  const cases = [fullest, ...valid, ...varied];

  test('comes back from a flow with every option', () => {
    for (const [name] of recordedParams(spec))
      expect(
        cases.some((args) => name in args),
        name,
      ).toBe(true);
    for (const args of cases) {
      const back = readBack(exported(toFlow, spec, args, 1234).text);
      expect([back.spec.name, back.args, back.globals.timeoutMs]).toEqual([spec.name, args, 1234]);
    }
  });

  test('has a Playwright form that parses, and keeps its timeout or says that it does not', () => {
    for (const args of cases) {
      const { text } = exported(toPlaywrightTest, spec, args, 1234);
      expect(text.slice(text.indexOf('\ntest('))).not.toMatch(/by hand|\bundefined\b|\[object /);
      expect(() => parse(text, { ecmaVersion: 'latest', sourceType: 'module' }), text).not.toThrow();
    }
    const { text, notes } = exported(toPlaywrightTest, spec, valid[0], 1234);
    expect(text + notes).toMatch(/timeout: 1234|--timeout/);
    expect(exported(toPlaywrightTest, spec, valid[0], 0).notes.join()).toContain('--timeout');
  });

  // --now skips the wait for an earlier action, so it shows only after one.
  if (spec.params.now)
    test('now leaves out the wait for an earlier action', () => {
      const waits = (args) => afterClick(spec, args)[0].startsWith('await settle(');
      for (const args of cases) {
        // A check that something is there retries until it is, and so has no wait to leave out.
        const couldBeMisled =
          Boolean(args.not) || spec.traits?.some((trait) => trait !== 'acts') === true || args.count !== undefined;
        expect(waits({ ...args, now: undefined }), JSON.stringify(args)).toBe(couldBeMisled);
        expect(waits({ ...args, now: true }), JSON.stringify(args)).toBe(false);
      }
    });

  const ownParams = recordedParams(spec).flatMap(([name]) => (name === 'now' ? [] : name));
  test.each(ownParams)('%s changes the Playwright form, or gets a note', (name) => {
    const shows = (setting) => {
      const without =
        spec.params[name].position === 'required' ? [] : accepted(spec, { ...setting, [name]: undefined });
      const results = [...without, ...variants(name, setting)].map((args) => exported(toPlaywrightTest, spec, args));
      const noted = results.some(({ notes }) => notes.join().includes(`${spec.name} --${dashed(name)}`));
      return noted || new Set(results.map(({ text }) => text)).size > 1;
    };
    expect([...settings, fullest].some(shows)).toBe(true);
  });
});

test('wait is the wait for pending work, unless it has a duration', () => {
  const wait = allCommands.get('wait');
  expect(afterClick(wait, {})).toEqual(['await settle();']);
  expect(afterClick(wait, { duration: 300 })[0]).toBe('await page.waitForTimeout(300);');
});

test('a secret becomes a variable, and stays secret in the replay', () => {
  const secrets = new Secrets();
  secrets.add('PIN', 'open sesame');
  const fill = (translate) =>
    exported(translate, allCommands.get('fill'), { target: 'input', text: 'open sesame' }, undefined, secrets);
  expect(fill(toFlow).text).toBe('fill input ${PIN} --secret\n');
  expect(fill(toPlaywrightTest).text).toContain('.fill(secret("PIN"))');
});

test('a replay does not write its baseline, and keeps an empty value', () => {
  const line = (...argv) => {
    const { spec, args } = allCommands.parse(argv, { cwd });
    return exported(toFlow, spec, args).text.trim();
  };
  expect(line('expect', 'screenshot', 'a.png', '--update')).toBe('expect screenshot a.png');
  expect(readBack(line('verify-value', 'textbox', 'Name', '#name', '')).args).toEqual({
    type: 'textbox',
    element: 'Name',
    target: '#name',
    value: '',
  });
});
