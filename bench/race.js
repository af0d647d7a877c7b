// Races browsecli against playwright-cli and agent-browser, in turns, on one browser build. ROUNDS=N sets the rounds.
// Usage: npm run bench -- [cold] [script] [memory] [overheads] [late] [suite] [gitea] [transitions]
import assert from 'node:assert';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import {
  median,
  megabytes,
  printMachine,
  printTable,
  processesWith,
  quote,
  root,
  serve,
  timeInBash,
  work,
} from './common.js';
import { agentBrowser, browserPath, ourFunction, ours, playwrightCli } from './contestants.js';
import { raceGitea } from './gitea.js';
import { raceLatePages } from './late.js';
import { kindOf, todoScript, withLibrary } from './script.js';
import { raceSuite } from './suite.js';
import { raceTransitions } from './transitions.js';
import { forEach, inTurns, perform, ratio, ROUNDS, sum, wrongRuns } from './turns.js';

const url = `${await serve({ '/blank': '<title>Blank</title>' })}/examples/backbone/index.html`;
const image = join(work, 'shot.png');
const script = todoScript(url, image);
const steps = script.map(({ step }) => step);
const tools = [ours, agentBrowser, playwrightCli];
const EMPTY_THE_LIST = [
  ['navigate', new URL('/blank', url).href],
  ['eval', 'localStorage.clear()'],
];

function check(name, outputs) {
  script.forEach(({ step, shows = '' }, at) =>
    assert(
      String(outputs[at]).includes(shows),
      `${name}: step ${at + 1}, ${step.join(' ')}, lacks "${shows}":\n${outputs[at]}`,
    ),
  );
  assert.equal(readFileSync(image, 'latin1').slice(1, 4), 'PNG');
  rmSync(image);
}

async function stepByStep(who) {
  await perform(who, EMPTY_THE_LIST);
  const results = await perform(who, steps);
  check(
    who.name,
    results.map(({ output }) => output),
  );
  return results.map(({ ms }) => ms);
}

async function inOneGo(who, command, file, content, outputsOf) {
  writeFileSync(join(work, file), content);
  await perform(who, EMPTY_THE_LIST);
  const [{ ms, output }] = await timeInBash([`${who.line(command)} <${file}`], who);
  check(
    who.name,
    outputsOf(JSON.parse(output)).map(({ result }) => JSON.stringify(result)),
  );
  return [ms];
}

async function library(page) {
  await page.goto(EMPTY_THE_LIST[0][1]);
  await page.evaluate('localStorage.clear()');
  const [times, outputs] = [[], []];
  for (const step of steps) {
    const began = performance.now();
    outputs.push(await withLibrary(page, step));
    times.push(performance.now() - began);
  }
  check('Playwright', outputs);
  return times;
}

async function raceColdStart() {
  const cold = await inTurns(
    forEach(tools, async (who) => {
      const [{ ms }, title] = await perform(who, [
        [who === ours ? 'navigate' : 'launch', url],
        ['get', 'title'],
        ['stop'],
      ]);
      assert(title.output.includes('TodoMVC'));
      // A browser that is still closing would slow the next contestant down.
      while (processesWith(who.marker).length > 0) await delay(50);
      return ms;
    }),
  );
  const rows = tools.map(({ name }) => [
    name,
    median(cold[name]),
    ratio(median(cold[name]), median(cold[agentBrowser.name])),
  ]);
  printTable('Cold start, to a loaded page', ['', 'ms', "× agent-browser's time"], rows);
}

async function raceScript() {
  const browser = await chromium.launch({ executablePath: browserPath });
  const page = await browser.newPage();
  const flow = steps.map((step) => step.map(quote).join(' ')).join('\n');
  const times = await inTurns({
    ...forEach([ours, ourFunction, agentBrowser, playwrightCli], stepByStep),
    'Playwright library': () => library(page),
    'browsecli run': () => inOneGo(ours, ['run', '-', '--json'], 'todo.flow', flow, ({ result }) => result.steps),
    'agent-browser batch': () =>
      inOneGo(
        agentBrowser,
        ['batch', '--bail', '--json'],
        'todo.json',
        JSON.stringify(steps.map(agentBrowser.words)),
        (all) => all,
      ),
  }).finally(() => browser.close());
  const total = (name) => median(times[name].map(sum));
  const spread = (name) => [Math.min, Math.max].map((pick) => pick(...times[name].map(sum)).toFixed(0)).join('–');
  const rows = Object.keys(times).map((name) => [
    name,
    total(name),
    spread(name),
    wrongRuns[name],
    ratio(total(name), total(agentBrowser.name)),
    ratio(total(playwrightCli.name), total(name)),
  ]);
  printTable(
    `The script of ${steps.length} commands`,
    ['', 'ms', 'range', 'wrong runs', "× agent-browser's time", "× playwright-cli's speed"],
    rows,
  );
  const stepped = Object.keys(times).slice(0, 5);
  const ofKind = (name, kind) =>
    median(times[name].flatMap((round) => round.filter((_, at) => kindOf(steps[at]) === kind)));
  const kindRow = (kind) => [
    kind,
    ...stepped.map((name) => ofKind(name, kind)),
    ratio(ofKind(ourFunction.name, kind), ofKind(agentBrowser.name, kind)),
    ratio(ofKind(playwrightCli.name, kind), ofKind(ours.name, kind)),
  ];
  printTable(
    'Each command, in ms',
    ['', ...stepped, 'function ÷ agent-browser', 'playwright-cli ÷ browsecli'],
    [...new Set(steps.map(kindOf))].map(kindRow),
  );
}

async function weigh() {
  for (const who of tools) await stepByStep(who);
  await delay(15_000);
  const rows = [];
  for (const who of tools) {
    const outputs = await perform(who, [
      ['snapshot'],
      ['snapshot', who === agentBrowser ? '-i' : '--interactive'],
      ['click', '#toggle-all'],
    ]);
    const processes = process.platform === 'linux' ? processesWith(who.marker) : [];
    const helpers = processes.filter(({ command }) => !/chrom|edge/.test(command.split(/[\0 ]/)[0]));
    const memory = [
      helpers.map(({ pid }) => megabytes(pid).toFixed(0)).join(' + '),
      processes.reduce((all, { pid }) => all + megabytes(pid, 'Pss'), 0),
    ];
    rows.push([who.name, ...memory, ...outputs.map(({ output }) => Buffer.byteLength(output))]);
  }
  printTable(
    'Idle memory in MB, and output in bytes',
    ['', 'daemon + server (RSS)', 'all, with the browser (PSS)', 'snapshot', 'interactive snapshot', 'click'],
    rows,
  );
}

async function raceOverheads() {
  const project = join(work, 'project');
  const memory = {
    command: process.execPath,
    args: [join(root, 'node_modules/@modelcontextprotocol/server-memory/dist/index.js')],
    env: { MEMORY_FILE_PATH: join(work, 'memory.json') },
  };
  mkdirSync(project);
  writeFileSync(
    join(project, 'browsecli.yaml'),
    JSON.stringify({ browser: { headless: true }, servers: { warm: memory, cold: { ...memory, daemon: false } } }),
  );
  writeFileSync(join(work, 'empty.cjs'), '#!/usr/bin/env node\n', { mode: 0o755 });
  const timed =
    (line, shows, who = ours, cwd = work) =>
    async () => {
      const [{ ms, output }] = await timeInBash([line], { ...who, cwd });
      assert(output.includes(shows), output);
      return ms;
    };
  const times = await inTurns(
    {
      'an empty Node script': timed('./empty.cjs', ''),
      '`get url`': timed(ours.line(['get', 'url']), url),
      '`get url` beside a browsecli.yaml': timed(ours.line(['get', 'url']), url, ours, project),
      '`get url`, shell function': timed(ourFunction.line(['get', 'url']), url, ourFunction),
      'server-memory `read-graph`, warm': timed(ours.line(['warm', 'read-graph']), 'entities', ours, project),
      'the same with `daemon: false`': timed(ours.line(['cold', 'read-graph']), 'entities', ours, project),
    },
    ROUNDS * 4,
  );
  printTable(
    'Overheads',
    ['', 'ms'],
    Object.entries(times).map(([name, values]) => [name, median(values).toFixed(1)]),
  );
}

await printMachine();
console.log(`Medians of ${ROUNDS} rounds.`);
const parts = process.argv.slice(2);
const wanted = (part) => parts.length === 0 || parts.includes(part);
if (wanted('cold')) await raceColdStart();
if (wanted('suite')) await raceSuite(url);
for (const who of ['script', 'memory', 'overheads', 'late'].some(wanted) ? tools : [ours])
  await perform(who, [[who === ours ? 'navigate' : 'launch', url]]);
if (wanted('script')) await raceScript();
if (wanted('memory')) await weigh();
if (wanted('overheads')) await raceOverheads();
if (wanted('late')) await raceLatePages();
// These need micromamba, so they run only when they are named.
if (parts.includes('gitea')) await raceGitea();
if (parts.includes('transitions')) await raceTransitions();
